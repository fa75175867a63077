//! Locomotion: how a body moves under a force.

use glam::Vec2;

use crate::math::vector::{limit, unit};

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
