//! # Interpose
//!
//! A bodyguard, or a defender cutting off a pass: get between two others. The mark is a point on
//! the line from one to the other. By the time the vehicle gets there they will have moved, so it
//! keeps pace with the mark, whose velocity is the same blend of their two velocities.

use super::arrive::settle;
use super::support::prelude::*;

const ONE_IS_MISSING: &str = "it takes two to get between";

params! {
    /// Get between two targets.
    pub struct Interpose {
        /// One of the two.
        target: Target = Target::Main;
        /// The other.
        other: Target = Target::Main;
        /// Where on the line: 0 is at the target, and 1 at the other.
        fraction: f32 = 0.5, slider 0.0..=1.0, valid 0.0..=1.0;
    }
}

impl Steer for Interpose {
    type State = ();

    const MARKS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(one) = senses.locate(&self.target) else { return why.nothing(ONE_IS_MISSING) };
        let Some(other) = senses.locate(&self.other) else { return why.nothing(ONE_IS_MISSING) };
        why.line(one.position, other.position);
        let mark = why.mark("between", one.position.lerp(other.position, self.fraction));
        let drift = one.velocity.lerp(other.velocity, self.fraction);
        settle(me, mark, drift, why)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn midway_it_moves_at_the_mean_of_the_two_velocities() {
        let guard = Interpose { other: Target::Point(vec2(-100.0, 0.0)), ..Interpose::default() };
        Rig::moving(0.0, 0.0).target([100.0, 0.0], [0.0, 60.0]).expect(guard, [0.0, 60.0]);
    }
}
