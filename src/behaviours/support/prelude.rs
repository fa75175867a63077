//! What most behaviours need, so that each file can begin with its idea.

pub use glam::Vec2;

pub use super::senses::Senses;
pub use super::steer::{Flocking, Steer};
pub use super::target::Target;
pub use crate::explain::{Explain, Note};
pub use crate::math::lanes::{Number, Vector};
pub use crate::math::vector::{direction, unit};
pub use crate::model::neighbours::index::FieldOfView;
pub use crate::model::neighbours::sum::{Neighbour, Rule};
pub use crate::model::vehicle::Vehicle;
pub use crate::params::{ANGLE, DISTANCE, FULL_ANGLE, GroupName, LOOK_AHEAD, MARGIN};
pub(crate) use crate::params::{choice, params};
