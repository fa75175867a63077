//! Breaks the tie for a vehicle that cannot stop, and wants to go exactly the other way.
//!
//! Such a force only brakes, a least speed puts the speed back, and the vehicle flies on for ever.
//! The slightest swerve grows into a turn, so for one step the force pushes to the right.

use glam::Vec2;

use crate::explain::Explain;
use crate::model::vehicle::Vehicle;

/// A force within this many radians of straight back is dead astern. Rounding stays well below it.
const DEAD_ASTERN: f32 = 1e-4;
/// A wish to go back at less than this share of the top speed is only a wish to stop.
const LEAST_WISH: f32 = 0.01;

#[inline]
pub fn break_tie(me: &Vehicle, force: Vec2, why: &mut impl Explain) -> Vec2 {
    let backward = -force.dot(me.heading);
    let sideways = force.perp_dot(me.heading).abs();
    if sideways >= DEAD_ASTERN * backward {
        return force;
    }
    let wish = me.wish(force);
    if -wish.dot(me.heading) <= LEAST_WISH * me.max_speed {
        return force;
    }
    why.vector("force = the same, turned to the right: it is dead astern", -force.perp())
}
