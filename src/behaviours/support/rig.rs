//! A test bench for one behaviour. The vehicle is at the origin, with mass 1, top speed 100,
//! max force 200, radius 10 and a response time of 0.5 s. Its chain combines by priority.

use std::sync::Arc;

pub use glam::vec2;

use super::output::Output;
use super::perception::{Perception, SensedGroup};
use super::prelude::*;
use crate::explain::Silent;
use crate::math::random::Seed;
use crate::model::body::Body;
use crate::model::environment::obstacle::Obstacle;
use crate::model::environment::path::{Path, Spine};
use crate::model::environment::solids::Solids;
use crate::model::environment::wall::Wall;

const MAX_SPEED: f32 = 100.0;
const RADIUS: f32 = 10.0;
/// Any would do: it sets how fast neighbours are found, and not which.
const SEARCH_RADIUS: f32 = 50.0;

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
        let wall = Wall { points: vec![a.into(), b.into()], ..Wall::default() };
        self.world.environment.solids = Arc::new(Solids::new(&[], &[wall], self.world.environment.bounds));
        self
    }

    /// A path of radius 20.
    pub fn path(mut self, a: [f32; 2], b: [f32; 2]) -> Self {
        let path = Path { points: vec![a.into(), b.into()], ..Path::default() };
        self.world.environment.paths = Arc::new(vec![Spine::new(&path)]);
        self
    }

    /// The behaviour's force at its first step.
    pub fn force_of<B: Steer>(self, behaviour: B) -> Vec2 {
        self.step(&behaviour, &mut B::State::default())
    }

    /// One step of a behaviour that remembers. Hand the same `state` to the next step's rig.
    pub fn step<B: Steer>(mut self, behaviour: &B, state: &mut B::State) -> Vec2 {
        let mut group =
            SensedGroup { radius: RADIUS, max_speed: MAX_SPEED, by_priority: true, ..SensedGroup::default() };
        group.index.fill(&self.bodies, 0, self.world.environment.bounds, SEARCH_RADIUS);
        self.world.groups.push(group);
        let world = Arc::new(self.world);
        let member = world.groups[0].index.at_place(0).unwrap();
        let me = Vehicle {
            position: member.body.position,
            velocity: member.body.velocity,
            heading: member.body.heading,
            id: 0,
            mass: 1.0,
            max_speed: MAX_SPEED,
            max_force: 200.0,
            radius: RADIUS,
            response_time: 0.5,
            can_stop: true,
            faces_apart: false,
        };
        let mut senses = Senses {
            world: &world,
            group: 0,
            member,
            state: state.clone(),
            seed: Seed(1),
            shared_sum: None,
            running_total: Vec2::ZERO,
            output: &mut Output::default(),
        };
        let force = behaviour.steer(&me, &mut senses, &mut Silent);
        *state = senses.state;
        force
    }

    #[track_caller]
    pub fn expect(self, behaviour: impl Steer, expected: [f32; 2]) {
        let force = self.force_of(behaviour);
        assert!(force.distance(expected.into()) < 0.01, "the force is {force}, not {expected:?}");
    }
}
