//! Locomotion: how a body moves under a force.

use glam::Vec2;

use crate::math::vector::{length_in_lanes, limit, unit};

/// Below this fraction of its top speed, a vehicle has all but stopped.
const CRAWL_FRACTION: f32 = 0.01;
/// Whatever the top speed, a slower velocity is too short to give a direction.
const MIN_CRAWL_SPEED: f32 = 1e-9;

/// The part of a vehicle that changes from step to step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
// A graphics card reads a list of these as it stands.
#[repr(C)]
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
        // Where the two limits disagree, the top speed wins.
        self.keep_up(min_speed.min(max_speed));
    }

    /// Puts back whatever speed is missing from the least.
    #[inline]
    pub fn keep_up(&mut self, min_speed: f32) {
        if self.velocity.length_squared() < min_speed * min_speed {
            let forward = if self.velocity == Vec2::ZERO { self.heading } else { unit(self.velocity) };
            self.velocity = min_speed * forward;
        }
    }

    /// A vehicle that has all but stopped keeps its heading, or it would spin on the spot.
    #[inline(always)]
    pub fn face_forward(&mut self, max_speed: f32) {
        let speed = length_in_lanes(self.velocity);
        let is_moving = speed > (CRAWL_FRACTION * max_speed).max(MIN_CRAWL_SPEED);
        self.heading = if is_moving { self.velocity / speed } else { self.heading };
    }
}
