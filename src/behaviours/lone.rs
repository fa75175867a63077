//! Runs a behaviour for a vehicle that belongs to no scene, in a world that is made up for the one call.

use std::sync::Arc;

use super::support::output::Output;
use super::support::perception::{Perception, SensedGroup};
use super::support::prelude::*;
use crate::explain::Silent;
use crate::math::random::Seed;
use crate::math::vector::limit;
use crate::model::body::Body;
use crate::model::build::Build;
use crate::model::environment::bounds::{Bounds, Edges};

/// The name of the group that [`Lone::with_stranger`] makes.
pub const THE_OTHERS: &str = "others";
/// A longer step of time, or a shorter one, is taken for this.
const STEP_RANGE: [f32; 2] = [1e-6, 1e3];

pub struct Lone<'a> {
    me: &'a Vehicle,
    /// Its own group, in which it stands at `place`.
    group: Vec<&'a Vehicle>,
    place: usize,
    stranger: Option<&'a Vehicle>,
    world: Perception,
    seed: Seed,
}

impl<'a> Lone<'a> {
    pub fn new(me: &'a Vehicle) -> Self {
        let mut world = Perception { dt: 1.0 / 60.0, ..Perception::default() };
        world.environment.bounds = Bounds { edges: Edges::Open, break_ties: true, ..Bounds::default() };
        Self { me, group: vec![me], place: 0, stranger: None, world, seed: Seed::default() }
    }

    pub fn with_target(mut self, target: &Vehicle) -> Self {
        self.world.target = target.body();
        self
    }

    pub fn with_stranger(self, stranger: &'a Vehicle) -> Self {
        Self { stranger: Some(stranger), ..self }
    }

    pub fn within(mut self, size: Vec2) -> Self {
        self.world.environment.bounds.size = size.max(Vec2::ONE);
        self
    }

    /// One in its very place is taken for the vehicle, of which `me` is a copy, unless that itself is among them.
    pub fn among(mut self, others: &'a [Vehicle], radius: f32) -> Self {
        let me = self.me;
        let itself = others.iter().position(|other| std::ptr::eq(other, me));
        let own_index = itself.or_else(|| others.iter().position(|other| other.position == me.position));
        self.group.clear();
        for (index, other) in others.iter().enumerate() {
            if Some(index) == own_index {
                self.place = self.group.len();
                self.group.push(me);
            } else if other.position.distance(me.position) <= radius + 1.0 {
                self.group.push(other);
            }
        }
        if own_index.is_none() {
            self.group.insert(0, me);
        }
        self
    }

    /// As one of a group of `count`, of whom nothing else is known.
    pub fn numbered(self, place: usize, count: usize) -> Self {
        const LARGEST_GROUP: usize = 10_000;
        let place = place.min(LARGEST_GROUP - 1);
        Self { group: vec![self.me; count.clamp(place + 1, LARGEST_GROUP)], place, ..self }
    }

    pub fn stepping(mut self, dt: f32, seed: Seed) -> Self {
        let [shortest, longest] = STEP_RANGE;
        self.world.dt = dt.max(shortest).min(longest);
        Self { seed, ..self }
    }

    pub fn force<B: Steer>(self, behaviour: &B) -> Vec2 {
        self.force_with(behaviour, &mut B::State::default())
    }

    /// Limited to the max force, as in a chain, so that equal weights are comparable.
    pub fn force_with<B: Steer>(mut self, behaviour: &B, state: &mut B::State) -> Vec2 {
        let bounds = self.world.environment.bounds;
        self.world.groups.push(sensed("", &self.group, 0, bounds));
        if let Some(stranger) = self.stranger {
            self.world.groups.push(sensed(THE_OTHERS, &[stranger], self.group.len() as u32, bounds));
        }
        let world = Arc::new(self.world);
        let Some(member) = world.groups[0].index.at_place(self.place) else { return Vec2::ZERO };
        let mut senses = Senses {
            world: &world,
            group: 0,
            member,
            state: state.clone(),
            seed: self.seed,
            shared_sum: None,
            running_total: Vec2::ZERO,
            output: &mut Output::default(),
        };
        let me = Vehicle { id: self.place as u32, ..*self.me };
        let force = behaviour.steer(&me, &mut senses, &mut Silent);
        *state = senses.state;
        if force.is_finite() { limit(force, me.max_force) } else { Vec2::ZERO }
    }
}

fn sensed(name: &str, vehicles: &[&Vehicle], first_id: u32, bounds: Bounds) -> SensedGroup {
    let build_of =
        |vehicle: &&Vehicle| Build { max_speed: vehicle.max_speed, radius: vehicle.radius, goal: None };
    let mut group = SensedGroup {
        name: name.to_owned(),
        radius: vehicles.iter().map(|vehicle| vehicle.radius).fold(0.0, f32::max),
        max_speed: vehicles.iter().map(|vehicle| vehicle.speed()).fold(0.0, f32::max),
        builds: Arc::new(vehicles.iter().map(build_of).collect()),
        first_id,
        ..SensedGroup::default()
    };
    let bodies: Vec<Body> = vehicles.iter().map(|vehicle| vehicle.body()).collect();
    // One cell holds them all, since each is looked at only once.
    group.index.fill(&bodies, first_id, bounds, bounds.size.max_element());
    group
}
