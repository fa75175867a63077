//! The changing part of one group. Its lists are all in the order of the vehicles' places.

use std::sync::Arc;

use super::spawn;
use super::stats::GroupStats;
use crate::behaviours::support::state::LinkStates;
use crate::model::body::Body;
use crate::model::environment::Environment;
use crate::scene::group::Group;

#[derive(Clone, Default)]
pub struct GroupState {
    pub bodies: Arc<Vec<Body>>,
    /// One for each link of the chain, muted or not.
    pub link_states: Vec<LinkStates>,
    pub stats: GroupStats,
}

impl GroupState {
    /// Copies the bodies first, if a keyframe shares them.
    pub(super) fn bodies_mut(&mut self) -> &mut Vec<Body> {
        Arc::make_mut(&mut self.bodies)
    }

    /// Adds or drops the last vehicles until there are as many as the group's count, each with a
    /// state for every link.
    pub(super) fn fit_to(&mut self, group: &Group, world_seed: u64, environment: &Environment) {
        if self.bodies.len() != group.count {
            let bodies = self.bodies_mut();
            bodies.truncate(group.count);
            bodies.reserve_exact(group.count - bodies.len());
            bodies.extend(spawn::first_bodies(group, bodies.len(), world_seed, environment));
        }
        for link in &group.chain[self.link_states.len()..] {
            self.link_states.push(link.behaviour.new_states());
        }
        for states in &mut self.link_states {
            states.resize(group.count);
        }
    }

    pub(super) fn insert_vehicle(&mut self, place: usize, body: Body) {
        self.bodies_mut().insert(place, body);
        for states in &mut self.link_states {
            states.insert(place);
        }
    }

    pub(super) fn remove_vehicle(&mut self, place: usize) {
        self.bodies_mut().remove(place);
        for states in &mut self.link_states {
            states.remove(place);
        }
    }

    /// Puts a new vehicle in the place of an old one.
    pub(super) fn replace_vehicle(&mut self, group: &Group, place: usize, body: Body) {
        self.bodies_mut()[place] = body;
        for (states, link) in self.link_states.iter_mut().zip(&group.chain) {
            if !link.behaviour.state_outlives_respawn() {
                states.reset(place);
            }
        }
        self.stats.forget(place);
    }
}
