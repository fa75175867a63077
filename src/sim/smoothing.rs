//! The one cure for a force that flickers.
//!
//! A rule that switches on at a line pushes the vehicle back over that line, switches off, and so
//! on at every step. No engine could follow that. With a *smoothing* time, a link's force only goes a
//! share of the way from where it was to what the rule now asks, and on-off-on-off becomes a steady half.
//!
//! The price is lag. A smoothing of several response times makes the vehicle weave.

use glam::Vec2;

use crate::explain::Explain;
use crate::math::vector::limit;

/// A link's smoothed force at the last step. There is none before the first.
pub type LastForce = Option<Vec2>;

/// Within this share of the max force, the rest of the way is gone at once. Else the force of a rule
/// that has fallen silent would shrink for ever, and never be nothing.
const NEAR_ENOUGH: f32 = 1e-3;

/// One link's smoothing, for one step.
#[derive(Clone, Copy)]
pub struct Smoothing {
    pub seconds: f32,
    pub dt: f32,
    pub max_force: f32,
}

impl Smoothing {
    /// The force to use in place of `force`.
    #[inline]
    pub fn apply(self, force: Vec2, last: LastForce, why: &mut impl Explain) -> Vec2 {
        let Some(last) = last else { return force };
        // Limited first, or one huge force would linger long after its cause.
        let last = limit(last, self.max_force);
        let wanted = limit(force, self.max_force);
        if wanted.distance(last) <= NEAR_ENOUGH * self.max_force {
            return force;
        }
        why.vector("wanted = limit(force, max force)", wanted);
        why.vector("last = the smoothed force a step ago", last);
        let share = why.number("share = min(1, dt / smoothing)", (self.dt / self.seconds).min(1.0));
        why.vector("smoothed force = last + (wanted − last) × share", last + (wanted - last) * share)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::explain::Silent;

    const A_QUARTER_A_STEP: Smoothing = Smoothing { seconds: 0.4, dt: 0.1, max_force: 100.0 };

    fn after(forces: impl IntoIterator<Item = f32>) -> Vec2 {
        let mut last = None;
        for force in forces {
            last = Some(A_QUARTER_A_STEP.apply(vec2(force, 0.0), last, &mut Silent));
        }
        last.unwrap()
    }

    #[test]
    fn the_first_force_is_taken_as_it_is_and_later_ones_a_share_at_a_time() {
        assert_eq!(after([80.0]), vec2(80.0, 0.0));
        assert_eq!(after([80.0, 0.0]), vec2(60.0, 0.0));
        assert_eq!(after([80.0, 0.0, 0.0]), vec2(45.0, 0.0));
    }

    #[test]
    fn a_huge_force_counts_only_as_the_max_force() {
        assert_eq!(after([0.0, 1e9]), vec2(25.0, 0.0));
        assert_eq!(after([1e9, 0.0]), vec2(75.0, 0.0));
    }

    #[test]
    fn a_force_that_is_on_at_every_other_step_swings_by_a_seventh() {
        // The high h and the low l obey l = 3h / 4 and h = l + (70 − l) / 4, so h = 40 and l = 30.
        let flicker = [0.0, 70.0].repeat(50);
        assert!((after(flicker.clone()).x - 40.0).abs() < 1e-3);
        assert!((after([flicker, vec![0.0]].concat()).x - 30.0).abs() < 1e-3);
    }

    #[test]
    fn the_force_of_a_silent_rule_comes_to_exactly_nothing() {
        assert_eq!(after([vec![100.0], vec![0.0; 30]].concat()), Vec2::ZERO);
    }
}
