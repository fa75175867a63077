//! # Face forward
//!
//! Turn to look where one is going. A point does that for nothing. A ship does not: its engines push it
//! any way, and without this it drifts sideways and backward with its nose where it was.
//!
//! It has only so much torque, so in a tight bend its nose lags behind its course, like a skid.

use super::support::prelude::*;
use super::support::turning::{GAP, SPIN, TORQUE, turn_to};

params! {
    /// Turn to face along the velocity.
    pub struct FaceForward {}
}

impl Steer for FaceForward {
    type State = ();
    const USES_FACING: bool = true;
    const TURNS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        // One that has all but stopped has no course, and keeps its facing.
        let mut body = me.body();
        body.face_forward(me.max_speed);
        let wanted = why.vector("wanted = unit(velocity)", body.heading);
        turn_to(me, wanted, 0.0, senses, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &["wanted = the direction of the velocity", GAP, SPIN, TORQUE]
    }
}
