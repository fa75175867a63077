//! What separation, cohesion and alignment have in common.

use crate::model::neighbours::rule::Rule;
use crate::model::neighbours::view::FieldOfView;
use crate::params::GroupName;

/// A behaviour that sums a [`Rule`] over its neighbours.
pub trait Flocking: Rule {
    /// Which group it looks at, and how far and wide.
    fn neighbourhood(&self) -> (&GroupName, FieldOfView);
}
