//! # Seek
//!
//! The first behaviour, and a part of most others. The vehicle would like to be flying straight at
//! the target at top speed: that is its *desired velocity*. It is flying some other way, so it steers
//! by the difference.
//!
//! The force therefore does not point at the target. It points from the tip of the velocity to the
//! tip of the desired velocity, and so also cancels any sideways drift. A pull straight toward the
//! target would be gravity, and would give an orbit.
//!
//! Seek wants top speed even when it is on the target. It flies through, and needs `V² / 2a` to stop
//! and come back, where `V` is the top speed and `a` is max force over mass.

use super::support::prelude::*;

params! {
    /// Head for a target at top speed.
    pub struct Seek {
        /// What to head for.
        target: Target = Target::Main;
    }
}

impl Steer for Seek {
    type State = ();

    const APPROACHES: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(target) = senses.locate(&self.target) else { return why.nothing("nobody to seek") };
        let aim = why.vector("aim = target", target.position);
        seek(me, aim, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &["offset = target − position", "desired = unit(offset) × top speed", STEER_TO]
    }
}

pub fn seek(me: &Vehicle, point: Vec2, why: &mut impl Explain) -> Vec2 {
    why.line(me.position, point);
    let offset = why.vector("offset = aim − position", point - me.position);
    let desired = why.vector("desired = unit(offset) × top speed", unit(offset) * me.max_speed);
    me.steer_to(desired, why)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn the_force_also_cancels_sideways_drift() {
        // Desired (100, 0), less the velocity (0, 50), over half a second.
        Rig::moving(0.0, 50.0).target([300.0, 0.0], [0.0; 2]).expect(Seek::default(), [200.0, -100.0]);
    }

    #[test]
    fn at_rest_on_the_target_there_is_no_force() {
        Rig::moving(0.0, 0.0).expect(Seek::default(), [0.0; 2]);
    }
}
