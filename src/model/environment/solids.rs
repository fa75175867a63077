//! Obstacles, walls and tiles: sweeping a body against them, and moving one without crossing them.

use std::sync::Arc;

use glam::Vec2;

use super::bounds::Bounds;
use super::box_tree::{BoxTree, Boxed, boxed};
use super::capsule::{Capsule, Surface};
use super::obstacle::Obstacle;
use super::segment_tree::{SegmentTree, WORTH_A_TREE};
use super::tile_map::TileMap;
use super::wall::Wall;
use crate::math::rect::Region;
use crate::math::vector::{direction, segments};
use crate::model::body::Body;
use crate::params::Unit;

/// Solids this many pixels from a wrapping edge are felt from its other side too.
pub const ACROSS_THE_SEAM: f32 = 300.0;
/// In pixels. A body stops this short of a surface, so that rounding cannot put it through.
const SKIN: f32 = 0.01;
/// A body that meets more surfaces than this in one move is wedged, and goes no further.
const MAX_SLIDES: usize = 4;
/// A slide leans outward by this fraction of its length, or rounding would turn it back into a hit.
const SLIDE_LEAN: f32 = 1e-5;
/// A buried body looks for a free spot on rings of this many spots, each ring this much wider than
/// the last, until they are wider than any world.
const SPOTS_A_RING: usize = 16;
const RING_GROWTH: f32 = 1.3;
const WIDEST_RING: f32 = 3e5;
/// Above the index of any obstacle or wall.
const FIRST_TILE: usize = 1 << 24;

/// Where a sweep first touches something.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// How much of the motion was free, from 0 to 1.
    pub fraction: f32,
    /// Points out of the surface.
    pub normal: Vec2,
}

/// All the solids of a scene, in trees of boxes so that a search meets only those nearby.
#[derive(Default)]
pub struct Solids {
    /// The surfaces of obstacles and walls.
    capsules: BoxTree<Listed>,
    /// The obstacles again, whole, to tell inside from outside.
    obstacles: BoxTree<Whole>,
    /// The walls again, whole, to find their ends.
    walls: BoxTree<Wall>,
    pub map: TileMap,
    /// Whether the earlier of two that are as near wins, and a body that exactly touches one may leave it.
    breaks_ties: bool,
    unit: Unit,
}

#[derive(Clone, Copy)]
struct Listed {
    capsule: Capsule,
    /// Obstacles come before walls, each in the scene's order, and a solid before its copies.
    index: usize,
}

struct Whole {
    obstacle: Obstacle,
    /// Only for a polygon of many corners.
    edges: Option<Arc<SegmentTree>>,
}

impl Whole {
    fn contains(&self, point: Vec2) -> bool {
        match &self.edges {
            Some(edges) => edges.encloses(point - self.obstacle.position, &self.obstacle.points),
            None => self.obstacle.contains(point),
        }
    }
}

impl Solids {
    pub fn new(obstacles: &[Obstacle], walls: &[Wall], bounds: Bounds) -> Self {
        let walls: &[Wall] = &walls.iter().flat_map(Wall::pieces).collect::<Vec<_>>();
        let mut boxed_capsules = Vec::new();
        for capsule in capsules_of(obstacles, walls) {
            let shifted = |shift, index| Listed { capsule: capsule.shifted(shift), index };
            add_copies(&mut boxed_capsules, capsule.region(), bounds, shifted);
        }
        let mut boxed_obstacles = Vec::new();
        for obstacle in obstacles {
            let (centre, radius) = obstacle.extent();
            let has_many_corners = obstacle.points.len() >= WORTH_A_TREE;
            let edges =
                has_many_corners.then(|| Arc::new(SegmentTree::new(segments(&obstacle.points, true), 0.0)));
            let shifted = |shift, _| Whole {
                obstacle: Obstacle { position: obstacle.position + shift, ..obstacle.clone() },
                edges: edges.clone(),
            };
            add_copies(&mut boxed_obstacles, Region::around(centre, radius), bounds, shifted);
        }
        Self {
            capsules: BoxTree::new(boxed_capsules),
            obstacles: BoxTree::new(boxed_obstacles),
            walls: tree_of_walls(walls),
            map: TileMap::default(),
            breaks_ties: bounds.break_ties,
            unit: bounds.unit,
        }
    }

    pub fn with_map(self, map: &TileMap) -> Self {
        Self { map: map.clone(), ..self }
    }

    /// Visits the edges of tiles within `reach` of a segment. They come after all other solids.
    fn visit_tiles(&self, ends: [Vec2; 2], reach: f32, mut each: impl FnMut(&Listed)) {
        if !self.map.is_empty() {
            self.map.visit_edges(ends, reach, |capsule, number| {
                each(&Listed { capsule, index: FIRST_TILE + number })
            });
        }
    }

    /// Whether a capsule at some distance is nearer than the best so far.
    #[inline]
    fn beats(&self, (distance, listed): (f64, &Listed), best: Option<(f64, Listed)>) -> bool {
        let Some((best_distance, best)) = best else { return true };
        let wins_tie = self.breaks_ties && listed.index < best.index;
        distance < best_distance || (distance == best_distance && wins_tie)
    }

    fn skin(&self) -> f32 {
        self.unit.of_pixels(SKIN)
    }

    pub fn is_empty(&self) -> bool {
        self.capsules.is_empty() && self.map.is_empty()
    }

    /// Moves a circle through `motion`, and reports the first thing in its path.
    pub fn sweep_circle(&self, from: Vec2, motion: Vec2, radius: f32) -> Option<Hit> {
        let swept = Region::between(from, from + motion).grown(radius + self.skin());
        let ends = [from, from + motion];
        let from = from.as_dvec2();
        let motion = motion.as_dvec2();
        let mut first = None;
        let mut offer = |listed: &Listed| {
            if let Some(fraction) = listed.capsule.first_touch(from, motion, radius)
                && !(self.breaks_ties && fraction.is_sign_negative())
                && self.beats((fraction, listed), first)
            {
                first = Some((fraction, *listed));
            }
        };
        self.capsules.visit(swept, &mut offer);
        self.visit_tiles(ends, radius + self.skin(), offer);
        let (fraction, Listed { capsule, .. }) = first?;
        let outward = capsule.offset_from_axis(from + motion * fraction);
        Some(Hit { fraction: fraction as f32, normal: outward.normalize_or_zero().as_vec2() })
    }

    /// The nearest surface, if there is one within `range`.
    pub fn nearest(&self, point: Vec2, range: f32) -> Option<Surface> {
        if !self.map.is_empty() {
            // Tiles are tried one by one, so a wide search begins with narrower ones.
            let mut narrower = 2.0 * self.map.tile;
            while narrower < range.min(WIDEST_RING) {
                if let Some(surface) = self.nearest_within(point, narrower) {
                    return Some(surface);
                }
                narrower *= 4.0;
            }
        }
        self.nearest_within(point, range)
    }

    fn nearest_within(&self, point: Vec2, range: f32) -> Option<Surface> {
        let mut nearest = None;
        let mut best = None;
        let mut offer = |listed: &Listed| {
            let surface = listed.capsule.surface_near(point);
            let distance = f64::from(surface.distance);
            if surface.distance < range && self.beats((distance, listed), best) {
                best = Some((distance, *listed));
                nearest = Some(surface);
            }
        };
        self.capsules.visit(Region::around(point, range), &mut offer);
        self.visit_tiles([point, point], range, offer);
        nearest
    }

    /// The nearest point of each rock, side and edge of a tile within `range`, nearest first.
    pub fn surfaces_near(&self, point: Vec2, range: f32) -> Vec<Surface> {
        let mut found = Vec::new();
        let mut offer = |listed: &Listed| {
            let surface = listed.capsule.surface_near(point);
            if surface.distance < range {
                found.push((surface, listed.index));
            }
        };
        self.capsules.visit(Region::around(point, range), &mut offer);
        self.visit_tiles([point, point], range, offer);
        found.sort_by(|(a, a_index), (b, b_index)| {
            a.distance.total_cmp(&b.distance).then(a_index.cmp(b_index))
        });
        found.into_iter().map(|(surface, _)| surface).collect()
    }

    /// Visits every obstacle within `range`, and perhaps a few more.
    pub fn obstacles_near(&self, point: Vec2, range: f32, mut each: impl FnMut(&Obstacle)) {
        self.obstacles.visit(Region::around(point, range), |whole| each(&whole.obstacle));
    }

    /// Visits every wall within `range`, and perhaps a few more; but none across a wrapping edge.
    pub fn walls_near(&self, point: Vec2, range: f32, each: impl FnMut(&Wall)) {
        self.walls.visit(Region::around(point, range), each);
    }

    /// Whether the point is inside an obstacle or a solid tile.
    pub fn buries(&self, point: Vec2) -> bool {
        let mut inside = self.map.solid_at(point).is_some();
        self.obstacles.visit(Region::around(point, 0.0), |whole| inside |= whole.contains(point));
        inside
    }

    /// Moves a body by `motion`, sliding along whatever it meets and losing its speed into it.
    #[inline]
    pub fn slide(&self, body: &mut Body, mut motion: Vec2, radius: f32) {
        if self.is_empty() {
            body.position += motion;
            return;
        }
        for _ in 0..MAX_SLIDES {
            let Some(hit) = self.sweep_circle(body.position, motion, radius) else {
                body.position += motion;
                return;
            };
            let free_fraction = (hit.fraction - self.skin() / motion.length()).max(0.0);
            body.position += motion * free_fraction;

            // What is left of the motion is turned to run along the surface.
            motion *= 1.0 - hit.fraction;
            motion += hit.normal * (motion.length() * SLIDE_LEAN - motion.dot(hit.normal));
            let inward_speed = body.velocity.dot(hit.normal).min(0.0);
            body.velocity -= hit.normal * inward_speed;
        }
    }

    /// Frees a body that is in a solid without having moved there: it was spawned, dragged or grown.
    pub fn depenetrate(&self, body: &mut Body, radius: f32, bounds: Bounds) {
        if self.is_empty() {
            return;
        }
        if self.buries(body.position)
            && let Some(spot) = self.free_spot_near(body.position, radius, bounds)
        {
            body.position = spot;
        }
        if let Some(surface) = self.nearest(body.position, radius - self.skin()) {
            let overlap = radius - surface.distance;
            self.slide(body, surface.normal * overlap, radius);
        }
    }

    /// Searches on widening rings, since the shortest way out may lead into the next rock.
    fn free_spot_near(&self, point: Vec2, radius: f32, bounds: Bounds) -> Option<Vec2> {
        let degrees_apart = 360.0 / SPOTS_A_RING as f32;
        let mut ring = radius;
        while ring < WIDEST_RING {
            for index in 0..SPOTS_A_RING {
                let offset = direction(index as f32 * degrees_apart) * ring;
                let spot = bounds.confine(point + offset, radius);
                if !self.buries(spot) {
                    return Some(spot);
                }
            }
            ring *= RING_GROWTH;
        }
        None
    }
}

fn tree_of_walls(walls: &[Wall]) -> BoxTree<Wall> {
    let mut boxed_walls = Vec::new();
    for wall in walls {
        let min = wall.points.iter().copied().reduce(Vec2::min);
        let max = wall.points.iter().copied().reduce(Vec2::max);
        if let Some((min, max)) = min.zip(max) {
            boxed_walls.push(boxed(Region { min, max }, wall.clone()));
        }
    }
    BoxTree::new(boxed_walls)
}

fn capsules_of(obstacles: &[Obstacle], walls: &[Wall]) -> Vec<Capsule> {
    let mut capsules = Vec::new();
    for obstacle in obstacles {
        if obstacle.is_round() {
            capsules.push(Capsule::circle(obstacle.position, obstacle.radius));
        } else {
            capsules.extend(segments(&obstacle.corners(), true).map(Capsule::edge));
        }
    }
    for wall in walls {
        capsules.extend(segments(&wall.points, wall.closed).map(Capsule::edge));
    }
    capsules
}

/// Adds a solid in its box, and again beyond each wrapping edge that it is near. `shifted` makes a copy
/// from its shift and its place in the list.
fn add_copies<T>(
    all: &mut Vec<Boxed<T>>,
    region: Region,
    bounds: Bounds,
    shifted: impl Fn(Vec2, usize) -> T,
) {
    let wraps = bounds.period().is_some();
    let felt_from_inside = bounds.region().grown(bounds.unit.of_pixels(ACROSS_THE_SEAM));
    for worlds_across in [0.0, -1.0, 1.0] {
        for worlds_down in [0.0, -1.0, 1.0] {
            let shift = Vec2::new(worlds_across, worlds_down) * bounds.size;
            let moved = Region { min: region.min + shift, max: region.max + shift };
            if shift == Vec2::ZERO || (wraps && moved.overlaps(&felt_from_inside)) {
                all.push(boxed(moved, shifted(shift, all.len())));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_sweep_stops_one_body_radius_short_of_a_rock() {
        let rock = Obstacle { position: vec2(100.0, 0.0), radius: 20.0, ..Obstacle::default() };
        let solids = Solids::new(&[rock], &[], Bounds::default());
        let hit = solids.sweep_circle(Vec2::ZERO, vec2(200.0, 0.0), 10.0).unwrap();
        assert_eq!(hit.fraction, 0.35);
        assert_eq!(hit.normal, -Vec2::X);
    }

    #[test]
    fn of_two_that_are_as_near_the_earlier_wins_however_many_others_there_are() {
        let rock = |x, y| Obstacle { position: vec2(x, y), radius: 20.0, ..Obstacle::default() };
        for others in 0..40 {
            for side in [1.0, -1.0] {
                let mut rocks = vec![rock(100.0, 25.0 * side), rock(100.0, -25.0 * side)];
                rocks.extend((0..others).map(|index| rock(400.0, 50.0 * index as f32 - 900.0)));
                let solids = Solids::new(&rocks, &[], Bounds::default());
                let hit = solids.sweep_circle(Vec2::ZERO, vec2(200.0, 0.0), 10.0).unwrap();
                assert!(hit.normal.y * side < 0.0, "with {others} others");
                assert!(solids.nearest(Vec2::ZERO, 200.0).unwrap().point.y * side > 0.0);
            }
        }
    }

    #[test]
    fn a_body_that_exactly_touches_a_slanted_wall_can_leave_it() {
        // The wall rises 3 in 4, so each of these points is exactly 10 px from it.
        let wall = Wall { points: vec![vec2(962.0, 406.0), vec2(594.0, 682.0)], ..Wall::default() };
        let solids = Solids::new(&[], &[wall], Bounds::default());
        for quarter in 1..360 {
            let touching = vec2(956.0, 398.0) + vec2(-1.0, 0.75) * quarter as f32;
            assert!(solids.sweep_circle(touching, vec2(-3.0, -4.0), 10.0).is_none(), "{touching}");
        }
    }

    #[test]
    fn a_body_keeps_the_part_of_its_motion_that_runs_along_a_wall() {
        let wall = Wall { points: vec![vec2(20.0, -500.0), vec2(20.0, 500.0)], ..Wall::default() };
        let mut body = Body::new(Vec2::ZERO, vec2(60.0, 30.0));
        Solids::new(&[], &[wall], Bounds::default()).slide(&mut body, vec2(60.0, 30.0), 10.0);
        assert!(body.position.distance(vec2(10.0, 30.0)) < 0.05, "{body:?}");
        assert_eq!(body.velocity, vec2(0.0, 30.0));
    }
}
