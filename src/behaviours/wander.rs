//! # Wander
//!
//! A new random force each step averages to nothing, and the vehicle only trembles. Living things
//! keep turning one way for a while. So wander remembers a point on a circle held ahead of the
//! vehicle, lets that point creep round the circle at random, and seeks it.
//!
//! The circle's *radius* against its *distance* sets the sharpest turn. *Jitter* sets how soon one
//! turn gives way to another. A random walk spreads with the square root of time, so the creep is
//! scaled by `√dt`; scaled by `dt`, the vehicle would be calmer at a higher step rate.

use super::seek::seek;
use super::support::prelude::*;

params! {
    /// Meander, by seeking a point that creeps round a circle ahead.
    pub struct Wander {
        /// A bigger circle allows sharper turns.
        radius: f32 = 50.0, "px", slider 5.0..=200.0, valid DISTANCE, called "Circle radius";
        /// A circle further ahead gives gentler turns.
        distance: f32 = 110.0, "px", slider 10.0..=300.0, valid DISTANCE, called "Circle distance";
        /// How quickly the point creeps round the circle.
        jitter: f32 = 90.0, "°/√s", slider 0.0..=500.0, valid 0.0..=100_000.0;
    }
}

#[derive(Clone, Copy, Default)]
pub struct WanderState {
    /// Where the point is on the circle, in degrees from dead ahead.
    angle: f32,
}

impl Steer for Wander {
    type State = WanderState;
    const SMOOTHING: f32 = AGAINST_FLICKER;
    const TRAVELS: bool = true;

    // An angle is as good in one place as in another. A state that holds a position must not say this.
    const STATE_OUTLIVES_RESPAWN: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses<WanderState>, why: &mut impl Explain) -> Vec2 {
        let root_dt = why.number("√dt", senses.dt().sqrt());
        let chance = why.number("chance (mean 0, variance 1)", senses.rng().stride());
        let creep = why.number("creep = jitter × √dt × chance", self.jitter * root_dt * chance);
        let last_angle = why.number("last angle", senses.state.angle);
        let angle = why.number("angle = last angle + creep", (last_angle + creep) % FULL_TURN);
        senses.state.angle = angle;

        let centre = me.position + me.heading * self.distance;
        why.circle("wander circle", centre, self.radius);
        let aim = centre + me.heading.rotate(direction(angle)) * self.radius;
        why.vector("aim = the point at that angle", aim);
        why.point("", aim);
        why.line(centre, aim);
        seek(me, aim, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "angle = angle + a small random step",
            "circle = a little way ahead",
            "aim = the circle's point at that angle",
            "force = seek(aim)",
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn without_jitter_it_flies_straight_on() {
        Rig::moving(0.0, 60.0).expect(Wander { jitter: 0.0, ..Wander::default() }, [0.0, 80.0]);
    }
}
