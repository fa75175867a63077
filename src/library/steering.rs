//! The behaviours that need no world, as plain functions on a [`Vehicle`] that you own.
//!
//! Each gives a force, limited to the vehicle's `max_force`. Add the forces up, with weights if you like, and hand the sum to
//! [`Vehicle::advance`]. They are the very rules that the window shows, without its smoothing. What needs
//! obstacles, paths or fields is in a [`Simulation`](crate::Simulation).
//!
//! ```
//! use steerlab::{Vec2, Vehicle, steering};
//!
//! let mut car = Vehicle::new(Vec2::ZERO, Vec2::ZERO);
//! let home = Vec2::new(300.0, 400.0);
//! for _ in 0..600 {
//!     let force = steering::arrive(&car, home, 200.0);
//!     car.advance(force, 1.0 / 60.0);
//! }
//! assert!(car.position.distance(home) < 1.0);
//! ```
//!
//! A list of `others` may hold the vehicle itself, which is then left out. So is a copy, which is known by
//! its position. Each call goes through the whole
//! list, so for more than a few hundred a `Simulation` is far quicker.
//!
//! ```
//! # use steerlab::{Vec2, Vehicle, steering};
//! let mut flock: Vec<Vehicle> = (0..5).map(|i| Vehicle::new(Vec2::new(20.0 * i as f32, 0.0), Vec2::Y)).collect();
//! let force_on = |bird| steering::separation(bird, &flock, 30.0) + 0.3 * steering::cohesion(bird, &flock, 80.0);
//! let forces: Vec<Vec2> = flock.iter().map(force_on).collect();
//! for (bird, force) in flock.iter_mut().zip(forces) {
//!     bird.advance(force, 1.0 / 60.0);
//! }
//! assert!(flock[0].velocity.x < 0.0, "the one at the end is pushed outward");
//! ```

use glam::Vec2;

use crate::behaviours::lone::{Lone, THE_OTHERS};
use crate::behaviours::support::steer::Steer;
use crate::behaviours::support::target::Target;
use crate::behaviours::{
    alignment::Alignment, arrive::Arrive, avoid_collisions::AvoidCollisions, cohesion::Cohesion,
    contain::Contain, cruise::Cruise, evade::Evade, flee::Flee, follow_leader::FollowLeader,
    formation::Formation, interpose::Interpose, match_velocity::MatchVelocity, pursue::Pursue, queue::Queue,
    seek::Seek, separation::Separation, thrust::Thrust, wander::Wander,
};
use crate::math::random::Seed;
use crate::model::vehicle::Vehicle;

pub use crate::behaviours::formation::Shape;

/// Head for a point at top speed.
pub fn seek(me: &Vehicle, point: Vec2) -> Vec2 {
    Lone::new(me).force(&Seek { target: Target::Point(point) })
}

/// Run from a point while it is within the radius.
pub fn flee(me: &Vehicle, point: Vec2, panic_radius: f32) -> Vec2 {
    Lone::new(me).force(&Flee { target: Target::Point(point), panic_radius, ..Flee::default() })
}

/// Head for a point, slowing within the radius so as to stop on it.
pub fn arrive(me: &Vehicle, point: Vec2, slowing_radius: f32) -> Vec2 {
    Lone::new(me).force(&Arrive { target: Target::Point(point), slowing_radius, ..Arrive::default() })
}

/// Head for where another vehicle will be, looking up to 2 s ahead.
pub fn pursue(me: &Vehicle, quarry: &Vehicle) -> Vec2 {
    Lone::new(me).with_target(quarry).force(&Pursue::default())
}

/// Run from where another vehicle will be, while it is within the radius.
pub fn evade(me: &Vehicle, threat: &Vehicle, panic_radius: f32) -> Vec2 {
    Lone::new(me).with_target(threat).force(&Evade { panic_radius, ..Evade::default() })
}

/// Move as another vehicle moves.
pub fn match_velocity(me: &Vehicle, model: &Vehicle) -> Vec2 {
    Lone::new(me).with_target(model).force(&MatchVelocity::default())
}

/// Keep to a share of the top speed, along the heading.
pub fn cruise(me: &Vehicle, fraction: f32) -> Vec2 {
    Lone::new(me).force(&Cruise { fraction })
}

/// Push with the full force at an angle to the heading: 0 is ahead, and 90 is to the right.
pub fn thrust(me: &Vehicle, degrees: f32) -> Vec2 {
    Lone::new(me).force(&Thrust { angle: degrees })
}

/// Get half way between two vehicles.
pub fn interpose(me: &Vehicle, one: &Vehicle, other: &Vehicle) -> Vec2 {
    let behaviour = Interpose { other: Target::Named(THE_OTHERS.into()), ..Interpose::default() };
    Lone::new(me).with_target(one).with_stranger(other).force(&behaviour)
}

/// Turn back, a margin before the edge of the area from (0, 0) to `size`.
pub fn contain(me: &Vehicle, size: Vec2, margin: f32) -> Vec2 {
    Lone::new(me).within(size).force(&Contain { margin, ..Contain::default() })
}

/// Keep away from those within the radius.
pub fn separation(me: &Vehicle, others: &[Vehicle], radius: f32) -> Vec2 {
    Lone::new(me).among(others, radius).force(&Separation { radius, ..Separation::default() })
}

/// Move toward the middle of those within the radius.
pub fn cohesion(me: &Vehicle, others: &[Vehicle], radius: f32) -> Vec2 {
    Lone::new(me).among(others, radius).force(&Cohesion { radius, ..Cohesion::default() })
}

/// Match the mean velocity of those within the radius.
pub fn alignment(me: &Vehicle, others: &[Vehicle], radius: f32) -> Vec2 {
    Lone::new(me).among(others, radius).force(&Alignment { radius, ..Alignment::default() })
}

/// Dodge those that are on a collision course within that many seconds.
pub fn avoid_collisions(me: &Vehicle, others: &[Vehicle], look_ahead: f32) -> Vec2 {
    Lone::new(me)
        .among(others, f32::INFINITY)
        .force(&AvoidCollisions { look_ahead, ..AvoidCollisions::default() })
}

/// Brake for a slower vehicle that is within the radius, and ahead on the way to a point.
pub fn queue(me: &Vehicle, others: &[Vehicle], point: Vec2, radius: f32) -> Vec2 {
    Lone::new(me).among(others, radius).force(&Queue {
        target: Target::Point(point),
        radius,
        ..Queue::default()
    })
}

/// What [`wander`], [`follow_leader`] and [`formation`] keep from step to step. Give each vehicle its own.
#[derive(Clone)]
pub struct Memory {
    seed: Seed,
    steps: u64,
    wander: <Wander as Steer>::State,
    follow_leader: <FollowLeader as Steer>::State,
    formation: <Formation as Steer>::State,
}

impl Memory {
    /// The same seed gives the same wandering.
    pub fn new(seed: u64) -> Self {
        Self {
            seed: Seed(seed),
            steps: 0,
            wander: Default::default(),
            follow_leader: Default::default(),
            formation: Default::default(),
        }
    }
}

/// Meander. `jitter` is how quickly it changes its mind, in °/√s: try 90. Call it once a step of `dt` seconds.
///
/// ```
/// # use steerlab::{Vec2, Vehicle, steering};
/// let mut ant = Vehicle::new(Vec2::ZERO, Vec2::X);
/// let mut memory = steering::Memory::new(7);
/// for _ in 0..60 {
///     let force = steering::wander(&ant, 90.0, &mut memory, 1.0 / 60.0);
///     ant.advance(force, 1.0 / 60.0);
/// }
/// assert!(ant.position.y != 0.0);
/// ```
pub fn wander(me: &Vehicle, jitter: f32, memory: &mut Memory, dt: f32) -> Vec2 {
    // It would stay in the memory for good.
    if !jitter.is_finite() {
        return Vec2::ZERO;
    }
    memory.steps += 1;
    let lone = Lone::new(me).stepping(dt, memory.seed.numbered(memory.steps));
    lone.force_with(&Wander { jitter, ..Wander::default() }, &mut memory.wander)
}

/// Keep that far behind a leader, and out of its way.
pub fn follow_leader(me: &Vehicle, leader: &Vehicle, distance: f32, memory: &mut Memory, dt: f32) -> Vec2 {
    let lone = Lone::new(me).with_target(leader).stepping(dt, memory.seed);
    lone.force_with(&FollowLeader { distance, ..FollowLeader::default() }, &mut memory.follow_leader)
}

/// One place in a [`formation`].
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// Abreast, like geese, or all round.
    pub shape: Shape,
    /// Which place, from 0.
    pub number: usize,
    /// How many places there are.
    pub count: usize,
    /// The distance between places.
    pub spacing: f32,
}

/// Keep a slot in a line, a V or a ring round a leader.
pub fn formation(me: &Vehicle, leader: &Vehicle, slot: Slot, memory: &mut Memory, dt: f32) -> Vec2 {
    let Slot { shape, number, count, spacing } = slot;
    let lone = Lone::new(me).with_target(leader).numbered(number, count).stepping(dt, memory.seed);
    lone.force_with(&Formation { shape, spacing, ..Formation::default() }, &mut memory.formation)
}
