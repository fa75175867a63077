//! # Contain
//!
//! Stay on the stage. The vehicle predicts where it will be, and if that is within *margin* of the
//! world's edge, it wants to head back in. It keeps the part of its velocity that runs along the
//! edge, so it swings round in a curve and does not stop and reverse.
//!
//! The force grows from nothing to its fullest as the prediction goes one body radius into the
//! margin, so that it can balance whatever pushes outward.
//!
//! That fails a vehicle that cannot stop. Flying square at an edge, it would only be braked, and from a
//! corner it would run out along the margin. So it swerves at once, and makes for the middle of the world.
//!
//! The *look ahead* has to cover the turn: a fast or weak vehicle needs a long one. Put it first, and
//! combine by priority: in a sum, another link of the same weight can cancel it.

use super::support::prelude::*;

params! {
    /// Turn back before the edge of the world.
    pub struct Contain {
        /// Keep this far inside the edge.
        margin: f32 = 40.0, "px", slider 0.0..=250.0, valid MARGIN;
        /// How far ahead to predict.
        look_ahead: f32 = 0.7, "s", slider 0.0..=2.0, valid LOOK_AHEAD;
        /// Keep along the edge even with a least speed, and do not make for the middle.
        textbook: bool = false;
    }
}

impl Steer for Contain {
    type State = ();
    const SMOOTHING: f32 = AGAINST_FLICKER;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let bounds = senses.environment().bounds;
        // Margins that passed each other would turn the box inside out.
        let margin = self.margin.min(bounds.size.min_element() / 2.0);
        let inside = bounds.region().grown(-margin);
        why.note(|| Note::Area("".into(), inside));

        let future = me.future(self.look_ahead);
        let nearest_inside = future.max(inside.min).min(inside.max);
        let back = nearest_inside - future;
        if back == Vec2::ZERO {
            return why.nothing("the future is inside");
        }
        why.line(me.position, future);
        why.future(future);
        why.vector("nearest inside", nearest_inside);
        why.vector("back = nearest inside − future", back);

        if !me.can_stop && !self.textbook {
            return steer_on(me, swerve_toward(me, inside.centre(), why), why);
        }
        let force = steer_on(me, along_the_edge(me, back, why), why);
        me.ease_in(force, back.length(), me.radius, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "future = position + velocity × look ahead",
            "if future is clear of the margin: no force",
            "desired = back inward, at top speed",
            STEER_TO,
        ]
    }
}

fn steer_on(me: &Vehicle, course: Vec2, why: &mut impl Explain) -> Vec2 {
    let desired = why.vector("desired = unit(course) × top speed", unit(course) * me.max_speed);
    me.steer_to(desired, why)
}

fn along_the_edge(me: &Vehicle, back: Vec2, why: &mut impl Explain) -> Vec2 {
    let inward = back.signum() * me.max_speed;
    let course = Vec2::new(
        if back.x == 0.0 { me.velocity.x } else { inward.x },
        if back.y == 0.0 { me.velocity.y } else { inward.y },
    );
    why.vector("course = along the edge and back in", course)
}

/// The faster it is going the wrong way, the further to one side it aims.
fn swerve_toward(me: &Vehicle, middle: Vec2, why: &mut impl Explain) -> Vec2 {
    let inward = why.vector("inward = toward the middle of the world", unit(middle - me.position));
    let outward_speed = why.number("outward speed", (-me.velocity.dot(inward)).max(0.0));
    let right = me.heading.perp();
    let aside = if right.dot(inward) < 0.0 { -right } else { right };
    why.vector("aside = across the heading, on the middle's side", aside);
    why.vector(
        "course = inward × top speed + aside × outward speed",
        inward * me.max_speed + aside * outward_speed,
    )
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
