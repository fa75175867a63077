//! Reynolds' simple vehicle: a point mass with a top speed and a limited force.

use glam::Vec2;

use super::body::Body;
use crate::explain::{Explain, Note};
use crate::math::vector::limit;

/// What a behaviour knows of the vehicle that it steers, in pixels and seconds, with y down.
///
/// A program can also own one, and move it by the functions of [`steering`](crate::steering).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vehicle {
    /// Where its centre is.
    pub position: Vec2,
    /// In px/s.
    pub velocity: Vec2,
    /// The way it faces: a unit vector, even at rest.
    pub heading: Vec2,
    /// Counts from 0 through all the groups. In a [`Simulation`](crate::Simulation), a behaviour of your own
    /// finds the number of its [`VehicleId`](crate::VehicleId) here.
    pub id: u32,
    /// The same force turns a heavier vehicle more slowly.
    pub mass: f32,
    /// It never goes faster.
    pub max_speed: f32,
    /// The most that all its behaviours together can push with.
    pub max_force: f32,
    /// The size of its body.
    pub radius: f32,
    /// The seconds in which it tries to reach a desired velocity. Keep it no shorter than a step, in which
    /// the whole correction would already be made.
    pub response_time: f32,
    /// Whether braking can bring it to rest. Not so with a least speed.
    pub(crate) can_stop: bool,
    /// Whether it may face another way than it goes, as a ship does.
    pub(crate) faces_apart: bool,
}

impl Vehicle {
    /// With a scene's usual build, which you can then change: mass 1, top speed 200, max force 300, radius 10
    /// and a response time of 0.25 s.
    pub fn new(position: Vec2, velocity: Vec2) -> Self {
        Self {
            position,
            velocity,
            heading: Body::new(position, velocity).heading,
            id: 0,
            mass: 1.0,
            max_speed: 200.0,
            max_force: 300.0,
            radius: 10.0,
            response_time: 0.25,
            can_stop: true,
            faces_apart: false,
        }
    }

    /// Moves it on by `dt` seconds under a force, within its max force and its top speed. A force that is not
    /// finite counts as none. If its own numbers or `dt` allow no step, as with a mass of 0, it stays as it is.
    pub fn advance(&mut self, force: Vec2, dt: f32) {
        let force = if force.is_finite() { force } else { Vec2::ZERO };
        let mut body = self.body();
        body.accelerate(limit(force, self.max_force) / self.mass, 0.0, self.max_speed, dt);
        body.face_forward(self.max_speed);
        let is_sound = dt > 0.0 && self.mass > 0.0 && self.max_speed >= 0.0 && self.max_force >= 0.0;
        if !is_sound || !(body.velocity * dt).is_finite() {
            return;
        }
        self.position += body.velocity * dt;
        self.velocity = body.velocity;
        self.heading = body.heading;
    }

    /// The same vehicle, heading the way that it goes. What lies ahead of a ship is not what it faces.
    #[inline]
    pub(crate) fn on_course(&self) -> Self {
        if !self.faces_apart {
            return *self;
        }
        let mut body = self.body();
        body.face_forward(self.max_speed);
        Self { heading: body.heading, ..*self }
    }

    pub(crate) fn body(&self) -> Body {
        Body { position: self.position, velocity: self.velocity, heading: self.heading }
    }

    /// The length of its velocity.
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

    /// The reverse of [`Self::steer_to`]: the velocity that a force is meant to bring.
    #[inline]
    pub(crate) fn wish(&self, force: Vec2) -> Vec2 {
        self.velocity + force * (self.response_time / self.mass)
    }

    /// A force that grows from nothing to its fullest as the vehicle goes `width` past some line.
    /// One that switched on all at once would switch off again a step later, and flicker.
    pub(crate) fn ease_in(&self, force: Vec2, past: f32, width: f32, why: &mut impl Explain) -> Vec2 {
        if past >= width {
            return force;
        }
        why.number("past = how far beyond the line", past);
        why.number("width that it eases in over", width);
        let urgency = why.number("urgency = past / width", past / width);
        why.vector("force = limit(force above, max force) × urgency", limit(force, self.max_force) * urgency)
    }
}
