//! A flow field, worked out: a direction for every point of the world.

use std::collections::BTreeSet;
use std::sync::Arc;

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
use crate::model::pausable::Pausable;

/// A terrain field gets this many spells of work as it is made, which finishes any but a very large one.
const FIRST_SPELLS: usize = 48;

/// All that a field is worked out from, beside its own keys.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub bounds: Bounds,
    pub world_seed: u64,
    pub solids: &'a Arc<Solids>,
    pub target: Vec2,
    /// The radii to find routes for, largest first. A field that [fits bodies](Field::fits_bodies) needs one.
    pub radii: &'a [f32],
    /// What a scripted field's script gave for each cell.
    pub scripted: &'a [Vec2],
}

/// A [`Field`], worked out. Reading one that [is not finished](Self::is_finished) finishes it first.
pub struct Flow {
    pub name: String,
    /// The side of a cell.
    pub cell: f32,
    pub columns: usize,
    pub rows: usize,
    bounds: Bounds,
    pub hills: Vec<Hill>,
    arrows: Pausable<Arrows>,
    /// Those that it has routes for, largest first.
    pub radii: Vec<f32>,
    /// Whether it is only a [`Self::blank`].
    pub is_blank: bool,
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

impl Arrows {
    fn paint(&mut self, strokes: &[(usize, Vec2)]) {
        for &(cell, direction) in strokes {
            match self {
                Self::ByCell(directions) => directions[cell] = direction,
                Self::BySize(sizes) => {
                    for routes in sizes {
                        let patches = routes.grid.patches_of(cell);
                        routes.directions[patches.clone()].fill(direction);
                        routes.cramped[patches].fill(false);
                    }
                }
            }
        }
    }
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
        let Setting { bounds, world_seed, target, radii, scripted, .. } = setting;
        let seed = Seed(world_seed).named(&field.name).numbered(field.seed);
        let grid = field.grid(bounds.size);
        let CellGrid { columns, rows, .. } = grid;
        let hills = field.build_hills(bounds.size, seed);
        let wind = direction(field.angle);

        let strokes = strokes_of(field, grid);
        let by_cell = |directions| {
            let mut arrows = Arrows::ByCell(directions);
            arrows.paint(&strokes);
            Pausable::finished(arrows)
        };

        let arrows = match field.kind {
            Pattern::Noise => by_cell(eddies(grid, seed, field.scale, field.seamless.then_some(bounds.size))),
            Pattern::Uniform => by_cell(vec![wind; columns * rows]),
            Pattern::Swirl => by_cell(swirl(grid, bounds.size / 2.0, field.seed)),
            Pattern::Hills => by_cell(wind_among_hills(grid, wind, &hills)),
            Pattern::Script => by_cell(scripted.to_vec()),
            Pattern::Terrain => begin_search(field, setting, hills.clone(), strokes.clone()),
        };
        Self {
            name: field.name.clone(),
            cell: field.cell,
            columns,
            rows,
            bounds,
            hills,
            arrows,
            radii: radii.to_vec(),
            is_blank: false,
            painted: strokes.iter().map(|&(cell, _)| cell).collect(),
            goal: if field.kind == Pattern::Terrain { Some(target) } else { None },
        }
    }

    pub fn is_finished(&self) -> bool {
        self.arrows.is_finished()
    }

    /// About a millisecond's work toward that.
    pub fn work_a_spell(&self) {
        self.arrows.work_a_spell();
    }

    #[inline]
    pub fn arrows(&self) -> &Arrows {
        self.arrows.get()
    }

    /// The same ground with no arrows, to show until this is finished.
    pub fn blank(&self) -> Self {
        Self {
            name: self.name.clone(),
            hills: self.hills.clone(),
            arrows: Pausable::finished(Arrows::ByCell(vec![Vec2::ZERO; self.columns * self.rows])),
            radii: Vec::new(),
            is_blank: true,
            painted: BTreeSet::new(),
            ..*self
        }
    }

    /// Vehicles, scripts and the picture all read the field through this.
    #[inline]
    pub fn read(&self, point: Vec2, radius: f32, solids: &Solids) -> Reading {
        match self.arrows() {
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
        match self.arrows() {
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
        !self.radii.is_empty() && solids.sweep_circle(goal, target - goal, 0.0).is_some()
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

/// The cells that were painted, each with its direction. The brush is one cell wide, and so touches up to four.
fn strokes_of(field: &Field, grid: CellGrid) -> Vec<(usize, Vec2)> {
    let mut strokes = Vec::new();
    for &[x, y, dx, dy] in &field.painted {
        for corner in Region::around(vec2(x, y), field.cell / 2.0).corners() {
            strokes.push((grid.cell_at(corner), unit(vec2(dx, dy))));
        }
    }
    strokes
}

/// The search has its own copy of all that it reads, so its arrows are the same whenever it is finished.
fn begin_search(
    field: &Field,
    setting: Setting,
    hills: Vec<Hill>,
    strokes: Vec<(usize, Vec2)>,
) -> Pausable<Arrows> {
    let Setting { bounds, target, .. } = setting;
    let cells = field.grid(bounds.size);
    let is_textbook = field.textbook;
    let solids = Arc::clone(setting.solids);
    let radii = setting.radii.to_vec();
    let search = Pausable::new(async move {
        let mut arrows = if is_textbook {
            Arrows::ByCell(
                textbook_terrain::directions_to(cells.cell_at(target), cells, &hills, &solids).await,
            )
        } else {
            let ground = Ground { cells, bounds, hills: &hills, solids: &solids };
            let mut sizes = Vec::with_capacity(radii.len());
            for radius in radii {
                sizes.push(Routes::new(ground, radius, target).await);
            }
            Arrows::BySize(sizes)
        };
        arrows.paint(&strokes);
        arrows
    });
    for _ in 0..FIRST_SPELLS {
        search.work_a_spell();
    }
    search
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
        flow_of(&Field { cell: 20.0, ..Field::default() }, size, seed)
    }

    fn flow_of(field: &Field, size: Vec2, seed: u64) -> Flow {
        let bounds = Bounds { size, ..Bounds::default() };
        let setting = Setting {
            bounds,
            world_seed: seed,
            solids: &Arc::default(),
            target: Vec2::ZERO,
            radii: &[],
            scripted: &[],
        };
        Flow::new(field, setting)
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
    fn seamless_noise_points_the_same_way_on_both_sides_of_an_edge() {
        let agreement_across_the_edges = |seamless: bool| {
            let mut cosines = Vec::new();
            for seed in 0..20 {
                let flow =
                    flow_of(&Field { cell: 5.0, seamless, ..Field::default() }, vec2(900.0, 600.0), seed);
                let at = |point: Vec2| flow.read(point, 10.0, &Solids::default()).direction;
                for along in (1..600).step_by(50).map(|along| along as f32) {
                    cosines.push(at(vec2(1.0, along)).dot(at(vec2(899.0, along))));
                    cosines.push(at(vec2(along, 1.0)).dot(at(vec2(along, 599.0))));
                }
            }
            cosines.iter().sum::<f32>() / cosines.len() as f32
        };
        // Cells a hundredth of an eddy apart point nearly one way. Unrelated ones average to 0.
        assert!(agreement_across_the_edges(true) > 0.95);
        assert!(agreement_across_the_edges(false).abs() < 0.3);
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
