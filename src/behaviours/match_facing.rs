//! # Match facing
//!
//! Turn to face the way that another does, as soldiers in a rank do. Millington calls it *align*. That
//! is not the flocking rule `alignment`, which matches velocities.
//!
//! Angles wrap round. From 350° to 10° is 20° to the right, and not 340° to the left, so the gap is
//! always taken the short way. Forgetting that is the classic slip, and shows as a pirouette.
//!
//! A fixed point faces along +x, so with one as the target, the *angle* is a bearing to hold.

use super::support::prelude::*;
use super::support::turning::{GAP, SPIN, TORQUE, turn_to};
use crate::math::vector::turned;

params! {
    /// Turn to face the way that a target does.
    pub struct MatchFacing {
        /// Whose facing to take. A point faces along +x, and so does the scene's target until it moves.
        target: Target = Target::Main;
        /// How far to the right of that to face.
        angle: f32 = 0.0, "°", slider -180.0..=180.0, valid ANGLE;
    }
}

impl Steer for MatchFacing {
    type State = ();
    const USES_FACING: bool = true;
    const TURNS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(target) = senses.locate(&self.target) else { return why.nothing("nobody to match") };
        let wanted =
            why.vector("wanted = its facing, turned by the angle", turned(target.heading, self.angle));
        turn_to(me, wanted, 0.0, senses, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &["wanted = the target's facing + angle", GAP, SPIN, TORQUE]
    }
}
