//! One moment of a run, with its forces explained: all that a picture or the inspector needs.

use super::run::Run;
use super::series::MAX_SEARCHED;
use super::timeline::{Footprint, Timeline};
use crate::analysis::breakdown::ForceBreakdown;
use crate::behaviours::script;
use crate::scene::quantity::Quantity;
use crate::sim::world::World;

/// With more vehicles than this, arrows on the unselected would be clutter.
const MAX_WITH_ARROWS: usize = 200;
/// Scripts are too slow to run twice for everyone.
const MAX_SCRIPTED_WITH_ARROWS: usize = 24;
/// Notes cost a run of the chain for each vehicle.
const MAX_WITH_NOTES: usize = 16;
/// In a script's operations: a few hundredths of a second.
const MAX_WORK_FOR_ARROWS: u64 = 300_000;
/// Beyond this many vehicles, a script's colours and labels wait for its first step.
const MAX_WITH_EARLY_LOOKS: usize = 2000;
/// More groups' figures would be too small to read.
const MAX_READINGS: usize = 4;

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
    /// Groups, each with its own reading, if the scene's view has `figure_each`.
    pub reading_of_each: Vec<(usize, Option<f32>)>,
}

impl Snapshot {
    /// `selected` is a lasting id.
    pub fn of(timeline: &mut Timeline, selected: usize) -> Self {
        let run = &mut timeline.run;
        run.solver.update_perception(&run.world);
        let last_id = run.world.vehicle_count().saturating_sub(1);
        let selected = run.world.id_nearest_to(selected);
        let others = breakdowns_of_others(run, selected);
        let work_before = script::work_so_far();
        let breakdown = ForceBreakdown::of(&run.world, &run.solver, selected);
        let work_for_all = (script::work_so_far() - work_before) * (last_id as u64 + 1);
        let is_quick = last_id < MAX_WITH_EARLY_LOOKS && work_for_all <= MAX_WORK_FOR_ARROWS;
        Self {
            world: if is_quick && lacks_looks(&run.world) {
                run.solver.with_present_looks(&run.world)
            } else {
                run.world.clone()
            },
            selected: breakdown,
            others,
            trail: timeline.trail.iter().cloned().collect(),
            reading: None,
            measured_group: None,
            reading_of_each: Vec::new(),
        }
    }

    /// With a reading of the selected vehicle's group.
    pub fn measured(timeline: &mut Timeline, selected: usize, measure: &Quantity) -> Self {
        let snapshot = Self::of(timeline, selected);
        let group = snapshot.selected.as_ref().map(|selected| selected.group);
        snapshot.with_reading(timeline, measure, group)
    }

    /// The other run of a comparison, with a reading of the same group as this one's.
    pub fn counterpart(&self, other: &mut Timeline, selected: usize, measure: &Quantity) -> Self {
        // By its name, since a group may have been added or removed.
        let name = self.measured_group.map(|group| &self.world.scene.groups[group].name);
        let namesake = other.world().scene.groups.iter().position(|group| Some(&group.name) == name);
        Self::of(other, selected).with_reading(other, measure, namesake.or(self.measured_group))
    }

    fn with_reading(self, timeline: &mut Timeline, measure: &Quantity, group: Option<usize>) -> Self {
        let is_too_slow = measure.is_expensive() && self.world.vehicle_count() > MAX_SEARCHED;
        let mut read = |group| if is_too_slow { None } else { timeline.run.gauge(group).read_any(measure) };
        let scene = &self.world.scene;
        let mut reading_of_each = Vec::new();
        if scene.view.figure_each {
            let crowds = (0..scene.groups.len()).filter(|&index| scene.groups[index].count > 1);
            reading_of_each.extend(crowds.take(MAX_READINGS).map(|index| (index, read(Some(index)))));
        }
        Self { reading: read(group), measured_group: group, reading_of_each, ..self }
    }
}

/// Whether a script that may colour or label its vehicles has not run yet, as when it is new.
fn lacks_looks(world: &World) -> bool {
    let mut groups = world.scene.groups.iter().zip(&world.groups);
    groups
        .any(|(group, state)| group.has_scripted_looks() && state.shown(group, 0).any(|shown| !shown.has_run))
}

/// In the order of their ids; none if there are too many.
fn breakdowns_of_others(run: &Run, selected: usize) -> Vec<ForceBreakdown> {
    let scene = &run.world.scene;
    let mut others = Vec::new();
    if scene.is_scripted() {
        others = scripted_breakdowns(run);
    } else if run.world.vehicle_count() <= MAX_WITH_NOTES {
        others.extend(
            (0..run.world.vehicle_count()).filter_map(|id| ForceBreakdown::of(&run.world, &run.solver, id)),
        );
    } else if run.world.vehicle_count() <= MAX_WITH_ARROWS {
        for group in 0..scene.groups.len() {
            others.extend(ForceBreakdown::of_group(&run.world, &run.solver, group));
        }
    }
    others.retain(|breakdown| breakdown.id != selected);
    others.sort_by_key(|breakdown| breakdown.id);
    others
}

/// None, if there are too many, or if their scripts are slow.
fn scripted_breakdowns(run: &Run) -> Vec<ForceBreakdown> {
    let count = run.world.vehicle_count();
    if count > MAX_SCRIPTED_WITH_ARROWS {
        return Vec::new();
    }
    let began = script::work_so_far();
    let mut breakdowns = Vec::new();
    for id in 0..count {
        breakdowns.extend(ForceBreakdown::of(&run.world, &run.solver, id));
        if script::work_so_far() - began > MAX_WORK_FOR_ARROWS {
            return Vec::new();
        }
    }
    breakdowns
}
