//! One moment of a run, with its forces explained: all that a picture or the inspector needs.

use super::run::Run;
use super::series::MAX_SEARCHED;
use super::timeline::{Footprint, Timeline};
use crate::analysis::breakdown::ForceBreakdown;
use crate::behaviours::script::stopwatch;
use crate::scene::measure::Measure;
use crate::sim::world::World;

/// With more vehicles than this, arrows on the unselected would be clutter.
const MAX_WITH_ARROWS: usize = 200;
/// Scripts are too slow to run twice for everyone.
const MAX_SCRIPTED_WITH_ARROWS: usize = 24;
/// Notes cost a run of the chain for each vehicle.
const MAX_WITH_NOTES: usize = 16;
const MAX_SECONDS_FOR_ARROWS: f64 = 0.03;

#[derive(Clone)]
pub struct Snapshot {
    pub world: World,
    pub selected: Option<ForceBreakdown>,
    /// With their notes only if they are few.
    pub others: Vec<ForceBreakdown>,
    pub trail: Vec<Footprint>,
    /// The measure that was asked for, if it applies.
    pub reading: Option<f32>,
    /// The group that it is of.
    pub measured_group: Option<usize>,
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
            reading: None,
            measured_group: None,
        }
    }

    /// With a reading of the selected vehicle's group.
    pub fn measured(timeline: &mut Timeline, selected: usize, measure: Measure) -> Self {
        let snapshot = Self::of(timeline, selected);
        let group = snapshot.selected.as_ref().map(|selected| selected.group);
        snapshot.with_reading(timeline, measure, group)
    }

    /// The other run of a comparison, with a reading of the same group as this one's.
    pub fn counterpart(&self, other: &mut Timeline, selected: usize, measure: Measure) -> Self {
        // By its name, since a group may have been added or removed.
        let name = self.measured_group.map(|group| &self.world.scene.groups[group].name);
        let namesake = other.world().scene.groups.iter().position(|group| Some(&group.name) == name);
        Self::of(other, selected).with_reading(other, measure, namesake.or(self.measured_group))
    }

    fn with_reading(self, timeline: &mut Timeline, measure: Measure, group: Option<usize>) -> Self {
        let is_too_slow = measure.is_expensive() && self.world.scene.vehicle_count() > MAX_SEARCHED;
        let reading = if is_too_slow { None } else { timeline.run.gauge(group).read(measure) };
        Self { reading, measured_group: group, ..self }
    }
}

/// In the order of their ids; none if there are too many.
fn breakdowns_of_others(run: &Run, selected: usize) -> Vec<ForceBreakdown> {
    let scene = &run.world.scene;
    let mut others = Vec::new();
    if scene.is_scripted() {
        others = scripted_breakdowns(run);
    } else if scene.vehicle_count() <= MAX_WITH_NOTES {
        others.extend(
            (0..scene.vehicle_count()).filter_map(|id| ForceBreakdown::of(&run.world, &run.solver, id)),
        );
    } else if scene.vehicle_count() <= MAX_WITH_ARROWS {
        for group in 0..scene.groups.len() {
            others.extend(ForceBreakdown::of_group(&run.world, &run.solver, group));
        }
    }
    others.retain(|breakdown| breakdown.id != selected);
    others.sort_by_key(|breakdown| breakdown.id);
    others
}

/// None, if there are too many, or in a browser if their scripts are slow.
fn scripted_breakdowns(run: &Run) -> Vec<ForceBreakdown> {
    let count = run.world.scene.vehicle_count();
    if count > MAX_SCRIPTED_WITH_ARROWS {
        return Vec::new();
    }
    let began = stopwatch::seconds_in_all_calls();
    let mut breakdowns = Vec::new();
    for id in 0..count {
        breakdowns.extend(ForceBreakdown::of(&run.world, &run.solver, id));
        if stopwatch::seconds_in_all_calls() - began > MAX_SECONDS_FOR_ARROWS {
            return Vec::new();
        }
    }
    breakdowns
}
