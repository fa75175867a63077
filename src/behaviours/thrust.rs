//! # Thrust
//!
//! The full force at a fixed angle to the heading, whatever happens. It is no way to steer, but it
//! shows the physics bare. Straight ahead, the acceleration is `a = force / mass`. At a right angle
//! the speed stays the same, and the vehicle goes round a circle of radius `V² / a`.

use super::support::prelude::*;

params! {
    /// Push with the full force at a fixed angle to the heading.
    pub struct Thrust {
        /// 0 is straight ahead, and 90 is to the right.
        angle: f32 = 0.0, "°", slider -180.0..=180.0, valid ANGLE;
    }
}

impl Steer for Thrust {
    type State = ();
    const USES_FACING: bool = true;

    fn steer(&self, me: &Vehicle, _: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let turned =
            why.vector("turned = heading, turned by the angle", me.heading.rotate(direction(self.angle)));
        why.vector("force = turned × max force", turned * me.max_force)
    }

    fn pseudocode(&self) -> Pseudocode {
        &["turned = heading, turned by the angle", "force = turned × max force"]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn right_of_a_vehicle_that_flies_up_the_screen_is_plus_x() {
        Rig::moving(0.0, -60.0).expect(Thrust { angle: 90.0 }, [200.0, 0.0]);
    }
}
