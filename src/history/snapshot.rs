//! One moment of a run, with its forces explained: all that a picture or the inspector needs.

use super::run::Run;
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
        let last_id = run.world.scene.vehicle_count().saturating_sub(1);
        let selected = selected.min(last_id);
        let others = breakdowns_of_others(run, selected);
        Self {
            world: run.world.clone(),
            selected: ForceBreakdown::of(&run.world, &run.solver, selected),
            others,
            trail: timeline.trail.iter().cloned().collect(),
        }
    }
}

/// In the order of their ids; none if there are too many.
fn breakdowns_of_others(run: &Run, selected: usize) -> Vec<ForceBreakdown> {
    let scene = &run.world.scene;
    let max_count = if scene.is_scripted() { MAX_SCRIPTED_WITH_ARROWS } else { MAX_WITH_ARROWS };
    let mut others = Vec::new();
    if scene.vehicle_count() <= max_count {
        for group in 0..scene.groups.len() {
            others.extend(ForceBreakdown::of_group(&run.world, &run.solver, group));
        }
    }
    others.retain(|breakdown| breakdown.id != selected);
    others.sort_by_key(|breakdown| breakdown.id);
    others
}
