//! Which cell a point falls in, and which cells lie near it.
//!
//! The grid repeats in both directions, so far-apart places can share a cell. That keeps the number
//! of cells in proportion to the vehicles however huge or open the world, and makes a wrapping edge
//! no special case. Sharing costs only a few candidates, which the exact distance test drops.

use std::ops::Range;

use glam::Vec2;

use crate::math::lanes::{whole_in_lanes, with_widest_lanes};
use crate::model::body::Body;
use crate::model::environment::bounds::Bounds;

/// Narrow columns let a search hug its circle; tall rows keep the runs in memory few and long.
const COLUMNS_A_RADIUS: f64 = 8.0;
const CELLS_A_VEHICLE: f64 = 3.0;
/// An offset in single precision may be out by this fraction of the world's length.
const OFFSET_ROUNDING: f64 = 3e-7;
/// A search reaches this much beyond its radius, to cover the rounding of the distance test.
const RADIUS_MARGIN: f64 = 1.000_01;
/// Cells are wider by more than that margin, so that the margin never costs a search another cell.
const WIDTH_MARGIN: f64 = 1.001;

/// In place of a cell, for a point beyond the grid's first repeat.
const BEYOND: u32 = u32::MAX;

/// Some cells of one axis. A span that runs over the end of the grid is in two pieces.
pub type Span = [Range<usize>; 2];

/// The columns of a grid, or its rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Axis {
    pub count: usize,
    cells_a_pixel: f64,
    /// Covers the rounding of single-precision offsets.
    slack: f64,
}

impl Axis {
    /// At most `max_count` cells of at least `min_width`. Where the world wraps, they repeat with it.
    fn new(length: f32, min_width: f64, max_count: f64, wraps: bool) -> Self {
        let length = f64::from(length);
        let slack = length * OFFSET_ROUNDING;
        let width = (min_width + slack) * WIDTH_MARGIN;
        let max_count = max_count.floor().max(1.0);
        if !wraps {
            return Self { count: max_count as usize, cells_a_pixel: 1.0 / width, slack };
        }
        // The grid must fit into the world a whole number of times.
        let cells_that_fit = (length / width).floor().max(1.0);
        let repeats = (cells_that_fit / max_count).ceil();
        let count = (cells_that_fit / repeats).floor();
        Self { count: count as usize, cells_a_pixel: count * repeats / length, slack }
    }

    #[inline]
    pub fn cell(&self, coordinate: f32) -> usize {
        let in_cells = f64::from(coordinate) * self.cells_a_pixel;
        // The usual case needs no remainder, which is slow to find.
        let whole_cells = in_cells as i32 as usize;
        if in_cells >= 0.0 && whole_cells < self.count {
            whole_cells
        } else {
            (in_cells.floor() as i64).rem_euclid(self.count as i64) as usize
        }
    }

    /// The same without a branch, and whether that is right: it is, within the first repeat of the grid.
    #[inline(always)]
    fn cell_in_lanes(&self, coordinate: f32) -> (u32, bool) {
        let cell = (f64::from(coordinate) * self.cells_a_pixel).floor();
        (whole_in_lanes(cell), (cell >= 0.0) & (cell < self.count as f64))
    }

    /// Of one cell, in pixels.
    pub fn width(&self) -> f32 {
        (1.0 / self.cells_a_pixel) as f32
    }

    /// How many cells away a point within `radius` can be.
    pub fn reach(&self, radius: f32) -> usize {
        let cells = (f64::from(radius) * RADIUS_MARGIN + self.slack) * self.cells_a_pixel;
        (cells as usize).saturating_add(1).min(self.count)
    }

    /// The cells from `first` to `last` and `reach` more on each side, ascending, each once.
    #[inline]
    pub fn around(&self, first: usize, last: usize, reach: usize) -> Span {
        let end = last + reach + 1;
        let length = end + reach - first;
        if length >= self.count {
            [0..self.count, 0..0]
        } else if first < reach {
            // It begins before cell 0, which is near the far end.
            [0..end, first + self.count - reach..self.count]
        } else if end > self.count {
            // It ends beyond the last cell, which is near the start.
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
        let max_cells = vehicles as f64 * CELLS_A_VEHICLE + 1.0;
        let aspect = f64::from(bounds.size.y / bounds.size.x);
        let wraps = bounds.period().is_some();
        let radius = f64::from(radius);
        // The cells are split between rows and columns so that the grid has the shape of the world.
        let max_rows = (max_cells * aspect / COLUMNS_A_RADIUS).sqrt().min(max_cells);
        let rows = Axis::new(bounds.size.y, radius, max_rows, wraps);
        let max_columns = max_cells / rows.count as f64;
        let columns = Axis::new(bounds.size.x, radius / COLUMNS_A_RADIUS, max_columns, wraps);
        Self { columns, rows }
    }

    pub fn cell_count(&self) -> usize {
        self.columns.count * self.rows.count
    }

    #[inline]
    pub fn cell(&self, point: Vec2) -> usize {
        self.rows.cell(point.y) * self.columns.count + self.columns.cell(point.x)
    }

    /// [`Self::cell`], for many bodies at once.
    pub fn cell_of_each(self, bodies: &[Body], cells: &mut [u32]) {
        with_widest_lanes(
            #[inline(always)]
            || {
                let row_length = self.columns.count as u32;
                for (cell, body) in cells.iter_mut().zip(bodies) {
                    let (row, row_is_right) = self.rows.cell_in_lanes(body.position.y);
                    let (column, column_is_right) = self.columns.cell_in_lanes(body.position.x);
                    *cell = if row_is_right & column_is_right { row * row_length + column } else { BEYOND };
                }
            },
        );
        for (cell, body) in cells.iter_mut().zip(bodies) {
            if *cell == BEYOND {
                *cell = self.cell(body.position) as u32;
            }
        }
    }
}
