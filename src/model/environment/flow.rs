//! A flow field, worked out: a direction for every point of the world.

use std::collections::BTreeSet;

use glam::{Vec2, vec2};

use super::bounds::{Bounds, Edges};
use super::cell_grid::CellGrid;
use super::field::{Field, Pattern, eddies, swirl, wind_among_hills};
use super::hill::Hill;
use super::solids::Solids;
use super::terrain::{Ground, Routes};
use super::textbook_terrain;
use crate::math::random::Seed;
use crate::math::rect::Region;
use crate::math::vector::{direction, unit};

/// All that a field is worked out from, beside its own keys.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub bounds: Bounds,
    pub world_seed: u64,
    pub solids: &'a Solids,
    pub target: Vec2,
    /// The radii to find routes for, largest first. A field that [fits bodies](Field::fits_bodies) needs one.
    pub radii: &'a [f32],
    /// What a scripted field's script gave for each cell.
    pub scripted: &'a [Vec2],
}

/// A [`Field`], worked out.
pub struct Flow {
    pub name: String,
    /// The side of a cell.
    pub cell: f32,
    pub columns: usize,
    pub rows: usize,
    bounds: Bounds,
    pub hills: Vec<Hill>,
    pub arrows: Arrows,
    /// The cells whose direction came from a brush.
    pub painted: BTreeSet<usize>,
    /// The point that a terrain field leads to.
    pub goal: Option<Vec2>,
}

pub enum Arrows {
    /// Unit vectors, row by row; zero where there is no way to go.
    ByCell(Vec<Vec2>),
    /// For each size of body, largest first.
    BySize(Vec<Routes>),
}

/// What a field tells a body at some point.
pub struct Reading {
    /// A unit vector, or zero where there is no way to go.
    pub direction: Vec2,
    pub source: Source,
}

pub enum Source {
    Cell(usize),
    /// A patch of the routes for the body's size.
    Patch(usize),
    /// Such a patch, with no room for the body. The direction is away from the nearest solid.
    Cramped(usize),
    /// The point is beyond an open edge, and the direction is back.
    Outside,
}

impl Flow {
    pub fn new(field: &Field, setting: Setting) -> Self {
        let Setting { bounds, world_seed, solids, target, radii, scripted } = setting;
        let seed = Seed(world_seed).named(&field.name).numbered(field.seed);
        let grid = field.grid(bounds.size);
        let CellGrid { columns, rows, .. } = grid;
        let hills = field.build_hills(bounds.size, seed);
        let wind = direction(field.angle);

        let arrows = match field.kind {
            Pattern::Noise => Arrows::ByCell(eddies(grid, seed, field.scale)),
            Pattern::Uniform => Arrows::ByCell(vec![wind; columns * rows]),
            Pattern::Swirl => Arrows::ByCell(swirl(grid, bounds.size / 2.0, field.seed)),
            Pattern::Hills => Arrows::ByCell(wind_among_hills(grid, wind, &hills)),
            Pattern::Script => Arrows::ByCell(scripted.to_vec()),
            Pattern::Terrain if field.textbook => {
                Arrows::ByCell(textbook_terrain::directions_to(grid.cell_at(target), grid, &hills, solids))
            }
            Pattern::Terrain => {
                let ground = Ground { cells: grid, bounds, hills: &hills, solids };
                Arrows::BySize(radii.iter().map(|&radius| Routes::new(ground, radius, target)).collect())
            }
        };
        let mut flow = Self {
            name: field.name.clone(),
            cell: field.cell,
            columns,
            rows,
            bounds,
            hills,
            arrows,
            painted: BTreeSet::new(),
            goal: if field.kind == Pattern::Terrain { Some(target) } else { None },
        };
        for &[x, y, dx, dy] in &field.painted {
            flow.paint(vec2(x, y), vec2(dx, dy));
        }
        flow
    }

    /// The brush is one cell wide, and so touches up to four.
    fn paint(&mut self, at: Vec2, stroke: Vec2) {
        for corner in Region::around(at, self.cell / 2.0).corners() {
            let cell = self.cell_at(corner);
            match &mut self.arrows {
                Arrows::ByCell(directions) => directions[cell] = unit(stroke),
                Arrows::BySize(sizes) => {
                    for routes in sizes {
                        let patches = routes.grid.patches_of(cell);
                        routes.directions[patches.clone()].fill(unit(stroke));
                        routes.cramped[patches].fill(false);
                    }
                }
            }
            self.painted.insert(cell);
        }
    }

    /// Vehicles, scripts and the picture all read the field through this.
    #[inline]
    pub fn read(&self, point: Vec2, radius: f32, solids: &Solids) -> Reading {
        match &self.arrows {
            Arrows::ByCell(directions) => {
                let cell = self.cell_at(point);
                Reading { direction: directions[cell], source: Source::Cell(cell) }
            }
            Arrows::BySize(sizes) => self.read_routes(routes_for(radius, sizes), point, solids),
        }
    }

    fn read_routes(&self, routes: &Routes, point: Vec2, solids: &Solids) -> Reading {
        if self.bounds.edges == Edges::Open && !self.bounds.region().contains(point) {
            let way_back = point.clamp(Vec2::ZERO, self.bounds.size) - point;
            return Reading { direction: unit(way_back), source: Source::Outside };
        }
        let point = self.bounds.confine(point, routes.radius);
        let patch = routes.grid.patch_at(point);
        if routes.cramped[patch] {
            Reading { direction: routes.way_out(point, solids), source: Source::Cramped(patch) }
        } else {
            Reading { direction: routes.directions[patch], source: Source::Patch(patch) }
        }
    }

    /// The routes that a body reads, if the field is one that fits bodies.
    pub fn routes(&self, radius: f32) -> Option<&Routes> {
        match &self.arrows {
            Arrows::ByCell(_) => None,
            Arrows::BySize(sizes) => Some(routes_for(radius, sizes)),
        }
    }

    /// The square that a body of this radius took its reading from.
    pub fn square_read(&self, reading: &Reading, radius: f32) -> Option<Region> {
        match reading.source {
            Source::Cell(cell) => Some(self.square(cell)),
            Source::Patch(patch) | Source::Cramped(patch) => Some(self.routes(radius)?.grid.square(patch)),
            Source::Outside => None,
        }
    }

    /// Whether a terrain field no longer leads to the target: that has left its cell, or crossed a wall in it.
    pub fn has_lost(&self, target: Vec2, solids: &Solids) -> bool {
        let Some(goal) = self.goal else { return false };
        if self.cell_at(goal) != self.cell_at(target) {
            return true;
        }
        match self.arrows {
            Arrows::ByCell(_) => false,
            Arrows::BySize(_) => solids.sweep_circle(goal, target - goal, 0.0).is_some(),
        }
    }

    /// The radii that it has routes for, largest first.
    pub fn radii(&self) -> Vec<f32> {
        match &self.arrows {
            Arrows::ByCell(_) => Vec::new(),
            Arrows::BySize(sizes) => sizes.iter().map(|routes| routes.radius).collect(),
        }
    }

    pub fn grid(&self) -> CellGrid {
        CellGrid { cell_size: self.cell, columns: self.columns, rows: self.rows }
    }

    /// The cell under a point. Beyond the border, the nearest cell.
    pub fn cell_at(&self, point: Vec2) -> usize {
        self.grid().cell_at(point)
    }

    pub fn square(&self, cell: usize) -> Region {
        self.grid().square(cell)
    }
}

/// The narrowest routes that a body fits, or else the widest there are.
#[inline]
fn routes_for(radius: f32, sizes: &[Routes]) -> &Routes {
    match sizes.iter().rfind(|routes| routes.radius >= radius) {
        Some(routes) => routes,
        None => &sizes[0],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flow(size: Vec2, seed: u64) -> Flow {
        let bounds = Bounds { size, ..Bounds::default() };
        let setting = Setting {
            bounds,
            world_seed: seed,
            solids: &Solids::default(),
            target: Vec2::ZERO,
            radii: &[],
            scripted: &[],
        };
        Flow::new(&Field { cell: 20.0, ..Field::default() }, setting)
    }

    fn directions(flow: &Flow) -> Vec<Vec2> {
        let read = |cell| flow.read(flow.square(cell).centre(), 10.0, &Solids::default()).direction;
        flow.grid().cells().map(read).collect()
    }

    #[test]
    fn noise_has_no_favourite_direction() {
        let arrows: Vec<Vec2> =
            (0..100).flat_map(|seed| directions(&flow(vec2(800.0, 600.0), seed))).collect();
        assert!(arrows.iter().all(|arrow| arrow.is_normalized()));
        assert!((arrows.iter().sum::<Vec2>() / arrows.len() as f32).length() < 0.1);
    }

    #[test]
    fn every_finite_position_reads_a_cell() {
        for (width, last_column) in [(800.0, 39), (810.0, 40)] {
            let flow = flow(vec2(width, 600.0), 1);
            assert_eq!(flow.cell_at(vec2(width, 0.0)), last_column);
            assert_eq!(flow.cell_at(vec2(-1.0, f32::MIN)), 0);
            assert_eq!(flow.cell_at(Vec2::MAX), (last_column + 1) * 30 - 1);
        }
    }
}
