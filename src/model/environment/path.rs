//! A path is a corridor round a line, its spine. Places on it go by distance from its start.

use glam::Vec2;

use crate::math::vector::{fraction_along, segments, unit};
use crate::params::{DISTANCE, params};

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

/// A place on a spine.
#[derive(Clone, Copy, Debug)]
pub struct Foot {
    pub point: Vec2,
    pub tangent: Vec2,
    /// The distance from the start.
    pub along: f32,
}

pub struct Spine {
    pub name: String,
    pub radius: f32,
    pub closed: bool,
    /// At least two. A closed spine ends on its first point.
    pub points: Vec<Vec2>,
    distances: Vec<f32>,
}

impl Spine {
    pub fn new(path: &Path) -> Self {
        let mut points = path.points.clone();
        points.dedup();
        let closed = path.closed && points.len() > 2;
        for _ in 0..if path.smooth { 3 } else { 0 } {
            points = cut_corners(&points, closed);
        }
        if closed {
            points.push(points[0]);
        }
        points.dedup();
        points.resize(points.len().max(2), points.first().copied().unwrap_or_default());
        let mut distances = vec![0.0];
        for (a, b) in segments(&points, false) {
            distances.push(distances[distances.len() - 1] + a.distance(b));
        }
        Self { name: path.name.clone(), radius: path.radius, closed, points, distances }
    }

    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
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
        self.distances.partition_point(|&start| start <= along).clamp(1, self.points.len() - 1) - 1
    }

    pub fn at(&self, along: f32) -> Foot {
        let along = self.onto(along);
        let i = self.segment_at(along);
        let tangent = unit(self.points[i + 1] - self.points[i]);
        Foot { point: self.points[i] + tangent * (along - self.distances[i]), tangent, along }
    }

    pub fn nearest(&self, point: Vec2) -> Foot {
        self.nearest_between(point, 0.0, self.length())
    }

    /// The nearest place on one stretch, so that a crossing or a hairpin's other leg is not mistaken
    /// for it. On a closed spine the stretch may run over the start, and so may the answer's `along`.
    pub fn nearest_between(&self, point: Vec2, from: f32, to: f32) -> Foot {
        let start = self.onto(from.min(to));
        let laps = if self.closed { from.min(to) - start } else { 0.0 };
        let end =
            if self.closed { start + (to - from).abs().min(self.length()) } else { self.onto(from.max(to)) };
        let (count, first) = (self.points.len() - 1, self.segment_at(start));
        let mut best = Foot { along: start + laps, ..self.at(start) };
        for step in first..if self.closed { first + count + 1 } else { count } {
            let (a, b) = (self.points[step % count], self.points[step % count + 1]);
            let begins = self.distances[step % count] + (step / count) as f32 * self.length();
            if begins > end {
                break;
            }
            let along = (begins + fraction_along(point, a, b) * a.distance(b)).max(start).min(end);
            let tangent = unit(b - a);
            let foot = Foot { point: a + tangent * (along - begins), tangent, along: along + laps };
            // At a corner both legs are as near; the one further in the direction of the search wins.
            let gain = best.point.distance(point) - foot.point.distance(point);
            if gain > if from <= to { -1e-3 } else { 1e-3 } {
                best = foot;
            }
        }
        best
    }
}

/// One round of Chaikin's corner cutting.
fn cut_corners(points: &[Vec2], closed: bool) -> Vec<Vec2> {
    let cuts = segments(points, closed).flat_map(|(a, b)| [a.lerp(b, 0.25), a.lerp(b, 0.75)]);
    let end = |point: Option<&Vec2>| point.copied().filter(|_| !closed);
    end(points.first()).into_iter().chain(cuts).chain(end(points.last())).collect()
}
