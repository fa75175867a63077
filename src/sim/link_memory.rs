//! All that one link remembers of each vehicle of its group.

use crate::behaviours::support::state::{LinkStates, StateUpdate};
use crate::scene::link::Link;

use super::smoothing::LastForce;

#[derive(Clone)]
pub struct LinkMemory {
    /// Its behaviour's own.
    pub states: LinkStates,
    /// A [`LastForce`] for each, but only while the link takes part and is smoothed.
    pub last_forces: Option<LinkStates>,
}

/// What one step adds to a [`LinkMemory`], for some of the vehicles.
#[derive(Clone, Default)]
pub struct MemoryUpdate {
    pub states: Option<StateUpdate>,
    pub last_forces: Option<StateUpdate>,
}

impl MemoryUpdate {
    pub fn is_empty(&self) -> bool {
        self.states.is_none() && self.last_forces.is_none()
    }
}

impl LinkMemory {
    pub fn new(link: &Link) -> Self {
        Self { states: link.behaviour.new_states(), last_forces: None }
    }

    /// A force from before the link was muted, or while it was not smoothed, is no last force.
    pub fn fit_to(&mut self, count: usize, is_smoothed: bool) {
        if !is_smoothed {
            self.last_forces = None;
        } else if self.last_forces.is_none() {
            self.last_forces = Some(LinkStates::new::<LastForce>());
        }
        for list in self.lists_mut() {
            list.resize(count);
        }
    }

    pub fn insert(&mut self, place: usize, count: usize) {
        for list in self.lists_mut() {
            list.insert(place, count);
        }
    }

    pub fn remove(&mut self, places: &[usize]) {
        for list in self.lists_mut() {
            list.remove(places);
        }
    }

    /// For a vehicle that starts again.
    pub fn reset(&mut self, place: usize, link: &Link) {
        if !link.behaviour.state_outlives_respawn() {
            self.states.reset(place);
        }
        if let Some(last_forces) = &mut self.last_forces {
            last_forces.reset(place);
        }
    }

    pub fn apply(&mut self, update: &MemoryUpdate) {
        if let Some(update) = &update.states {
            self.states.apply(update);
        }
        if let Some(update) = &update.last_forces
            && let Some(last_forces) = &mut self.last_forces
        {
            last_forces.apply(update);
        }
    }

    pub fn lists(&self) -> impl Iterator<Item = &LinkStates> {
        std::iter::once(&self.states).chain(&self.last_forces)
    }

    fn lists_mut(&mut self) -> impl Iterator<Item = &mut LinkStates> {
        std::iter::once(&mut self.states).chain(&mut self.last_forces)
    }
}
