//! # Cruise
//!
//! Keep going the way you face. Separation, cohesion and alignment only compare a vehicle with its
//! neighbours, so a flock that has nothing else slows down and freezes; cruise is its engine.
//!
//! With a *fraction* of 0 the desired velocity is zero, and cruise is a brake, or friction.

use super::support::prelude::*;

params! {
    /// Keep to a speed along the heading.
    pub struct Cruise {
        /// The speed to keep, as a share of the top speed.
        fraction: f32 = 1.0, slider 0.0..=1.0, valid 0.0..=1.0;
    }
}

impl Steer for Cruise {
    type State = ();

    #[inline]
    fn steer(&self, me: &Vehicle, _: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let heading = why.vector("heading", me.heading);
        let desired = heading * me.max_speed * self.fraction;
        why.vector("desired = heading × top speed × fraction", desired);
        me.steer_to(desired, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &["speed = top speed × fraction", "desired = heading × speed", STEER_TO]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn it_makes_up_the_missing_speed_even_from_rest() {
        Rig::moving(0.0, 60.0).expect(Cruise::default(), [0.0, 80.0]);
        Rig::moving(0.0, 0.0).expect(Cruise { fraction: 0.5 }, [100.0, 0.0]);
    }
}
