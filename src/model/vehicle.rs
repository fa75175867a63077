//! Reynolds' simple vehicle: a point mass with a top speed and a limited force.

use glam::Vec2;

use super::geometry::{limit, unit};
use crate::explain::{Explain, Note};

/// The part of a vehicle that changes from step to step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    /// A unit vector. It is stored, so that a vehicle at rest still faces somewhere.
    pub heading: Vec2,
}

impl Body {
    pub fn new(position: Vec2, velocity: Vec2) -> Self {
        let heading = if velocity == Vec2::ZERO { Vec2::X } else { unit(velocity) };
        Self { position, velocity, heading }
    }

    /// Semi-implicit Euler, first half: the new velocity, which the position then follows.
    #[inline]
    pub fn accelerate(&mut self, acceleration: Vec2, min_speed: f32, max_speed: f32, dt: f32) {
        self.velocity = limit(self.velocity + acceleration * dt, max_speed);
        let least = min_speed.min(max_speed);
        if self.velocity.length_squared() < least * least {
            self.velocity =
                least * if self.velocity == Vec2::ZERO { self.heading } else { unit(self.velocity) };
        }
    }

    /// A vehicle that has all but stopped keeps its heading, or it would spin on the spot.
    #[inline]
    pub fn face_forward(&mut self, max_speed: f32) {
        let speed = self.velocity.length();
        if speed > (0.01 * max_speed).max(1e-9) {
            self.heading = self.velocity / speed;
        }
    }
}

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
        why.vector("ask = mass × change / response time", change * (self.mass / self.response_time))
    }

    /// A force that grows from nothing to its fullest as the vehicle goes `width` past some line.
    /// One that switched on all at once would switch off again a step later, and flicker.
    pub fn ease_in(&self, ask: Vec2, past: f32, width: f32, why: &mut impl Explain) -> Vec2 {
        if past >= width {
            return ask;
        }
        let urgency = why.number("urgency = how far past / width", past / width);
        why.vector("eased = limit(ask, max force) × urgency", limit(ask, self.max_force) * urgency)
    }
}
