//! A map of square tiles, as games have them. Its solid tiles are solids like any other.
//!
//! A maze may have a hundred thousand edges. They need no tree, since a tile is found by dividing.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, vec2};

use super::capsule::Capsule;
use super::cell_grid::CellGrid;
use crate::error::{Error, ErrorKind};
use crate::math::rect::Region;
use crate::params::{DISTANCE, Kind, ParamType, Value, params};
use crate::text::{printable, thousands};

/// As in Moving AI's maps: ground, ground and swamp; then out of bounds twice, trees and water.
const FREE: &str = ".GS";
const SOLID: &str = "#@OTW";
const MAX_TILES: usize = 4_200_000;

params! {
    /// A grid of square tiles, with its top left corner at (0, 0). Nothing beyond it is solid.
    pub struct TileMap {
        /// The side of a tile.
        tile: f32 = 16.0, "px", valid DISTANCE;
        /// A line for each row, and a letter for each tile: `.`, `G` and `S` are free, and `#`, `@`, `O`, `T` and `W` solid.
        tiles: Tiles = Tiles::default();
    }
}

/// Which tiles are solid, row by row. Copies share them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tiles {
    columns: usize,
    is_solid: Arc<Vec<bool>>,
}

impl Tiles {
    /// Blank lines, and spaces round a row, do not count.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut columns = 0;
        let mut is_solid = Vec::new();
        let rows = text.lines().map(str::trim).filter(|row| !row.is_empty());
        for (row, number) in rows.zip(1..) {
            for letter in row.chars() {
                if !FREE.contains(letter) && !SOLID.contains(letter) {
                    let letter = printable(&letter.to_string());
                    let advice = format!("a free tile is one of {FREE} and a solid one is one of {SOLID}");
                    return Err(Error::invalid(format!("row {number} has `{letter}`: {advice}")));
                }
                is_solid.push(SOLID.contains(letter));
            }
            if number == 1 {
                columns = row.len();
            } else if row.len() != columns {
                return Err(Error::invalid(format!(
                    "row {number} has {} tiles, and the first has {columns}",
                    row.len()
                )));
            }
            if is_solid.len() > MAX_TILES {
                return Err(Error::new(
                    ErrorKind::OverLimit,
                    format!("over the limit of {} tiles", thousands(MAX_TILES)),
                ));
            }
        }
        Ok(Self { columns, is_solid: Arc::new(is_solid) })
    }

    /// By cell.
    pub fn solid_cells(&self) -> &[bool] {
        &self.is_solid
    }

    /// With one tile made free.
    pub fn without(&self, cell: usize) -> Self {
        let mut tiles = self.clone();
        Arc::make_mut(&mut tiles.is_solid)[cell] = false;
        tiles
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.is_solid, &other.is_solid)
    }
}

impl ParamType for Tiles {
    const KIND: Kind = Kind::Text;

    fn to_value(&self) -> Value {
        let mut text = String::new();
        for row in self.is_solid.chunks(self.columns.max(1)) {
            text.extend(row.iter().map(|&is_solid| if is_solid { '#' } else { '.' }));
            text.push('\n');
        }
        Value::Text(text)
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        Self::parse(&String::from_value(value)?)
    }
}

impl TileMap {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tiles.columns == 0
    }

    pub fn grid(&self) -> CellGrid {
        let Tiles { columns, is_solid } = &self.tiles;
        CellGrid { cell_size: self.tile, columns: *columns, rows: is_solid.len() / columns.max(&1) }
    }

    pub fn size(&self) -> Vec2 {
        let grid = self.grid();
        vec2(grid.columns as f32, grid.rows as f32) * self.tile
    }

    /// The cell of the solid tile under a point, if there is one.
    pub fn solid_at(&self, point: Vec2) -> Option<usize> {
        if self.is_empty() || !point.cmpge(Vec2::ZERO).all() || !point.cmplt(self.size()).all() {
            return None;
        }
        Some(self.grid().cell_at(point)).filter(|&cell| self.tiles.is_solid[cell])
    }

    /// Visits each edge between a solid tile and a free one that is within `reach` of the segment from `a`
    /// to `b`, and a few more. Each comes with a number of its own.
    pub(super) fn visit_edges(&self, [a, b]: [Vec2; 2], reach: f32, mut each: impl FnMut(Capsule, usize)) {
        let grid = self.grid();
        for row in self.span(a.y.min(b.y) - reach, a.y.max(b.y) + reach, grid.rows) {
            // A long slanting segment is near only a few tiles of each row.
            let top = row as f32 * self.tile;
            let band =
                Region { min: vec2(f32::MIN, top - reach), max: vec2(f32::MAX, top + self.tile + reach) };
            let Some([from, to]) = band.part_of_segment(a, b) else { continue };
            for column in self.span(from.x.min(to.x) - reach, from.x.max(to.x) + reach, grid.columns) {
                if self.tiles.is_solid[grid.cell(column, row)] {
                    self.visit_edges_of(grid, column, row, &mut each);
                }
            }
        }
    }

    /// The rows or columns between two coordinates, of `count`.
    fn span(&self, from: f32, to: f32, count: usize) -> Range<usize> {
        // The casts turn a negative number into 0.
        (from / self.tile) as usize..((to / self.tile + 1.0) as usize).min(count)
    }

    fn visit_edges_of(
        &self,
        grid: CellGrid,
        column: usize,
        row: usize,
        each: &mut impl FnMut(Capsule, usize),
    ) {
        let cell = grid.cell(column, row);
        let is_solid = &self.tiles.is_solid;
        let is_covered = [
            row > 0 && is_solid[cell - grid.columns],
            column + 1 < grid.columns && is_solid[cell + 1],
            row + 1 < grid.rows && is_solid[cell + grid.columns],
            column > 0 && is_solid[cell - 1],
        ];
        // Both ends are multiples of the side, so that neighbouring edges meet exactly.
        let corner = |column: usize, row: usize| vec2(column as f32, row as f32) * self.tile;
        let corners = Region { min: corner(column, row), max: corner(column + 1, row + 1) }.corners();
        for side in (0..4).filter(|&side| !is_covered[side]) {
            each(Capsule::edge((corners[side], corners[(side + 1) % 4])), 4 * cell + side);
        }
    }
}
