//! # Contain
//!
//! Stay on the stage. The vehicle predicts where it will be, and if that is within *margin* of the
//! world's edge, it wants to head back in. It keeps the part of its velocity that runs along the
//! edge, so it swings round in a curve and does not stop and reverse.
//!
//! The force grows from nothing to its fullest as the prediction goes one body radius into the
//! margin, so that it can balance whatever pushes outward.
//!
//! The *look ahead* has to cover the turn: a fast or weak vehicle needs a long one.

use super::support::prelude::*;

params! {
    /// Turn back before the edge of the world.
    pub struct Contain {
        /// Keep this far inside the edge.
        margin: f32 = 40.0, "px", slider 0.0..=250.0, valid MARGIN;
        /// How far ahead to predict.
        look_ahead: f32 = 0.7, "s", slider 0.0..=2.0, valid LOOK_AHEAD;
    }
}

impl Steer for Contain {
    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let bounds = senses.environment().bounds;
        let inside = bounds.region().grown(-self.margin.min(bounds.size.min_element() / 2.0));
        why.note(|| Note::Area("".into(), inside));

        let future = me.future(self.look_ahead);
        let back = future.max(inside.min).min(inside.max) - future;
        if back == Vec2::ZERO {
            return why.nothing("the future is inside");
        }
        why.line(me.position, future);
        why.point("future", future);
        why.vector("back = nearest inside − future", back);
        let way = Vec2::select(back.cmpeq(Vec2::ZERO), me.velocity, back.signum() * me.max_speed);
        let desired = why.vector("desired = along the edge and back in", unit(way) * me.max_speed);
        me.ease_in(me.steer_to(desired, why), back.length(), me.radius, why)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn it_turns_back_only_when_heading_out() {
        // The future is at x = 35, half a radius into the margin, which earns half of the max force.
        Rig::moving(-100.0, 0.0).at(105.0, 300.0).expect(Contain::default(), [100.0, 0.0]);
        Rig::moving(-100.0, 0.0).at(90.0, 300.0).expect(Contain::default(), [400.0, 0.0]);
        Rig::moving(100.0, 0.0).at(90.0, 300.0).expect(Contain::default(), [0.0; 2]);
    }
}
