//! The grid that a route is planned on, for a body of one size.
//!
//! Nothing is worked out beforehand. A step between two cells is tried by sliding the body from centre to
//! centre, so no route goes through a thin wall, a crack or the corner of a tile.

use glam::Vec2;

use super::bounds::Bounds;
use super::cell_grid::CellGrid;
use super::lookup::Environment;
use super::solids::Solids;

/// In a vast world the cells are made larger, to keep to about this many.
const MAX_CELLS: f32 = 4_200_000.0;
/// A cell to start from or end on is sought this many cells and this many body radii round a point.
const NEARBY_CELLS: usize = 2;
const NEARBY_RADII: f32 = 2.0;
/// For a point inside a solid, and at the most, this many cells.
const FURTHEST_CELLS: usize = 12;
/// A body that rests against a wall is taken for this share of its size, so that it is seen to be free.
pub const SNUG: f32 = 0.95;

#[derive(Clone, Copy)]
pub struct WalkGrid<'a> {
    pub cells: CellGrid,
    pub radius: f32,
    bounds: Bounds,
    solids: &'a Solids,
}

impl<'a> WalkGrid<'a> {
    /// With a `cell_size` of 0, the cells are the map's tiles, or else a radius wide.
    pub fn new(environment: &'a Environment, radius: f32, cell_size: f32) -> Self {
        let Environment { bounds, solids, .. } = environment;
        let fits_a_tile = !solids.map.is_empty() && radius < solids.map.tile / 2.0;
        let usual = if fits_a_tile { solids.map.tile } else { radius };
        let finest = (bounds.size.x * bounds.size.y / MAX_CELLS).sqrt();
        let cell_size = if cell_size > 0.0 { cell_size } else { usual }.max(finest);
        let [columns, rows] =
            (bounds.size / cell_size).ceil().to_array().map(|count| (count as usize).max(1));
        Self { cells: CellGrid { cell_size, columns, rows }, radius, bounds: *bounds, solids }
    }

    /// The body must have room at `from`.
    pub fn can_step(&self, from: usize, to: usize) -> bool {
        let end = self.cells.centre(to);
        self.is_in_the_world(end) && self.is_clear(self.cells.centre(from), end, self.radius)
    }

    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        self.solids.sweep_circle(from, to - from, radius).is_none()
    }

    fn is_in_the_world(&self, point: Vec2) -> bool {
        self.bounds.confine(point, self.radius) == point
    }

    fn has_room(&self, point: Vec2) -> bool {
        self.is_in_the_world(point)
            && !self.solids.buries(point)
            && self.solids.nearest(point, self.radius).is_none()
    }

    /// The nearest cell that the body can go straight to from where it is.
    pub fn way_in(&self, position: Vec2) -> Option<usize> {
        self.nearest_cell(position, self.nearby(), |centre| {
            self.is_clear(position, centre, SNUG * self.radius)
        })
    }

    /// The nearest cell on a goal's own side of any wall; or for one inside a solid, the nearest outside.
    pub fn way_out(&self, goal: Vec2) -> Option<usize> {
        if self.solids.buries(goal) {
            self.nearest_cell(goal, FURTHEST_CELLS, |_| true)
        } else {
            self.nearest_cell(goal, self.nearby(), |centre| self.is_clear(goal, centre, 0.0))
        }
    }

    fn nearby(&self) -> usize {
        (NEARBY_CELLS + (NEARBY_RADII * self.radius / self.cells.cell_size) as usize).min(FURTHEST_CELLS)
    }

    fn nearest_cell(&self, point: Vec2, reach: usize, will_do: impl Fn(Vec2) -> bool) -> Option<usize> {
        let distance = |cell: usize| self.cells.centre(cell).distance(point);
        let mut cells: Vec<usize> = self.cells.block_round(self.cells.cell_at(point), reach).collect();
        cells.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        cells
            .into_iter()
            .find(|&cell| self.has_room(self.cells.centre(cell)) && will_do(self.cells.centre(cell)))
    }
}
