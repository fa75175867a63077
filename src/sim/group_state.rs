//! The changing part of one group. Its lists are all in the order of the vehicles' places.

use std::sync::Arc;

use super::builds::Builds;
use super::link_memory::LinkMemory;
use super::spawn;
use super::stats::GroupStats;
use crate::behaviours::script::memory::{ScriptState, Shown};
use crate::model::body::Body;
use crate::model::chassis::{BodyKind, Controls};
use crate::model::environment::Environment;
use crate::scene::group::Group;

#[derive(Clone, Default)]
pub struct GroupState {
    pub bodies: Arc<Vec<Body>>,
    pub builds: Builds,
    /// None for plain points, or before the first step.
    pub controls: Arc<Vec<Controls>>,
    /// One for each link of the chain, muted or not.
    pub link_memories: Vec<LinkMemory>,
    pub stats: GroupStats,
}

impl GroupState {
    /// What the scripts that take part showed of a vehicle in the last step, in the order of the chain.
    pub fn shown<'a>(&'a self, group: &'a Group, place: usize) -> impl Iterator<Item = &'a Shown> {
        let scripts =
            group.active_links().map(|(link, _)| self.link_memories[link].states.of_type::<ScriptState>());
        scripts.filter_map(move |states| Some(&states.get(place)?.shown))
    }

    pub fn controls_of(&self, place: usize) -> Controls {
        self.controls.get(place).copied().unwrap_or_default()
    }

    /// Copies the bodies first, if a keyframe shares them.
    pub(super) fn bodies_mut(&mut self) -> &mut Vec<Body> {
        Arc::make_mut(&mut self.bodies)
    }

    /// Adds or drops the last vehicles until there are as many as the group's count, each with a
    /// state for every link.
    pub(super) fn fit_to(&mut self, group: &Group, world_seed: u64, environment: &Environment) {
        self.builds.fit_to(group, world_seed);
        if self.bodies.len() != group.count {
            let bodies = Arc::make_mut(&mut self.bodies);
            bodies.truncate(group.count);
            bodies.reserve_exact(group.count - bodies.len());
            bodies.extend(spawn::first_bodies(group, &self.builds, bodies.len(), world_seed, environment));
        }
        for link in &group.chain[self.link_memories.len()..] {
            self.link_memories.push(LinkMemory::new(link));
        }
        let mut is_smoothed = vec![false; group.chain.len()];
        for (index, link) in group.active_links() {
            // A kinematic body answers at once, and would weave behind a force that lags.
            is_smoothed[index] = link.settings.smoothing > 0.0 && group.body != BodyKind::Kinematic;
        }
        for (memory, is_smoothed) in self.link_memories.iter_mut().zip(is_smoothed) {
            memory.fit_to(group.count, is_smoothed);
        }
    }

    pub(super) fn insert_vehicle(&mut self, place: usize, body: Body) {
        self.bodies_mut().insert(place, body);
        self.builds.insert(place);
        if place < self.controls.len() {
            Arc::make_mut(&mut self.controls).insert(place, Controls::default());
        }
        for memory in &mut self.link_memories {
            memory.insert(place);
        }
    }

    pub(super) fn remove_vehicle(&mut self, place: usize) {
        self.bodies_mut().remove(place);
        self.builds.remove(place);
        if place < self.controls.len() {
            Arc::make_mut(&mut self.controls).remove(place);
        }
        for memory in &mut self.link_memories {
            memory.remove(place);
        }
    }

    /// Puts a new vehicle in the place of an old one.
    pub(super) fn replace_vehicle(&mut self, group: &Group, place: usize, body: Body) {
        self.bodies_mut()[place] = body;
        if place < self.controls.len() {
            Arc::make_mut(&mut self.controls)[place] = Controls::default();
        }
        for (memory, link) in self.link_memories.iter_mut().zip(&group.chain) {
            memory.reset(place, link);
        }
        self.stats.forget(place);
    }
}
