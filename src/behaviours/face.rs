//! # Face
//!
//! Turn to look at a target, wherever the vehicle is going. It gives no force, so it can share a chain
//! with any other behaviour: a ship can circle its enemy and keep its guns on it.
//!
//! A ship turns by torque, and has to stop its spin as a vehicle has to brake. It spins up with its
//! whole torque for half of the way, and down for the other half. With `α` the max torque over the mass,
//! a turn through `θ` takes `2 √(θ / α)`.
//!
//! The line to a moving target swings round. The ship adds that swing to the spin that it wants, or it
//! would always look a little behind.

use super::support::prelude::*;
use super::support::turning::{GAP, SPIN, TORQUE, hold, turn_to};

/// Within this share of its body's radius, a target is under the vehicle and lies in no direction.
const UNDERFOOT: f32 = 0.1;

params! {
    /// Turn to look at a target.
    pub struct Face {
        /// What to look at.
        target: Target = Target::Main;
    }
}

impl Steer for Face {
    type State = ();
    const USES_FACING: bool = true;
    const TURNS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(target) = senses.locate(&self.target) else { return why.nothing("nobody to face") };
        let offset = why.vector("wanted = target − position", target.position - me.position);
        if offset.length() <= UNDERFOOT * me.radius {
            return hold(me, "it is on the target", senses, why);
        }
        why.line(me.position, target.position);
        let swing = offset.perp_dot(target.velocity - me.velocity) / offset.length_squared();
        turn_to(me, offset, swing.to_degrees(), senses, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &["wanted = target − position", GAP, SPIN, TORQUE]
    }
}
