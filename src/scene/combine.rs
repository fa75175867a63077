//! The ways in which a chain makes one force of many.

use glam::Vec2;

use crate::math::vector::{limit, unit};
use crate::params::choice;

choice! {
    pub enum Combine {
        Sum = "sum",
        Priority = "priority",
        Normalised = "normalised",
    }
}

impl Combine {
    /// How much of a weighted force may join the running total.
    #[inline]
    pub fn admit(self, weighted: Vec2, total: Vec2, max_force: f32) -> Vec2 {
        match self {
            Self::Priority => limit(weighted, (max_force - total.length()).max(0.0)),
            Self::Sum | Self::Normalised => weighted,
        }
    }

    #[inline]
    pub fn finish(self, total: Vec2, max_force: f32) -> Vec2 {
        match self {
            Self::Sum => limit(total, max_force),
            Self::Priority => total,
            Self::Normalised => unit(total) * max_force,
        }
    }

    pub fn formula(self) -> &'static str {
        match self {
            Self::Sum => "force = limit(total, max force)",
            Self::Priority => "force = total",
            Self::Normalised => "force = unit(total) × max force",
        }
    }
}
