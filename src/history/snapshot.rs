//! One moment of a run, with its forces explained: all that a picture or the inspector needs.

use super::timeline::{Footprint, Timeline};
use crate::analysis::breakdown::Working;
use crate::sim::world::World;

/// With more vehicles than this, arrows on the unselected would be clutter.
const MOST_WITH_ARROWS: usize = 200;
/// Scripts are too slow to run twice for everyone.
const MOST_SCRIPTED_WITH_ARROWS: usize = 24;

#[derive(Clone)]
pub struct Snapshot {
    pub world: World,
    pub selected: Option<Working>,
    /// Without their notes.
    pub others: Vec<Working>,
    pub trail: Vec<Footprint>,
}

impl Snapshot {
    pub fn of(timeline: &mut Timeline, selected: usize) -> Self {
        let run = &mut timeline.run;
        run.solver.sense(&run.world);
        let count = run.world.scene.vehicle_count();
        let most = if run.world.scene.is_scripted() { MOST_SCRIPTED_WITH_ARROWS } else { MOST_WITH_ARROWS };
        let selected = selected.min(count.saturating_sub(1));
        let groups = 0..if count <= most { run.world.crowds.len() } else { 0 };
        let mut others: Vec<Working> = groups
            .flat_map(|group| Working::of_group(&run.world, &run.solver, group))
            .filter(|it| it.id != selected)
            .collect();
        others.sort_by_key(|working| working.id);
        Self {
            world: run.world.clone(),
            selected: Working::of(&run.world, &run.solver, selected),
            others,
            trail: timeline.trail.iter().cloned().collect(),
        }
    }
}
