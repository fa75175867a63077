//! # Match velocity
//!
//! The desired velocity is simply somebody else's. The vehicle copies the target's motion wherever
//! it happens to be, one response time late. Alignment is this, with the neighbours' mean as target.

use super::support::prelude::*;

params! {
    /// Move as a target moves.
    pub struct MatchVelocity {
        /// Whose velocity to copy.
        target: Target = Target::Main;
    }
}

impl Steer for MatchVelocity {
    type State = ();

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(model) = senses.locate(&self.target) else { return why.nothing("nobody to match") };
        let desired = why.vector("desired = its velocity", model.velocity);
        me.steer_to(desired, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &["desired = the target's velocity", STEER_TO]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn it_steers_by_the_difference_wherever_the_target_is() {
        Rig::moving(10.0, 0.0)
            .target([900.0, 5.0], [10.0, 30.0])
            .expect(MatchVelocity::default(), [0.0, 60.0]);
    }
}
