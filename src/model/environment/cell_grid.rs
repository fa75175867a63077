//! The square cells that a field, a map or a search lays over the world, numbered row by row.

use std::ops::Range;

use glam::{Vec2, vec2};

use crate::math::rect::Region;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellGrid {
    pub cell_size: f32,
    pub columns: usize,
    pub rows: usize,
}

impl CellGrid {
    /// The numbers of all its cells.
    pub fn cells(self) -> Range<usize> {
        0..self.columns * self.rows
    }

    pub fn cell(self, column: usize, row: usize) -> usize {
        row * self.columns + column
    }

    pub fn column_of(self, cell: usize) -> usize {
        cell % self.columns
    }

    pub fn row_of(self, cell: usize) -> usize {
        cell / self.columns
    }

    /// The cell under a point. Beyond the border, the nearest cell.
    pub fn cell_at(self, point: Vec2) -> usize {
        let in_cells = point / self.cell_size;
        // The cast turns a negative number into 0.
        let column = (in_cells.x as usize).min(self.columns - 1);
        let row = (in_cells.y as usize).min(self.rows - 1);
        self.cell(column, row)
    }

    pub fn square(self, cell: usize) -> Region {
        let min = vec2(self.column_of(cell) as f32, self.row_of(cell) as f32) * self.cell_size;
        Region { min, max: min + self.cell_size }
    }

    pub fn centre(self, cell: usize) -> Vec2 {
        self.square(cell).centre()
    }

    /// The cells that are at most `reach` columns and rows from this one, itself included.
    pub fn block_round(self, cell: usize, reach: usize) -> impl Iterator<Item = usize> {
        let rows = within(reach, self.row_of(cell), self.rows);
        let columns = within(reach, self.column_of(cell), self.columns);
        rows.flat_map(move |row| columns.clone().map(move |column| self.cell(column, row)))
    }

    /// The up to eight cells that share an edge or a corner with this one, in order.
    pub fn adjacent(self, cell: usize) -> impl Iterator<Item = usize> {
        self.block_round(cell, 1).filter(move |&other| other != cell)
    }
}

fn within(reach: usize, middle: usize, count: usize) -> Range<usize> {
    middle.saturating_sub(reach)..(middle + reach + 1).min(count)
}
