//! A strategy game's flow field: one search outward from the goal serves every unit of a size at once.
//!
//! One arrow cannot serve both sides of a wall, and a row of coarse cells can miss a door. So a cell
//! in which a body could touch a solid is split into patches much smaller than the body. The search
//! steps between patches that have room for the body, and therefore never through a wall or a crack.
//!
//! A patch without room has no arrow, since a crack may run through it with a vehicle wedged in each
//! side. Whoever is there is sent straight away from the nearest solid.

use glam::Vec2;

use super::bounds::{Bounds, Edges};
use super::cell_grid::CellGrid;
use super::dijkstra::{self, Step};
use super::hill::{self, Hill};
use super::patch_grid::PatchGrid;
use super::solids::Solids;
use crate::math::rect::Region;
use crate::math::vector::unit;
use crate::model::pausable::pause_now_and_then;

/// A patch is at most this many body radii wide. An opening of 1⅓ bodies is then always found.
const PATCH_RADII: f32 = 0.5;
/// For the tiniest bodies, finer patches than this, in pixels, would cost more time than they are worth.
const FINEST_PATCH: f32 = 2.0;
/// Where there would be more small patches than this, they are made coarser, and need wider openings.
const MAX_SMALL_PATCHES: usize = 400_000;
/// Right beside a solid, travel costs this much extra, which keeps routes clear of corners.
const WALLSIDE_COST: f32 = 3.0;
/// The extra cost fades out over this many body radii.
const WALLSIDE_RADII: f32 = 3.0;
/// Steps are blended if the cosine of their angle to the best is above this: within 60°.
const BLEND_COSINE: f32 = 0.5;
/// A patch's corners are this many sides from its middle.
const HALF_DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// What a search is made over.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub cells: CellGrid,
    pub bounds: Bounds,
    pub hills: &'a [Hill],
    pub solids: &'a Solids,
}

/// The ways to a target, for bodies of one size.
pub struct Routes {
    pub radius: f32,
    pub grid: PatchGrid,
    /// For each patch: a unit vector, or zero at the goal and where no way leads there.
    pub directions: Vec<Vec2>,
    /// For each patch: whether it lacks room for the body.
    pub cramped: Vec<bool>,
    /// How many patches the search reached.
    pub searched: usize,
}

impl Routes {
    pub async fn new(ground: Ground<'_>, radius: f32, target: Vec2) -> Self {
        let terrain = Terrain::new(ground, radius).await;
        let count = terrain.grid.count();
        let goals = terrain.goals(ground.bounds.confine(target, 0.0));
        let costs = dijkstra::costs_to(&goals, count, |patch, steps| {
            terrain.visit_steps(patch, |step, _| steps.push(step));
        })
        .await;

        let mut directions = Vec::with_capacity(count);
        let mut ways_down = Vec::new();
        for patch in 0..count {
            pause_now_and_then(patch).await;
            directions.push(terrain.downhill(patch, &costs, &mut ways_down));
        }
        let cramped = terrain.spots.iter().map(Option::is_none).collect();
        let searched = costs.iter().filter(|cost| cost.is_finite()).count();
        Self { radius, grid: terrain.grid, directions, cramped, searched }
    }

    /// The direction away from whatever leaves a point in a cramped patch short of room.
    pub fn way_out(&self, point: Vec2, solids: &Solids) -> Vec2 {
        let range = self.radius + 2.0 * self.grid.small_side();
        match solids.nearest(point, range) {
            Some(surface) => surface.normal,
            None => Vec2::ZERO,
        }
    }
}

/// Where a body stands in a patch.
#[derive(Clone, Copy)]
struct Spot {
    position: Vec2,
    /// What a pixel of travel costs there.
    effort: f32,
}

/// A step that leads nearer to the goal.
struct WayDown {
    direction: Vec2,
    /// The share of the step's cost that it takes off the rest of the way: 1 on the cheapest route.
    gain: f32,
}

struct Terrain<'a> {
    solids: &'a Solids,
    radius: f32,
    grid: PatchGrid,
    /// One for each patch that has room for the body.
    spots: Vec<Option<Spot>>,
}

impl<'a> Terrain<'a> {
    async fn new(ground: Ground<'a>, radius: f32) -> Self {
        let grid = split_near_solids(ground, radius).await;
        // With this much room at two neighbouring spots, the body also fits at every point between them.
        let room_needed = Vec2::new(radius, grid.small_side() * HALF_DIAGONAL).length();
        let wallside = WALLSIDE_RADII * radius;

        let spot_at = |position: Vec2| {
            let mut effort = hill::effort_at(position, ground.hills);
            if let Some(surface) = ground.solids.nearest(position, room_needed + wallside) {
                let spare_room = surface.distance - room_needed;
                if spare_room < 0.0 {
                    return None;
                }
                effort += WALLSIDE_COST * (1.0 - spare_room / wallside);
            }
            Some(Spot { position, effort })
        };
        let mut spots = vec![None; grid.count()];
        for cell in ground.cells.cells() {
            for patch in grid.patches_of(cell) {
                pause_now_and_then(patch).await;
                spots[patch] = grid.middle(patch).and_then(spot_at);
            }
        }
        Self { solids: ground.solids, radius, grid, spots }
    }

    /// Where the search begins: the patch nearest to the target, and those of its cell that it is open to.
    fn goals(&self, target: Vec2) -> Vec<usize> {
        let Some((nearest, from)) = self.nearest_to(target) else { return Vec::new() };
        let mut goals = Vec::new();
        for patch in self.grid.patches_of(self.grid.cell_of(nearest)) {
            if let Some(spot) = self.spots[patch]
                && self.solids.sweep_circle(from, spot.position - from, self.radius).is_none()
            {
                goals.push(patch);
            }
        }
        goals
    }

    /// The patch with room that best stands for the target, and its spot.
    fn nearest_to(&self, target: Vec2) -> Option<(usize, Vec2)> {
        let below = self.grid.patch_at(target);
        let is_buried = self.solids.buries(target);
        if !is_buried && let Some(spot) = self.spots[below] {
            return Some((below, spot.position));
        }
        let is_outside = |position: Vec2| !self.solids.buries(position);
        if is_buried {
            return self.nearest_where(target, is_outside);
        }
        // The very nearest may lie beyond a wall.
        let is_in_sight = |position: Vec2| self.solids.sweep_circle(target, position - target, 0.0).is_none();
        self.nearest_where(target, is_in_sight).or_else(|| self.nearest_where(target, is_outside))
    }

    fn nearest_where(&self, target: Vec2, will_do: impl Fn(Vec2) -> bool) -> Option<(usize, Vec2)> {
        let mut nearest = None;
        let mut least_distance = f32::INFINITY;
        // The small patches come last, and one of those is likely to spare the rest their test.
        for (patch, spot) in self.spots.iter().enumerate().rev() {
            let Some(Spot { position, .. }) = *spot else { continue };
            let distance = position.distance(target);
            if distance < least_distance && will_do(position) {
                least_distance = distance;
                nearest = Some((patch, position));
            }
        }
        nearest
    }

    /// Visits each step that a body can take from a patch, with its offset.
    #[inline]
    fn visit_steps(&self, patch: usize, mut each: impl FnMut(Step, Vec2)) {
        let Some(here) = self.spots[patch] else { return };
        self.grid.visit_adjacent(patch, |to, shift| {
            if let Some(there) = self.spots[to] {
                let offset = there.position + shift - here.position;
                each(Step { to, cost: offset.length() * (here.effort + there.effort) / 2.0 }, offset);
            }
        });
    }

    /// The direction in which the cost falls, or zero where it falls nowhere. `ways` is only a buffer.
    fn downhill(&self, patch: usize, costs: &[f32], ways: &mut Vec<WayDown>) -> Vec2 {
        ways.clear();
        self.visit_steps(patch, |step, offset| {
            if costs[step.to] < costs[patch] && step.cost > 0.0 {
                let gain = (costs[patch] - costs[step.to]) / step.cost;
                ways.push(WayDown { direction: unit(offset), gain });
            }
        });
        let Some(best) = ways.iter().max_by(|a, b| a.gain.total_cmp(&b.gain)) else { return Vec2::ZERO };
        // Blending gives more than eight directions; only with near ones, or a ridge would cancel out.
        let mut blend = Vec2::ZERO;
        for way in ways.iter() {
            if way.direction.dot(best.direction) > BLEND_COSINE {
                blend += way.direction * way.gain;
            }
        }
        unit(blend)
    }
}

/// Splits each cell in which a body could touch a solid.
async fn split_near_solids(ground: Ground<'_>, radius: f32) -> PatchGrid {
    let Ground { cells, bounds, solids, .. } = ground;
    // Where the body's centre can be. Beyond an open edge it can too, but there is no field.
    let area = match bounds.edges {
        Edges::Bounce => {
            Region::between(bounds.confine(Vec2::ZERO, radius), bounds.confine(bounds.size, radius))
        }
        Edges::Wrap | Edges::Open => bounds.region(),
    };
    let to_corner = cells.cell_size * HALF_DIAGONAL;
    let mut split_cells = Vec::new();
    for cell in cells.cells() {
        pause_now_and_then(cell).await;
        if let Some(surface) = solids.nearest(area.clip(cells.square(cell)).centre(), to_corner + radius) {
            let is_deep_in_a_rock = surface.distance < -to_corner;
            if !is_deep_in_a_rock {
                split_cells.push(cell);
            }
        }
    }
    let wanted =
        (cells.cell_size / (PATCH_RADII * radius).max(bounds.unit.of_pixels(FINEST_PATCH))).ceil() as usize;
    let affordable = (MAX_SMALL_PATCHES / split_cells.len().max(1)).isqrt();
    PatchGrid::new(cells, split_cells, wanted.min(affordable).max(1), area, bounds.edges == Edges::Wrap)
}
