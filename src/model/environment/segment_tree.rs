//! Boxes round runs of a long line's segments, and round pairs of those boxes, up to one round all.
//! Unlike a tree of any boxes, it gives the segments in the line's own order.

use std::ops::Range;

use glam::Vec2;

use crate::math::rect::Region;
use crate::math::vector::ray_crosses;

/// With fewer segments, trying them all is quicker than searching a tree.
pub const WORTH_A_TREE: usize = 64;
/// Trying this many segments is quicker than splitting them again.
const RUN_LENGTH: usize = 16;
/// Holds nothing, and is infinitely far from everywhere.
const EMPTY: Region = Region { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
const ROOT: usize = 1;

pub struct SegmentTree {
    /// Box `n` holds boxes `2n` and `2n + 1`. The second half of them are round the runs.
    boxes: Vec<Region>,
    segment_count: usize,
}

struct Nearest {
    segment: usize,
    distance: f32,
}

impl SegmentTree {
    /// Each box is `margin` wider than its segments.
    pub fn new(segments: impl Iterator<Item = (Vec2, Vec2)>, margin: f32) -> Self {
        let regions: Vec<Region> = segments.map(|(a, b)| Region::between(a, b).grown(margin)).collect();
        let first_run = regions.len().div_ceil(RUN_LENGTH).next_power_of_two();
        let mut boxes = vec![EMPTY; 2 * first_run];
        for (segment, &region) in regions.iter().enumerate() {
            let run = first_run + segment / RUN_LENGTH;
            boxes[run] = boxes[run].joined(region);
        }
        for node in (ROOT..first_run).rev() {
            boxes[node] = boxes[2 * node].joined(boxes[2 * node + 1]);
        }
        Self { boxes, segment_count: regions.len() }
    }

    /// The segments that a box holds, if it is round one run.
    fn run_in(&self, node: usize) -> Option<Range<usize>> {
        let start = node.checked_sub(self.boxes.len() / 2)? * RUN_LENGTH;
        Some(start..self.segment_count.min(start + RUN_LENGTH))
    }

    /// Visits, in order, the segments of each run whose boxes are all wanted. The two closures share `state`.
    pub fn visit<S>(
        &self,
        state: &mut S,
        is_wanted: &impl Fn(&S, Region) -> bool,
        each: &impl Fn(&mut S, usize),
    ) {
        self.visit_box(ROOT, state, is_wanted, each);
    }

    fn visit_box<S>(
        &self,
        node: usize,
        state: &mut S,
        is_wanted: &impl Fn(&S, Region) -> bool,
        each: &impl Fn(&mut S, usize),
    ) {
        if !is_wanted(state, self.boxes[node]) {
            return;
        }
        if let Some(run) = self.run_in(node) {
            for segment in run {
                each(state, segment);
            }
        } else {
            self.visit_box(2 * node, state, is_wanted, each);
            self.visit_box(2 * node + 1, state, is_wanted, each);
        }
    }

    /// Whether a point is inside the polygon whose edges these are: if so, a ray crosses an odd number.
    pub fn encloses(&self, point: Vec2, corners: &[Vec2]) -> bool {
        let is_level = |_: &bool, region: Region| region.min.y <= point.y && point.y < region.max.y;
        let mut inside = false;
        self.visit(&mut inside, &is_level, &|inside, edge| {
            *inside ^= ray_crosses(point, corners[edge], corners[(edge + 1) % corners.len()]);
        });
        inside
    }

    /// A segment with the least `distance_to` it. None may be nearer than its box.
    pub fn nearest(&self, point: Vec2, distance_to: &impl Fn(usize) -> f32) -> usize {
        let mut best = Nearest { segment: 0, distance: f32::INFINITY };
        self.improve(ROOT, point, distance_to, &mut best);
        best.segment
    }

    fn improve(&self, node: usize, point: Vec2, distance_to: &impl Fn(usize) -> f32, best: &mut Nearest) {
        if let Some(run) = self.run_in(node) {
            for segment in run {
                let distance = distance_to(segment);
                if distance < best.distance {
                    *best = Nearest { segment, distance };
                }
            }
            return;
        }
        let mut halves = [2 * node, 2 * node + 1].map(|half| (self.boxes[half].distance(point), half));
        // The nearer half first, after which the other can often be skipped.
        if halves[1] < halves[0] {
            halves.swap(0, 1);
        }
        for (distance, half) in halves {
            if distance < best.distance {
                self.improve(half, point, distance_to, best);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use glam::vec2;

    use super::*;
    use crate::math::random::Seed;
    use crate::math::vector::{direction, inside_polygon, nearest_on_segment, segments};
    use crate::model::environment::path::{Foot, Path, Spine};

    fn ring(corners: usize) -> Vec<Vec2> {
        (0..corners).map(|corner| direction(corner as f32 * 360.0 / corners as f32) * 400.0).collect()
    }

    #[test]
    fn the_nearest_of_ten_thousand_segments_takes_a_few_hundred_tries() {
        let points = ring(10_000);
        let tree = SegmentTree::new(segments(&points, false), 0.0);
        let tries = Cell::new(0);
        // Outside the middle of segment 1,250, an eighth of the way round.
        let point = direction(45.018) * 410.0;
        let nearest = tree.nearest(point, &|segment| {
            tries.set(tries.get() + 1);
            nearest_on_segment(point, points[segment], points[segment + 1]).distance(point)
        });
        assert_eq!(nearest, 1250);
        assert!(tries.get() < 300, "{tries:?}");
    }

    #[test]
    fn a_polygon_encloses_the_same_points_with_its_tree_as_without() {
        for seed in 0..50 {
            let mut rng = Seed(seed).rng();
            let mut corners = ring(rng.pick(&[64, 100, 513]));
            for corner in &mut corners {
                *corner = (*corner * rng.between(0.5, 1.0)).round();
            }
            let tree = SegmentTree::new(segments(&corners, true), 0.0);
            for _ in 0..200 {
                // On whole pixels, the ray often runs through a corner.
                let point = vec2(rng.between(-400.0, 400.0), rng.between(-400.0, 400.0)).round();
                assert_eq!(tree.encloses(point, &corners), inside_polygon(point, &corners), "seed {seed}");
            }
        }
    }

    #[test]
    fn a_spine_finds_the_same_bits_with_its_tree_as_without() {
        let bits = |foot: Foot| (foot.point, foot.tangent, foot.along);
        for seed in 0..200 {
            let mut rng = Seed(seed).rng();
            let scale = rng.pick(&[0.001, 1.0, 20_000.0]);
            let corners = rng.pick(&[9, 70, 300]);
            let mut points = ring(corners);
            for point in &mut points {
                // On a lattice, a path often runs over itself, and many places are as near.
                let on_lattice = vec2(rng.between(-4.0, 4.0), rng.between(-4.0, 4.0)).round() * 100.0;
                *point = scale * if seed % 2 == 0 { *point } else { on_lattice };
            }
            let switch = [true, false];
            let path =
                Path { points, closed: rng.pick(&switch), smooth: rng.pick(&switch), ..Path::default() };
            let spine = Spine::new(&path);
            for _ in 0..50 {
                let anywhere = vec2(rng.between(-500.0, 500.0), rng.between(-500.0, 500.0)) * scale;
                let corner = rng.pick(&spine.points);
                let point = rng.pick(&[anywhere, anywhere, corner, spine.points[0], Vec2::ZERO]);
                let expected = spine.nearest_between(point, 0.0, spine.length());
                assert_eq!(bits(spine.nearest(point)), bits(expected), "seed {seed}, at {point}");
            }
        }
    }
}
