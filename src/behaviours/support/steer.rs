//! What every behaviour implements.

use glam::Vec2;

use super::senses::Senses;
use crate::explain::Explain;
use crate::model::neighbours::index::FieldOfView;
use crate::model::neighbours::sum::Rule;
use crate::model::vehicle::Vehicle;
use crate::params::GroupName;

pub trait Steer {
    /// How many numbers it keeps for each vehicle from step to step. They start at zero.
    const MEMORY: usize = 0;
    /// Whether it means to reach its target, so that getting no nearer counts as being stuck.
    const APPROACHES: bool = false;
    /// Whether it marks a place where the vehicle should be, for the `off_mark` measure.
    const MARKS: bool = false;

    /// The force that it asks for, before any limit or weight.
    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2;
}

/// A behaviour that sums a [`Rule`] over its neighbours. One search serves all of these at once.
pub trait Flocking: Rule {
    fn looks(&self) -> (&GroupName, FieldOfView);
}
