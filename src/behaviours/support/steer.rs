//! What every behaviour implements.

use glam::Vec2;

use super::senses::Senses;
use super::state::State;
use crate::explain::Explain;
use crate::model::vehicle::Vehicle;

/// The smoothing of a rule that switches at a line, in seconds. It is the shortest that leaves no flicker
/// at 60 steps a second, and well under a usual response time.
pub const AGAINST_FLICKER: f32 = 0.1;

/// A rule as a textbook would give it, in lines short enough for the side panel.
pub type Pseudocode = &'static [&'static str];

/// The line of pseudocode for [`Vehicle::steer_to`]. τ is the response time.
pub const STEER_TO: &str = "force = mass × (desired − velocity) / τ";

/// A steering behaviour: it reads the world, and returns a force.
///
/// Implement it for a struct from [`params!`](crate::params!), and [`register`](crate::register) that.
pub trait Steer {
    /// What it keeps for each vehicle from step to step, as `senses.state`: anything that derives
    /// `Clone` and `Default`. Most keep nothing: `()`.
    type State: State;

    /// Whether it means to reach its target, so that getting no nearer counts as being stuck.
    const APPROACHES: bool = false;
    /// Whether it means to cover ground, so that pushing and staying in one place counts as being stuck.
    const TRAVELS: bool = false;
    /// Whether it means to stop on its target, so that what lies beyond is not in the way.
    const STOPS: bool = false;
    /// Whether it marks a place where the vehicle should be, for the `off_mark` measure.
    const MARKS: bool = false;
    /// Whether its state says nothing of where the vehicle was, and so still holds when that starts again.
    const STATE_OUTLIVES_RESPAWN: bool = false;
    /// Whether `me.heading` is to be the way that a ship faces. For most, it is the way that it goes.
    const USES_FACING: bool = false;
    /// Whether it turns the vehicle's facing, and gives no force.
    #[doc(hidden)]
    const TURNS: bool = false;
    /// Whether it is given the running total, and returns a correction to that.
    #[doc(hidden)]
    const CORRECTS: bool = false;
    /// The `smoothing` that its link starts with. A rule whose force never jumps needs none.
    const SMOOTHING: f32 = 0.0;

    /// Its force on one vehicle, before any limit or weight.
    fn steer(&self, me: &Vehicle, senses: &mut Senses<Self::State>, why: &mut impl Explain) -> Vec2;

    /// What `steer` does with these parameters, leaving out the rare cases.
    fn pseudocode(&self) -> Pseudocode {
        &[]
    }
}

/// The vehicle, with the heading that this behaviour goes by.
#[inline]
pub fn as_known_to<B: Steer>(me: &Vehicle) -> Vehicle {
    if B::USES_FACING { *me } else { me.on_course() }
}

/// Work that is compiled once for each type of behaviour. A loop inside `visit` then calls `steer`
/// directly, and does not find out which behaviour it has for every vehicle.
pub trait BehaviourVisitor {
    type Output;

    fn visit<B: Steer>(self, behaviour: &B) -> Self::Output;
}
