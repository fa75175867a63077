//! A field's cells, some of which are split into smaller squares. A *patch* is a whole cell, or one such square.
//!
//! A whole cell keeps its number as a patch. The patches of the split cells are numbered after those.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::cell_grid::CellGrid;
use crate::math::rect::Region;

pub struct PatchGrid {
    pub cells: CellGrid,
    /// A split cell has this many patches along each side.
    pub splits: usize,
    /// Patches beyond this are never found, neither under a point nor beside another.
    area: Region,
    across: Axis,
    down: Axis,
    split_cells: Vec<usize>,
    /// For each cell that is split, its place in `split_cells`. Four bytes a cell, since there may be a million.
    places: Vec<u32>,
}

/// In `places`, a cell that is not split.
const WHOLE: u32 = u32::MAX;

impl PatchGrid {
    /// If it `wraps`, the patches along opposite sides of the area are neighbours.
    pub fn new(cells: CellGrid, split_cells: Vec<usize>, splits: usize, area: Region, wraps: bool) -> Self {
        let mut places = vec![WHOLE; cells.cells().len()];
        for (place, &cell) in split_cells.iter().enumerate() {
            places[cell] = place as u32;
        }
        let axis = |extent: Range<f32>, cell_count: usize| {
            let strip_width = cells.cell_size / splits as f32;
            let end = ((extent.end / strip_width).ceil() as usize).clamp(1, cell_count * splits);
            let start = ((extent.start / strip_width) as usize).min(end - 1);
            let period = if wraps { Some(extent.end - extent.start) } else { None };
            Axis { splits, strip_width, strips: start..end, period }
        };
        let across = axis(area.min.x..area.max.x, cells.columns);
        let down = axis(area.min.y..area.max.y, cells.rows);
        Self { cells, splits, area, across, down, split_cells, places }
    }

    /// One more than the highest number of a patch.
    pub fn count(&self) -> usize {
        self.places.len() + self.split_cells.len() * self.splits * self.splits
    }

    /// The size of its lists.
    pub fn bytes(&self) -> usize {
        self.split_cells.capacity() * size_of::<usize>() + self.places.capacity() * size_of::<u32>()
    }

    pub fn is_split(&self, cell: usize) -> bool {
        self.places[cell] != WHOLE
    }

    /// The side of a patch in a split cell.
    pub fn small_side(&self) -> f32 {
        self.across.strip_width
    }

    /// What a cell is made of.
    pub fn patches_of(&self, cell: usize) -> Range<usize> {
        if !self.is_split(cell) {
            return cell..cell + 1;
        }
        let per_cell = self.splits * self.splits;
        let first = self.places.len() + self.places[cell] as usize * per_cell;
        first..first + per_cell
    }

    pub fn cell_of(&self, patch: usize) -> usize {
        match patch.checked_sub(self.places.len()) {
            Some(small) => self.split_cells[small / (self.splits * self.splits)],
            None => patch,
        }
    }

    /// The patch under a point. Beyond the area, the nearest.
    #[inline]
    pub fn patch_at(&self, point: Vec2) -> usize {
        let column = self.across.band_at(point.x);
        let row = self.down.band_at(point.y);
        let cell = self.cells.cell(column.cell, row.cell);
        if !self.is_split(cell) {
            return cell;
        }
        self.patches_of(cell).start + row.strips.start * self.splits + column.strips.start
    }

    pub fn square(&self, patch: usize) -> Region {
        let (column, row) = self.bands_of(patch);
        let across = self.across.strips_of(&column);
        let down = self.down.strips_of(&row);
        Region {
            min: vec2(across.start as f32, down.start as f32) * self.small_side(),
            max: vec2(across.end as f32, down.end as f32) * self.small_side(),
        }
    }

    /// The middle of as much of a patch as lies in the area, if any does.
    pub fn middle(&self, patch: usize) -> Option<Vec2> {
        let (column, row) = self.bands_of(patch);
        if self.across.trimmed(&column).is_empty() || self.down.trimmed(&row).is_empty() {
            return None;
        }
        Some(self.area.clip(self.square(patch)).centre())
    }

    /// Visits each patch that touches this one, with the shift that brings it here across a wrapping edge.
    #[inline]
    pub fn visit_adjacent(&self, patch: usize, mut each: impl FnMut(usize, Vec2)) {
        let (column, row) = self.bands_of(patch);
        let columns = self.across.bands_around(&column);
        let rows = self.down.bands_around(&row);
        for row in rows.iter().flatten() {
            for column in columns.iter().flatten() {
                let cell = self.cells.cell(column.cell, row.cell);
                let shift = vec2(column.shift, row.shift);
                if !self.is_split(cell) {
                    if cell != patch {
                        each(cell, shift);
                    }
                    continue;
                }
                let first = self.patches_of(cell).start;
                for down in row.strips.clone() {
                    for across in column.strips.clone() {
                        let other = first + down * self.splits + across;
                        if other != patch {
                            each(other, shift);
                        }
                    }
                }
            }
        }
    }

    #[inline]
    fn bands_of(&self, patch: usize) -> (Band, Band) {
        let cell = self.cell_of(patch);
        let mut column = Band { cell: self.cells.column_of(cell), strips: 0..self.splits, shift: 0.0 };
        let mut row = Band { cell: self.cells.row_of(cell), strips: 0..self.splits, shift: 0.0 };
        if patch != cell {
            let within = patch - self.patches_of(cell).start;
            column.strips = within % self.splits..within % self.splits + 1;
            row.strips = within / self.splits..within / self.splits + 1;
        }
        (column, row)
    }
}

/// The columns, or the rows. Each is cut into `splits` strips, as if every cell were split.
struct Axis {
    splits: usize,
    strip_width: f32,
    /// Those that reach into the area, counted from the world's edge.
    strips: Range<usize>,
    period: Option<f32>,
}

/// Some strips of one column or row of cells.
struct Band {
    cell: usize,
    /// Counted within the cell.
    strips: Range<usize>,
    shift: f32,
}

impl Axis {
    #[inline]
    fn band_at(&self, coordinate: f32) -> Band {
        // The cast turns a negative number into 0.
        let strip = (coordinate / self.strip_width) as usize;
        self.one_strip(strip.clamp(self.strips.start, self.strips.end - 1), 0.0)
    }

    #[inline]
    fn one_strip(&self, strip: usize, shift: f32) -> Band {
        let within = strip % self.splits;
        Band { cell: strip / self.splits, strips: within..within + 1, shift }
    }

    /// Counted from the world's edge.
    #[inline]
    fn strips_of(&self, band: &Band) -> Range<usize> {
        let first = band.cell * self.splits;
        first + band.strips.start..first + band.strips.end
    }

    /// Those of a band's strips that reach into the area.
    #[inline]
    fn trimmed(&self, band: &Band) -> Range<usize> {
        let strips = self.strips_of(band);
        strips.start.max(self.strips.start)..strips.end.min(self.strips.end)
    }

    /// The strip before a band, the band itself, and the strip after it.
    #[inline]
    fn bands_around(&self, band: &Band) -> [Option<Band>; 3] {
        let own = self.trimmed(band);
        let before = if own.start > self.strips.start {
            Some(self.one_strip(own.start - 1, 0.0))
        } else {
            self.period.map(|period| self.one_strip(self.strips.end - 1, -period))
        };
        let after = if own.end < self.strips.end {
            Some(self.one_strip(own.end, 0.0))
        } else {
            self.period.map(|period| self.one_strip(self.strips.start, period))
        };
        let first = band.cell * self.splits;
        [
            before,
            Some(Band { cell: band.cell, strips: own.start - first..own.end - first, shift: 0.0 }),
            after,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three cells of 40 in a row. The middle one is split into the patches 3 and 4, above 5 and 6.
    fn three_cells(width: f32, wraps: bool) -> PatchGrid {
        let cells = CellGrid { cell_size: 40.0, columns: 3, rows: 1 };
        PatchGrid::new(cells, vec![1], 2, Region::between(Vec2::ZERO, vec2(width, 40.0)), wraps)
    }

    fn adjacent(grid: &PatchGrid, patch: usize) -> Vec<(usize, Vec2)> {
        let mut found = Vec::new();
        grid.visit_adjacent(patch, |other, shift| found.push((other, shift)));
        found
    }

    #[test]
    fn a_whole_cell_touches_the_near_patches_of_a_split_one() {
        let grid = three_cells(120.0, false);
        assert_eq!(grid.patch_at(vec2(65.0, 25.0)), 6);
        assert_eq!(grid.square(6), Region::between(vec2(60.0, 20.0), vec2(80.0, 40.0)));
        assert_eq!(adjacent(&grid, 2), [(4, Vec2::ZERO), (6, Vec2::ZERO)]);
    }

    #[test]
    fn a_cell_that_overhangs_a_wrapping_edge_is_cut_short_and_touches_the_first() {
        let grid = three_cells(90.0, true);
        assert_eq!(grid.middle(2), Some(vec2(85.0, 20.0)));
        assert!(adjacent(&grid, 2).contains(&(0, vec2(90.0, 0.0))));
    }
}
