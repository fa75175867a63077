//! # Interpose
//!
//! A bodyguard, or a defender cutting off a pass: get between two others. The mark is a point on
//! the line from one to the other. By the time the vehicle gets there they will have moved, so it
//! keeps pace with the mark, whose velocity is the same blend of their two velocities.
//!
//! In a world that wraps, the line runs the short way between the two. If each were found the short
//! way from the guard, one on the far side of the world would take itself to be between them.

use super::arrive::settle;
use super::support::prelude::*;
use crate::model::environment::bounds::Bounds;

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
        /// Find each of the two the short way from the guard, which across a wrapping edge can put it opposite them.
        textbook: bool = false;
    }
}

impl Steer for Interpose {
    type State = ();

    const MARKS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(one) = senses.locate(&self.target) else { return why.nothing(ONE_IS_MISSING) };
        let Some(other) = senses.locate(&self.other) else { return why.nothing(ONE_IS_MISSING) };
        let [from, to] = self.ends(me, one.position, other.position, senses.environment().bounds);
        why.line(from, to);
        let mark = why.mark("between", from.lerp(to, self.fraction));
        let drift = one.velocity.lerp(other.velocity, self.fraction);
        settle(me, mark, drift, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &["mark = part way from one to the other", "arrive at the moving mark"]
    }
}

impl Interpose {
    /// The two ends of the line, given where each is as seen from the guard.
    fn ends(&self, me: &Vehicle, one: Vec2, other: Vec2, bounds: Bounds) -> [Vec2; 2] {
        if self.textbook || bounds.period().is_none() {
            return [one, other];
        }
        match (&self.target, &self.other) {
            (Target::Named(_), Target::Named(_)) => {
                let line = bounds.offset(one, other);
                let mark = me.position + bounds.offset(me.position, one + line * self.fraction);
                let from = mark - line * self.fraction;
                [from, from + line]
            }
            // A line to the scene's target or to a point crosses no edge: it runs as the class sees it.
            (Target::Main | Target::Point(_), _) | (_, Target::Main | Target::Point(_)) => {
                [bounds.confine(one, 0.0), bounds.confine(other, 0.0)]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn from_the_far_side_of_a_wrapping_world_it_heads_for_the_line_that_the_class_sees() {
        // The neighbour is nearer leftward, at −280, which would put the mark at 310.
        let mut rig = Rig::moving(0.0, 0.0).at(310.0, 0.0).target([900.0, 0.0], [0.0; 2]);
        rig.world.environment.bounds.edges = crate::model::environment::bounds::Edges::Wrap;
        let guard = Interpose { other: Target::Named(Target::NEXT.into()), ..Interpose::default() };
        rig.neighbour([1000.0, 0.0], [0.0; 2]).expect(guard, [200.0, 0.0]);
    }

    #[test]
    fn midway_it_moves_at_the_mean_of_the_two_velocities() {
        let guard = Interpose { other: Target::Point(vec2(-100.0, 0.0)), ..Interpose::default() };
        Rig::moving(0.0, 0.0).target([100.0, 0.0], [0.0, 60.0]).expect(guard, [0.0, 60.0]);
    }
}
