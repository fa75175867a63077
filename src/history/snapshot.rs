//! One moment of a run, with its forces explained: all that a picture or the inspector needs.

use super::timeline::{Footprint, Timeline};
use crate::analysis::breakdown::ForceBreakdown;
use crate::sim::world::World;

/// With more vehicles than this, arrows on the unselected would be clutter.
const MAX_WITH_ARROWS: usize = 200;
/// Scripts are too slow to run twice for everyone.
const MAX_SCRIPTED_WITH_ARROWS: usize = 24;

#[derive(Clone)]
pub struct Snapshot {
    pub world: World,
    pub selected: Option<ForceBreakdown>,
    /// Without their notes.
    pub others: Vec<ForceBreakdown>,
    pub trail: Vec<Footprint>,
}

impl Snapshot {
    pub fn of(timeline: &mut Timeline, selected: usize) -> Self {
        let run = &mut timeline.run;
        run.solver.update_perception(&run.world);
        let count = run.world.scene.vehicle_count();
        let most = if run.world.scene.is_scripted() { MAX_SCRIPTED_WITH_ARROWS } else { MAX_WITH_ARROWS };
        let selected = selected.min(count.saturating_sub(1));
        let groups = 0..if count <= most { run.world.groups.len() } else { 0 };
        let mut others: Vec<ForceBreakdown> = groups
            .flat_map(|group| ForceBreakdown::of_group(&run.world, &run.solver, group))
            .filter(|it| it.id != selected)
            .collect();
        others.sort_by_key(|breakdown| breakdown.id);
        Self {
            world: run.world.clone(),
            selected: ForceBreakdown::of(&run.world, &run.solver, selected),
            others,
            trail: timeline.trail.iter().cloned().collect(),
        }
    }
}
