//! What the solver can run. A slider covers only the useful part of these.

use std::ops::RangeInclusive;

pub type Range = RangeInclusive<f64>;

/// Never zero, so that it can be divided by.
pub const DISTANCE: Range = 0.1..=100_000.0;
/// A distance that may be zero.
pub const MARGIN: Range = 0.0..=100_000.0;
pub const SPEED: Range = 0.0..=100_000.0;
/// Never zero, so that it can be divided by.
pub const TIME: Range = 0.001..=1000.0;
/// A time that may be zero.
pub const LOOK_AHEAD: Range = 0.0..=1000.0;
pub const COORDINATE: Range = -1e7..=1e7;
pub const ANGLE: Range = -360.0..=360.0;
pub const FULL_ANGLE: Range = 0.0..=360.0;
/// A seed passes through an `f64`, which holds every whole number up to here.
pub const SEED: Range = 0.0..=9e15;
