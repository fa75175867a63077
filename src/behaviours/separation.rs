//! # Separation
//!
//! Do not crowd. Every neighbour pushes the vehicle straight away from itself: hard when it is
//! close, and fading to nothing at the *radius*, so that nobody is jolted as a neighbour comes into
//! view.
//!
//! The pushes are added, not averaged and not normalised. Ten close neighbours must push harder than
//! one, or a large flock squeezes its own middle into a point.
//!
//! A neighbour that touches the body is felt, even in the blind spot. Two that part have their backs
//! to each other, and would otherwise stop pushing while they still overlap.
//!
//! `N` in `term` is one number when a vehicle explains itself, and many at once when a flock steps.

use super::support::prelude::*;

/// The push that earns the full force. One neighbour gives it at about two fifths of the radius.
const FULL_PUSH: f32 = 2.0;

params! {
    /// Keep away from close neighbours.
    pub struct Separation {
        /// Neighbours within this distance push.
        radius: f32 = 30.0, "px", slider 5.0..=200.0, valid DISTANCE;
        /// How wide the vehicle sees; 360 is all round.
        view_angle: f32 = 360.0, "°", slider 0.0..=360.0, valid FULL_ANGLE;
        /// Whom to keep away from; its own group if left out.
        group: GroupName = GroupName::default();
        /// Above 0, only so many of the nearest push. A push still fades to nothing at the radius.
        nearest: usize = 0, slider 0.0..=20.0, valid NEAREST;
        /// Go by sight alone, and ignore a neighbour in the blind spot even when the bodies touch.
        textbook: bool = false;
    }
}

impl Rule for Separation {
    const MAY_FEEL: bool = true;
    const NEEDS_COUNT: bool = false;

    #[inline(always)]
    fn term<N: Number>(&self, neighbour: &Neighbour<N>) -> Vector<N> {
        -neighbour.offset * (neighbour.distance_squared.recip() * self.radius - 1.0 / self.radius)
    }
}

impl Steer for Separation {
    type State = ();

    #[inline]
    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let push = senses.sum_neighbours(self, why).sum;
        why.number("R = radius", self.radius);
        why.vector("push = Σ −offset × (R / |offset|² − 1 / R)", push);
        why.vector("force = max force × push / 2", push * (me.max_force / FULL_PUSH))
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "for each neighbour within the radius:",
            "    push away, harder the nearer it is",
            "force = max force × Σ push / 2",
        ]
    }
}

impl Flocking for Separation {
    fn neighbourhood(&self) -> (&GroupName, FieldOfView) {
        (&self.group, FieldOfView::new(self.radius, self.view_angle))
    }

    fn nearest(&self) -> usize {
        self.nearest
    }

    fn feels_touch(&self) -> bool {
        !self.textbook
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn a_neighbour_at_half_the_radius_pushes_with_three_quarters_of_the_force() {
        // 15 × (30 / 225 − 1 / 30) = 1.5, and half of that times 200 is 150.
        Rig::moving(0.0, 0.0).neighbour([15.0, 0.0], [0.0; 2]).expect(Separation::default(), [-150.0, 0.0]);
    }

    #[test]
    fn in_the_blind_spot_only_a_neighbour_that_touches_is_felt() {
        let narrow = Separation { view_angle: 200.0, ..Separation::default() };
        let followed_at = |distance: f32| Rig::moving(50.0, 0.0).neighbour([-distance, 0.0], [0.0; 2]);
        followed_at(15.0).expect(narrow.clone(), [150.0, 0.0]);
        followed_at(21.0).expect(narrow.clone(), [0.0; 2]);
        followed_at(15.0).expect(Separation { textbook: true, ..narrow }, [0.0; 2]);
    }

    #[test]
    fn a_neighbour_on_the_same_point_pushes_hard_but_finitely() {
        let force = Rig::moving(0.0, 0.0).neighbour([0.0; 2], [0.0; 2]).force_of(Separation::default());
        assert!(force.is_finite() && force.length() > 200.0, "{force}");
    }
}
