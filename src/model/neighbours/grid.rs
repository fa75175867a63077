//! Which cell a point falls in, and which cells lie near it.
//!
//! The grid repeats in both directions, so far-apart places can share a cell. That keeps the number
//! of cells in proportion to the vehicles however huge or open the world, and makes a wrapping edge
//! no special case. Sharing costs only a few candidates, which the exact distance test drops.

use std::ops::Range;

use glam::Vec2;

use crate::model::environment::bounds::Bounds;

/// Narrow columns let a search hug its circle; tall rows keep the runs in memory few and long.
const COLUMNS_A_RADIUS: f64 = 8.0;
const CELLS_A_VEHICLE: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Axis {
    pub count: usize,
    cells_a_pixel: f64,
    /// Covers the rounding of single-precision offsets.
    slack: f64,
}

impl Axis {
    /// At most `most` cells of at least `width`. Where the world wraps, they repeat with it.
    fn new(length: f32, width: f64, most: f64, wraps: bool) -> Self {
        let length = f64::from(length);
        let slack = length * 3e-7;
        let width = (width + slack) * 1.001;
        let most = most.floor().max(1.0);
        if !wraps {
            return Self { count: most as usize, cells_a_pixel: 1.0 / width, slack };
        }
        let across = (length / width).floor().max(1.0);
        let repeats = (across / most).ceil();
        let count = (across / repeats).floor();
        Self { count: count as usize, cells_a_pixel: count * repeats / length, slack }
    }

    #[inline]
    pub fn cell(&self, coordinate: f32) -> usize {
        let scaled = f64::from(coordinate) * self.cells_a_pixel;
        if scaled >= 0.0 && scaled < self.count as f64 {
            scaled as u32 as usize
        } else {
            (scaled.floor() as i64).rem_euclid(self.count as i64) as usize
        }
    }

    /// How many cells away a point within `radius` can be.
    pub fn reach(&self, radius: f32) -> usize {
        let cells = (f64::from(radius) * 1.000_01 + self.slack) * self.cells_a_pixel;
        (cells as usize).saturating_add(1).min(self.count)
    }

    /// The cells from `first` to `last` and `reach` more on each side, ascending, each once.
    #[inline]
    pub fn around(&self, first: usize, last: usize, reach: usize) -> [Range<usize>; 2] {
        let end = last + reach + 1;
        if end + reach - first >= self.count {
            [0..self.count, 0..0]
        } else if first < reach {
            [0..end, first + self.count - reach..self.count]
        } else if end > self.count {
            [0..end - self.count, first - reach..self.count]
        } else {
            [first - reach..end, 0..0]
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Grid {
    pub columns: Axis,
    pub rows: Axis,
}

impl Grid {
    pub fn new(bounds: Bounds, radius: f32, vehicles: usize) -> Self {
        let budget = vehicles as f64 * CELLS_A_VEHICLE + 1.0;
        let aspect = f64::from(bounds.size.y / bounds.size.x);
        let wraps = bounds.period().is_some();
        let radius = f64::from(radius);
        let most_rows = (budget * aspect / COLUMNS_A_RADIUS).sqrt().min(budget);
        let rows = Axis::new(bounds.size.y, radius, most_rows, wraps);
        let columns = Axis::new(bounds.size.x, radius / COLUMNS_A_RADIUS, budget / rows.count as f64, wraps);
        Self { columns, rows }
    }

    pub fn cells(&self) -> usize {
        self.columns.count * self.rows.count
    }

    #[inline]
    pub fn cell(&self, point: Vec2) -> usize {
        self.rows.cell(point.y) * self.columns.count + self.columns.cell(point.x)
    }
}
