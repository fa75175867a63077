//! A path is a corridor round a line, its spine. Places on it go by distance from its start.

use glam::Vec2;

use super::segment_tree::{SegmentTree, WORTH_A_TREE};
use crate::math::rect::Region;
use crate::math::vector::{fraction_along, segments, unit};
use crate::params::{DISTANCE, params};

/// Each round doubles the corners, and after this many they no longer show.
const SMOOTHING_ROUNDS: usize = 3;
/// Two places whose distances differ by less than this, in pixels, are equally near.
const TIE: f32 = 1e-3;
/// Rounding can put a foot off its segment by this share of the spine's length and coordinates.
const ROUNDING: f32 = 1e-6;
/// A slide ends after this many searches. From the centre of a round path it could go on for ever.
const MAX_SEARCHES: usize = 256;
/// A search that gets this share of the way through its stretch has been stopped by the end of it.
const WHOLE_STRETCH: f32 = 0.99;

params! {
    /// A corridor to follow.
    pub struct Path {
        /// What behaviours call it.
        name: String = "path".into();
        /// The corners of its spine, in order.
        points: Vec<Vec2> = Vec::new(), "px";
        /// Half the corridor's width.
        radius: f32 = 20.0, "px", slider 2.0..=120.0, valid DISTANCE, called "Path radius";
        /// Whether the last point joins the first.
        closed: bool = false;
        /// Whether the corners are rounded off.
        smooth: bool = false;
    }
}

/// A place on a spine, such as the foot of the perpendicular from a vehicle.
#[derive(Clone, Copy, Debug)]
pub struct Foot {
    pub point: Vec2,
    pub tangent: Vec2,
    /// The distance from the start.
    pub along: f32,
}

/// Which way along a spine.
#[derive(Clone, Copy, PartialEq)]
pub enum Course {
    ToEnd,
    ToStart,
}

impl Course {
    pub fn sign(self) -> f32 {
        match self {
            Self::ToEnd => 1.0,
            Self::ToStart => -1.0,
        }
    }

    pub fn reversed(self) -> Self {
        match self {
            Self::ToEnd => Self::ToStart,
            Self::ToStart => Self::ToEnd,
        }
    }

    /// The distance along the spine at which this course runs out.
    pub fn end_of(self, spine: &Spine) -> f32 {
        match self {
            Self::ToEnd => spine.length(),
            Self::ToStart => 0.0,
        }
    }
}

/// A [`Path`], worked out.
pub struct Spine {
    pub name: String,
    pub radius: f32,
    pub closed: bool,
    /// At least two. A closed spine ends on its first point.
    pub points: Vec<Vec2>,
    /// How far along the spine each point is.
    distances: Vec<f32>,
    tree: SegmentTree,
}

/// The part of a spine between two distances. On a closed spine, `end` may lie in the next lap.
struct Stretch {
    start: f32,
    end: f32,
    /// The length of the whole laps that were taken off to bring `start` onto the spine.
    laps: f32,
}

impl Spine {
    pub fn new(path: &Path) -> Self {
        let mut points = path.points.clone();
        points.dedup();
        let closed = path.closed && points.len() > 2;
        if path.smooth {
            for _ in 0..SMOOTHING_ROUNDS {
                points = cut_corners(&points, closed);
            }
        }
        if closed {
            points.push(points[0]);
        }
        points.dedup();
        // A path that is still being drawn becomes one segment of no length.
        match points[..] {
            [] => points = vec![Vec2::ZERO; 2],
            [only] => points.push(only),
            [_, _, ..] => {}
        }

        let mut travelled = 0.0;
        let mut distances = vec![travelled];
        for (a, b) in segments(&points, false) {
            travelled += a.distance(b);
            distances.push(travelled);
        }
        let largest_coordinate = points.iter().map(|point| point.abs().max_element()).fold(0.0, f32::max);
        let tree = SegmentTree::new(segments(&points, false), ROUNDING * (travelled + largest_coordinate));
        Self { name: path.name.clone(), radius: path.radius, closed, points, distances, tree }
    }

    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    fn segment_count(&self) -> usize {
        self.points.len() - 1
    }

    /// Brings a distance onto the spine: round again if it is closed, to the nearer end if not.
    pub fn onto(&self, along: f32) -> f32 {
        if self.closed && self.length() > 0.0 {
            along.rem_euclid(self.length())
        } else {
            along.clamp(0.0, self.length())
        }
    }

    fn segment_at(&self, along: f32) -> usize {
        let points_passed = self.distances.partition_point(|&distance| distance <= along);
        points_passed.clamp(1, self.segment_count()) - 1
    }

    pub fn at(&self, along: f32) -> Foot {
        let along = self.onto(along);
        let segment = self.segment_at(along);
        let tangent = unit(self.points[segment + 1] - self.points[segment]);
        let point = self.points[segment] + tangent * (along - self.distances[segment]);
        Foot { point, tangent, along }
    }

    /// The same place as [`Self::nearest_between`] the two ends, without trying every segment.
    pub fn nearest(&self, point: Vec2) -> Foot {
        if self.segment_count() < WORTH_A_TREE || self.segment_at(0.0) > 0 {
            return self.nearest_between(point, 0.0, self.length());
        }
        let whole = self.stretch(0.0, self.length());
        let foot_on = |index: usize| self.foot_on(index, point, &whole);
        let nearest = self.tree.nearest(point, &|segment| foot_on(segment).point.distance(point));
        let offer = |best: &mut Foot, index: usize| {
            let foot = foot_on(index);
            if best.point.distance(point) - foot.point.distance(point) > -TIE {
                *best = foot;
            }
        };
        let mut best = self.at(0.0);
        offer(&mut best, nearest);

        // A tie goes to the later place, so one beyond the nearest may still win.
        let may_win =
            |best: &Foot, region: Region| region.distance(point) <= best.point.distance(point) + 2.0 * TIE;
        self.tree.visit(&mut best, &may_win, &|best, segment| {
            if segment > nearest {
                offer(best, segment);
            }
        });
        if self.closed {
            offer(&mut best, self.segment_count());
        }
        best
    }

    /// Where to join the spine from `point`. An open one may pass there more than once: of the legs
    /// that are within `slack` of being the nearest, this is on the one that the course takes first.
    pub fn first_pass(&self, point: Vec2, course: Course, slack: f32) -> Foot {
        let nearest = self.nearest(point);
        if self.closed {
            return nearest;
        }
        let near_enough = nearest.point.distance(point) + slack;
        let whole = self.stretch(0.0, self.length());
        let is_near = |_: &Foot, region: Region| region.distance(point) <= near_enough;
        let mut first = nearest;
        self.tree.visit(&mut first, &is_near, &|first, segment| {
            let foot = self.foot_on(segment, point, &whole);
            let is_earlier = (foot.along - first.along) * course.sign() < 0.0;
            if is_earlier && foot.point.distance(point) <= near_enough {
                *first = foot;
            }
        });
        first
    }

    /// Slides on from `along` for as long as a place within the next `reach` is nearer to `point`.
    /// So it cuts a corner by less than `reach`, and never jumps to a later leg that passes close by.
    pub fn slide(&self, point: Vec2, mut along: f32, course: Course, reach: f32) -> Foot {
        let search = |from: f32| self.nearest_between(point, from, from + course.sign() * reach);
        let mut foot = search(along);
        for _ in 1..MAX_SEARCHES {
            if (foot.along - along).abs() < WHOLE_STRETCH * reach {
                break;
            }
            along = foot.along;
            foot = search(along);
        }
        foot
    }

    /// The nearest place on one stretch, so that a crossing or a hairpin's other leg is not mistaken
    /// for it. On a closed spine the stretch may run over the start, and so may the answer's `along`.
    pub fn nearest_between(&self, point: Vec2, from: f32, to: f32) -> Foot {
        let stretch = self.stretch(from, to);
        let Stretch { start, end, laps } = stretch;
        // At a corner both legs are as near; the one further in the direction of the search wins.
        let gain_needed = if from <= to { -TIE } else { TIE };
        let count = self.segment_count();
        let first = self.segment_at(start);
        // A whole lap comes back to the segment that it began on.
        let last = if self.closed { first + count } else { count - 1 };

        let mut best = Foot { along: start + laps, ..self.at(start) };
        for index in first..last + 1 {
            if self.start_of(index) > end {
                break;
            }
            let foot = self.foot_on(index, point, &stretch);
            let gain = best.point.distance(point) - foot.point.distance(point);
            if gain > gain_needed {
                best = foot;
            }
        }
        best
    }

    /// How far along a segment begins. Their numbers count on into the next lap.
    #[inline]
    fn start_of(&self, index: usize) -> f32 {
        let lap = index / self.segment_count();
        self.distances[index % self.segment_count()] + lap as f32 * self.length()
    }

    /// The nearest place on as much of a segment as is in the stretch.
    #[inline]
    fn foot_on(&self, index: usize, point: Vec2, stretch: &Stretch) -> Foot {
        let segment = index % self.segment_count();
        let segment_start = self.start_of(index);
        let a = self.points[segment];
        let b = self.points[segment + 1];
        let along = segment_start + fraction_along(point, a, b) * a.distance(b);
        let along = along.max(stretch.start).min(stretch.end);
        let tangent = unit(b - a);
        Foot { point: a + tangent * (along - segment_start), tangent, along: along + stretch.laps }
    }

    fn stretch(&self, from: f32, to: f32) -> Stretch {
        let start = self.onto(from.min(to));
        if self.closed {
            let length = (to - from).abs().min(self.length());
            Stretch { start, end: start + length, laps: from.min(to) - start }
        } else {
            Stretch { start, end: self.onto(from.max(to)), laps: 0.0 }
        }
    }
}

/// One round of Chaikin's corner cutting: each segment keeps its middle half. An open line keeps its ends.
fn cut_corners(points: &[Vec2], closed: bool) -> Vec<Vec2> {
    let mut cut = Vec::new();
    if !closed {
        cut.extend(points.first());
    }
    for (a, b) in segments(points, closed) {
        cut.push(a.lerp(b, 0.25));
        cut.push(a.lerp(b, 0.75));
    }
    if !closed {
        cut.extend(points.last());
    }
    cut
}
