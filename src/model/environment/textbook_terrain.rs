//! A terrain field as textbooks make it: a search from centre to centre of the cells.
//!
//! It plans for a point, and so leads through cracks. A cell has one arrow, even if a wall runs through it.

use glam::Vec2;

use super::cell_grid::CellGrid;
use super::dijkstra::{self, Step};
use super::hill::{self, Hill};
use super::solids::Solids;
use crate::math::vector::unit;
use crate::model::pausable::pause_now_and_then;

/// Cells beside a solid cost extra, which keeps routes clear of corners.
const WALLSIDE_COST: f32 = 3.0;
/// A centre this near a solid, in cells, lies right on it.
const ON_A_WALL: f32 = 0.02;
/// The radius, in cells, of the circle that must be able to pass from one centre to the next.
const PROBE_RADIUS: f32 = 0.01;
/// From a cell that the search never reached, any step to one that it did saves this much.
const MAX_SAVING: f32 = 1e9;
/// Slopes are blended if the cosine of their angle to the steepest is above this: within 60°.
const BLEND_COSINE: f32 = 0.5;

/// For each cell, the direction that leads most cheaply to `goal`.
pub async fn directions_to(goal: usize, grid: CellGrid, hills: &[Hill], solids: &Solids) -> Vec<Vec2> {
    let terrain = Terrain::new(grid, hills, solids).await;
    let costs = dijkstra::costs_to(&[goal], grid.cells().len(), |cell, steps| {
        for to in terrain.steps_from(cell) {
            steps.push(Step { to, cost: terrain.step_cost(cell, to) });
        }
    })
    .await;
    let mut directions = Vec::with_capacity(costs.len());
    for cell in grid.cells() {
        pause_now_and_then(cell).await;
        directions.push(terrain.downhill(cell, &costs));
    }
    directions
}

struct Terrain<'a> {
    grid: CellGrid,
    solids: &'a Solids,
    /// For each cell: how far its centre is from a solid, if one is within a cell of it.
    clearance: Vec<Option<f32>>,
    /// For each cell: what a pixel of travel costs there.
    effort: Vec<f32>,
}

impl<'a> Terrain<'a> {
    async fn new(grid: CellGrid, hills: &[Hill], solids: &'a Solids) -> Self {
        let mut clearance = Vec::with_capacity(grid.cells().len());
        let mut effort = Vec::with_capacity(grid.cells().len());
        for cell in grid.cells() {
            pause_now_and_then(cell).await;
            let centre = grid.centre(cell);
            let surface = solids.nearest(centre, grid.cell_size);
            let wallside_cost = if surface.is_some() { WALLSIDE_COST } else { 0.0 };
            clearance.push(surface.map(|surface| surface.distance));
            effort.push(hill::effort_at(centre, hills) + wallside_cost);
        }
        Self { grid, solids, clearance, effort }
    }

    fn is_passable(&self, from: usize, to: usize) -> bool {
        if self.clearance[from].is_none() && self.clearance[to].is_none() {
            return true;
        }
        // A cell whose centre lies right on a wall must be no way through it.
        if self.clearance[to].is_some_and(|distance| distance < self.grid.cell_size * ON_A_WALL) {
            return false;
        }
        let start = self.grid.centre(from);
        let step = self.grid.centre(to) - start;
        self.solids.sweep_circle(start, step, self.grid.cell_size * PROBE_RADIUS).is_none()
    }

    /// The cells that can be reached from this one in one step.
    fn steps_from(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.grid.adjacent(cell).filter(move |&next| self.is_passable(cell, next))
    }

    /// The distance, times the mean of the two cells' efforts.
    fn step_cost(&self, from: usize, to: usize) -> f32 {
        let distance = self.grid.centre(from).distance(self.grid.centre(to));
        distance * (self.effort[from] + self.effort[to]) / 2.0
    }

    /// The direction in which the cost falls, or zero where it falls nowhere.
    fn downhill(&self, cell: usize, costs: &[f32]) -> Vec2 {
        let here = if costs[cell].is_finite() { costs[cell] } else { f32::MAX };
        let mut slopes = Vec::new();
        for next in self.steps_from(cell) {
            if costs[next] < here {
                let step = self.grid.centre(next) - self.grid.centre(cell);
                let saving = (here - costs[next]).min(MAX_SAVING);
                slopes.push(unit(step) * (saving / step.length()));
            }
        }
        let Some(&steepest) = slopes.iter().max_by(|a, b| a.length().total_cmp(&b.length())) else {
            return Vec2::ZERO;
        };
        // Blending gives more than eight directions; only with near ones, or a ridge would cancel out.
        let mut blend = Vec2::ZERO;
        for slope in slopes {
            if unit(slope).dot(unit(steepest)) > BLEND_COSINE {
                blend += slope;
            }
        }
        unit(blend)
    }
}
