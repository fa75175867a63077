//! # Pursue
//!
//! Seek chases where the quarry is, and so always trails it. Pursue seeks where the quarry *will be*
//! if it keeps its velocity, and so cuts the corner.
//!
//! The art is in how far ahead to look. The `estimate` is the time in which the two would meet head
//! on: long when they are far apart, and shrinking to nothing at the catch. A `fixed` time is
//! simpler, but keeps aiming ahead of a quarry that is within reach. The `intercept` is exact for a
//! quarry that never turns. *Max prediction* caps all three, since old guesses are bad ones.

use super::seek::seek;
use super::support::prelude::*;
use super::support::target::Quarry;

/// The seconds that are shown for a meeting that never comes, since JSON has no infinity.
const NEVER: f32 = 1e6;

choice! {
    pub enum Prediction {
        Estimate = "estimate",
        Fixed = "fixed",
        Intercept = "intercept",
    }
}

params! {
    /// Head for where a moving target will be.
    pub struct Pursue {
        /// What to catch.
        target: Target = Target::Main;
        /// How far ahead to look: by distance and speeds, always `max_prediction`, or to the exact meeting.
        prediction: Prediction = Prediction::Estimate;
        /// Never look further ahead than this.
        max_prediction: f32 = 2.0, "s", slider 0.0..=5.0, valid LOOK_AHEAD;
    }
}

impl Steer for Pursue {
    type State = ();
    const APPROACHES: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(quarry) = senses.locate(&self.target) else { return why.nothing("nobody to pursue") };
        let aim = self.prediction.predict(&quarry, me, self.max_prediction, why);
        seek(me, aim, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        match self.prediction {
            Prediction::Estimate => &[
                "T = distance / (top speed + its speed)",
                "T = min(T, max prediction)",
                "aim = target + its velocity × T",
                "force = seek(aim)",
            ],
            Prediction::Fixed => {
                &["T = max prediction", "aim = target + its velocity × T", "force = seek(aim)"]
            }
            Prediction::Intercept => &[
                "T = the time that it takes to meet",
                "T = min(T, max prediction)",
                "aim = target + its velocity × T",
                "force = seek(aim)",
            ],
        }
    }
}

impl Prediction {
    /// Where the quarry is expected to be.
    pub fn predict(self, quarry: &Quarry, me: &Vehicle, max_time: f32, why: &mut impl Explain) -> Vec2 {
        why.vector("target", quarry.position);
        why.vector("its velocity", quarry.velocity);
        let offset = quarry.position - me.position;
        let time = match self {
            Self::Estimate => {
                let distance = why.number("distance", offset.length());
                let its_speed = why.number("its speed", quarry.velocity.length());
                let closing_speed = (me.max_speed + its_speed).max(NEARLY_ZERO);
                why.number("time = distance / (top speed + its speed)", distance / closing_speed)
            }
            Self::Fixed => why.number("time = max prediction", max_time),
            Self::Intercept => {
                let time = time_to_meet(offset, quarry.velocity, me.max_speed);
                why.number("time to meet", time.min(NEVER))
            }
        };
        let time = why.number("T = time, at most max prediction", time.min(max_time));
        let aim = why.vector("aim = target + its velocity × T", quarry.position + quarry.velocity * time);
        why.line(quarry.position, aim);
        why.point("predicted", aim)
    }
}

/// The first time `t` at which `|offset + velocity × t| = speed × t`; infinite if it outruns us.
fn time_to_meet(offset: Vec2, velocity: Vec2, speed: f32) -> f32 {
    let receding = offset.dot(velocity);
    let advantage = speed * speed - velocity.length_squared();
    let root = (receding * receding + offset.length_squared() * advantage).sqrt();
    // This form of the quadratic formula also holds when the two speeds are equal.
    if root > receding { offset.length_squared() / (root - receding) } else { f32::INFINITY }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn it_aims_ahead_of_a_crossing_quarry() {
        // T = 400 / (100 + 300) = 1 s, so the aim is (400, 300) and the desired velocity (80, 60).
        Rig::moving(0.0, 0.0).target([400.0, 0.0], [0.0, 300.0]).expect(Pursue::default(), [160.0, 120.0]);
    }

    #[test]
    fn the_intercept_is_where_both_arrive_together() {
        assert_eq!(time_to_meet(vec2(80.0, 0.0), vec2(0.0, 60.0), 100.0), 1.0);
        assert_eq!(time_to_meet(vec2(80.0, 0.0), vec2(200.0, 0.0), 100.0), f32::INFINITY);
    }
}
