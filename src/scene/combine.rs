//! The ways in which a chain makes one force of many.

use glam::Vec2;

use crate::explain::Silent;
use crate::math::vector::{limit, limit_each, unit};
use crate::model::vehicle::Vehicle;
use crate::params::choice;

choice! {
    pub enum Combine {
        Sum = "sum",
        Priority = "priority",
        Normalised = "normalised",
        Direction = "direction",
    }
}

impl Combine {
    /// How much of a weighted force may join the running total.
    #[inline]
    pub fn admit(self, weighted: Vec2, total: Vec2, max_force: f32) -> Vec2 {
        match self {
            Self::Priority => limit(weighted, (max_force - total.length()).max(0.0)),
            Self::Sum | Self::Normalised | Self::Direction => weighted,
        }
    }

    /// [`Self::finish`], for a batch of vehicles with one max force.
    pub fn finish_each(self, totals: &mut [Vec2], max_force: f32, vehicle_in: impl Fn(usize) -> Vehicle) {
        if self == Self::Sum {
            return limit_each(totals, max_force);
        }
        for (row, total) in totals.iter_mut().enumerate() {
            *total = self.finish(*total, &vehicle_in(row));
        }
    }

    #[inline]
    pub fn finish(self, total: Vec2, me: &Vehicle) -> Vec2 {
        match self {
            Self::Sum => limit(total, me.max_force),
            Self::Priority => total,
            Self::Normalised => unit(total) * me.max_force,
            Self::Direction => {
                let desired = direction_of_movement(total, me) * me.max_speed;
                limit(me.steer_to(desired, &mut Silent), me.max_force)
            }
        }
    }

    pub fn formula(self) -> &'static str {
        match self {
            Self::Sum => "force = limit(total, max force)",
            Self::Priority => "force = total",
            Self::Normalised => "force = unit(total) × max force",
            Self::Direction => "force = limit(mass × (desired − velocity) / τ, max force)",
        }
    }
}

/// The way that `total` would have the vehicle going after one response time. Unlike the direction of
/// the total itself, it hardly moves when the forces all but cancel.
#[inline]
pub fn direction_of_movement(total: Vec2, me: &Vehicle) -> Vec2 {
    let direction = unit(me.velocity + total * me.response_time / me.mass);
    if direction == Vec2::ZERO { me.heading } else { direction }
}
