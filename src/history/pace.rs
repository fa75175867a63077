//! Turning steps into seconds and back, in a run whose step rate can change.

use crate::params::{Params, spelling};
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::{Scene, WorldSettings};
use crate::sim::edit::Edit;

/// A time this near a step, in steps, counts as that step. A sum of many small times is not exact.
const TOLERANCE: f64 = 0.01;

/// A stretch of a run at one step rate, from a step whose time is known.
#[derive(Clone, Copy)]
pub struct Pace {
    step: u64,
    time: f64,
    rate: f64,
}

impl Pace {
    pub fn at_start(scene: &Scene) -> Self {
        Self { step: 0, time: 0.0, rate: f64::from(scene.world.rate) }
    }

    pub fn time_of(&self, step: u64) -> f64 {
        self.time + step.saturating_sub(self.step) as f64 / self.rate
    }

    /// The first step that is not before `time`.
    pub fn step_at(&self, time: f64) -> u64 {
        let steps = (time - self.time) * self.rate;
        self.step + (steps - TOLERANCE).ceil().max(0.0) as u64
    }

    /// Begins a new stretch, if this edit changes the rate.
    pub fn follow(&mut self, step: u64, edit: &Edit) {
        if let Some(rate) = new_rate(edit) {
            *self = Self { step, time: self.time_of(step), rate: f64::from(rate) };
        }
    }
}

/// The step rate that an edit sets, if it sets one that a scene accepts.
pub fn new_rate(edit: &Edit) -> Option<f32> {
    let Edit::Change(change) = edit else { return None };
    let Change::Set { part: Part::World, key, value } = &**change else { return None };
    if spelling::fold(key) != "rate" {
        return None;
    }
    let mut world = WorldSettings::default();
    let accepted = world.set(key, value).is_ok();
    accepted.then_some(world.rate)
}
