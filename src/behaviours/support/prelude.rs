//! What most behaviours need, so that each file can begin with its idea.

pub use glam::Vec2;

pub use super::flocking::{Flocking, NEAREST, view_for};
pub use super::senses::Senses;
pub use super::steer::{AGAINST_FLICKER, Pseudocode, STEER_TO, Steer};
pub use super::target::Target;
pub use crate::explain::{Explain, Note};
pub use crate::math::lanes::{Number, Vector};
pub use crate::math::vector::{direction, unit};
pub use crate::model::neighbours::rule::{Neighbour, Rule};
pub use crate::model::neighbours::view::FieldOfView;
pub use crate::model::vehicle::Vehicle;
pub use crate::params::{ANGLE, DISTANCE, FULL_ANGLE, GroupName, LOOK_AHEAD, MARGIN};
pub(crate) use crate::params::{choice, params};

/// Degrees in a circle.
pub const FULL_TURN: f32 = 360.0;
/// The least that is ever divided by, since a speed, a force or a time may be set to zero.
pub const NEARLY_ZERO: f32 = 1e-6;
