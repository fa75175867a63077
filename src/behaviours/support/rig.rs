//! A test bench for one behaviour. The vehicle is at the origin, with mass 1, top speed 100,
//! max force 200, radius 10 and a response time of 0.5 s.

use std::sync::Arc;

pub use glam::vec2;

use super::prelude::*;
use super::senses::{Output, Perception, SensedGroup};
use crate::explain::Silent;
use crate::math::random::Seed;
use crate::model::body::Body;
use crate::model::environment::path::{Path, Spine};
use crate::model::environment::solids::{Obstacle, Solids, Wall};

pub struct Rig {
    pub world: Perception,
    bodies: Vec<Body>,
}

impl Rig {
    pub fn moving(vx: f32, vy: f32) -> Self {
        let world = Perception { dt: 1.0 / 60.0, ..Perception::default() };
        Self { world, bodies: vec![Body::new(Vec2::ZERO, vec2(vx, vy))] }
    }

    pub fn at(mut self, x: f32, y: f32) -> Self {
        self.bodies[0].position = vec2(x, y);
        self
    }

    pub fn target(mut self, position: [f32; 2], velocity: [f32; 2]) -> Self {
        self.world.target = Body::new(position.into(), velocity.into());
        self
    }

    pub fn neighbour(mut self, position: [f32; 2], velocity: [f32; 2]) -> Self {
        self.bodies.push(Body::new(position.into(), velocity.into()));
        self
    }

    pub fn rock(mut self, position: [f32; 2], radius: f32) -> Self {
        let rock = Obstacle { position: position.into(), radius, ..Obstacle::default() };
        self.world.environment.solids = Arc::new(Solids::new(&[rock], &[], self.world.environment.bounds));
        self
    }

    pub fn wall(mut self, a: [f32; 2], b: [f32; 2]) -> Self {
        let wall = Wall { points: vec![a.into(), b.into()], closed: false };
        self.world.environment.solids = Arc::new(Solids::new(&[], &[wall], self.world.environment.bounds));
        self
    }

    /// A path of radius 20.
    pub fn path(mut self, a: [f32; 2], b: [f32; 2]) -> Self {
        let path = Path { points: vec![a.into(), b.into()], ..Path::default() };
        self.world.environment.paths = Arc::new(vec![Spine::new(&path)]);
        self
    }

    pub fn ask<B: Steer>(mut self, behaviour: B) -> Vec2 {
        let mut sensed = SensedGroup { radius: 10.0, max_speed: 100.0, ..SensedGroup::default() };
        sensed.index.fill(&self.bodies, 0, self.world.environment.bounds, 50.0);
        self.world.groups.push(sensed);
        let world = &Arc::new(self.world);
        let member = world.groups[0].index.at_place(0).unwrap();
        let Body { position, velocity, heading } = member.body;
        let (mass, max_speed, max_force, radius, response_time) = (1.0, 100.0, 200.0, 10.0, 0.5);
        let me =
            Vehicle { position, velocity, heading, id: 0, mass, max_speed, max_force, radius, response_time };
        let (memory, output) = (&mut vec![0.0; B::MEMORY], &mut Output::default());
        let mut senses = Senses { world, group: 0, member, memory, key: Seed(1), tallied: None, output };
        behaviour.steer(&me, &mut senses, &mut Silent)
    }

    #[track_caller]
    pub fn expect(self, behaviour: impl Steer, force: [f32; 2]) {
        let ask = self.ask(behaviour);
        assert!(ask.distance(force.into()) < 0.01, "asked for {ask}, not {force:?}");
    }
}
