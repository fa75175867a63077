//! Reynolds' simple vehicle: a point mass with a top speed and a limited force.

use glam::Vec2;

use crate::explain::{Explain, Note};
use crate::math::vector::limit;

/// What a behaviour knows of the vehicle that it steers.
#[derive(Clone, Copy, Debug)]
pub struct Vehicle {
    pub position: Vec2,
    pub velocity: Vec2,
    pub heading: Vec2,
    /// Counts from 0 through all the groups.
    pub id: u32,
    pub mass: f32,
    pub max_speed: f32,
    pub max_force: f32,
    pub radius: f32,
    /// Never less than one step, in which the whole correction would already be made.
    pub response_time: f32,
    /// Whether braking can bring it to rest. Not so with a least speed.
    pub can_stop: bool,
}

impl Vehicle {
    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    /// Where the vehicle will be if nothing pushes it.
    pub fn future(&self, seconds: f32) -> Vec2 {
        self.position + self.velocity * seconds
    }

    /// The force that would bring the velocity to `desired` in one response time.
    #[inline]
    pub fn steer_to(&self, desired: Vec2, why: &mut impl Explain) -> Vec2 {
        why.note(|| Note::Desired(desired));
        let change = why.vector("change = desired − velocity", desired - self.velocity);
        why.vector("force = mass × change / response time", change * (self.mass / self.response_time))
    }

    /// A force that grows from nothing to its fullest as the vehicle goes `width` past some line.
    /// One that switched on all at once would switch off again a step later, and flicker.
    pub fn ease_in(&self, force: Vec2, past: f32, width: f32, why: &mut impl Explain) -> Vec2 {
        if past >= width {
            return force;
        }
        why.number("past = how far beyond the line", past);
        why.number("width that it eases in over", width);
        let urgency = why.number("urgency = past / width", past / width);
        why.vector("force = limit(force above, max force) × urgency", limit(force, self.max_force) * urgency)
    }
}
