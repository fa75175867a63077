//! Cuts down shapes that reach far outside the frame.
//!
//! A close camera can put the far end of a path billions of points away. Painters work in single
//! precision or fixed point, and draw such a shape wrongly, slowly or not at all. So no shape may
//! leave a box round the frame. The cutting is done in double precision.

use glam::{DVec2, Vec2};

use crate::math::rect::Region;
use crate::math::vector::{direction, segments};

/// The box is wider than the frame by this many of the frame's half diagonals on each side. So an
/// ordinary zoom cuts nothing, and a disc of a greater radius covers the frame or has its centre well clear.
const MARGIN: f32 = 8.0;
/// The part of a huge disc's rim that may cross the frame is drawn in this many straight pieces.
const RIM_PIECES: usize = 64;

#[derive(Clone, Copy)]
pub struct Clipper {
    frame: Region,
    /// Also the greatest radius or width that a shape may keep.
    pub margin: f32,
    bounds: Region,
}

impl Clipper {
    pub fn round(frame: Region) -> Self {
        let margin = MARGIN * frame.size().length() / 2.0;
        Self { frame, margin, bounds: frame.grown(margin) }
    }

    pub fn holds(&self, points: &[Vec2]) -> bool {
        points.iter().all(|&point| self.bounds.contains(point))
    }

    /// The part of a segment that is in the box.
    pub fn segment(&self, a: Vec2, b: Vec2) -> Option<[Vec2; 2]> {
        let mut ends = [a.as_dvec2(), b.as_dvec2()];
        for side in self.sides() {
            let [a, b] = ends;
            ends = match (side.keeps(a), side.keeps(b)) {
                (true, true) => [a, b],
                (true, false) => [a, side.crossing(a, b)],
                (false, true) => [side.crossing(b, a), b],
                (false, false) => return None,
            };
        }
        Some(ends.map(|end| end.as_vec2()))
    }

    /// What is in the box of a line, as unbroken lines.
    pub fn line(&self, points: &[Vec2], closed: bool) -> Vec<Vec<Vec2>> {
        let mut lines: Vec<Vec<Vec2>> = Vec::new();
        for [start, end] in segments(points, closed).filter_map(|(a, b)| self.segment(a, b)) {
            match lines.last_mut() {
                _ if start == end => {}
                Some(line) if line.last() == Some(&start) => line.push(end),
                Some(_) | None => lines.push(vec![start, end]),
            }
        }
        lines
    }

    /// What is in the box of a fan, as fans.
    pub fn fan(&self, points: &[Vec2]) -> Vec<Vec<Vec2>> {
        let corners: Vec<DVec2> = points.iter().map(|point| point.as_dvec2()).collect();
        if self.bounds.contains(points[0]) || is_convex(&corners) {
            return vec![self.polygon(corners)];
        }
        // The one corner that sees all of it is cut off.
        corners[1..].windows(2).map(|rim| self.polygon(vec![corners[0], rim[0], rim[1]])).collect()
    }

    /// A fan for a line that is wider than the margin.
    pub fn band(&self, a: Vec2, b: Vec2, width: f32) -> Vec<Vec2> {
        let [a, b] = [a.as_dvec2(), b.as_dvec2()];
        let aside = (b - a).normalize_or_zero().perp() * f64::from(width) / 2.0;
        self.polygon(vec![a + aside, b + aside, b - aside, a - aside])
    }

    /// A fan for a disc whose radius is beyond the margin: the slice of it that faces the frame.
    pub fn disc(&self, centre: Vec2, radius: f32) -> Vec<Vec2> {
        let centre = centre.as_dvec2();
        let radius = f64::from(radius);
        let to_frame = self.frame.centre().as_dvec2() - centre;
        let half_diagonal = f64::from(self.frame.size().length()) / 2.0;
        if to_frame.length() + half_diagonal <= radius {
            return self.frame.corners().into();
        }
        let half_angle = libm::asin(half_diagonal / to_frame.length()).to_degrees();
        let mut corners = vec![centre];
        for piece in 0..=RIM_PIECES {
            let turn = half_angle * (2.0 * piece as f64 / RIM_PIECES as f64 - 1.0);
            let spoke = direction(turn as f32).as_dvec2().rotate(to_frame).normalize();
            corners.push(centre + spoke * radius);
        }
        self.polygon(corners)
    }

    /// Sutherland and Hodgman's method: cut by each side in turn. A first corner that is kept stays first.
    fn polygon(&self, mut corners: Vec<DVec2>) -> Vec<Vec2> {
        for side in self.sides() {
            let mut kept = Vec::new();
            for (index, &corner) in corners.iter().enumerate() {
                let next = corners[(index + 1) % corners.len()];
                match (side.keeps(corner), side.keeps(next)) {
                    (true, true) => kept.push(corner),
                    (true, false) => kept.extend([corner, side.crossing(corner, next)]),
                    (false, true) => kept.push(side.crossing(next, corner)),
                    (false, false) => {}
                }
            }
            corners = kept;
        }
        let mut points: Vec<Vec2> = corners.iter().map(|corner| corner.as_vec2()).collect();
        points.dedup();
        points
    }

    fn sides(&self) -> [Side; 4] {
        let min = self.bounds.min.as_dvec2();
        let max = self.bounds.max.as_dvec2();
        [
            Side { axis: 0, at: min.x, inward: 1.0 },
            Side { axis: 0, at: max.x, inward: -1.0 },
            Side { axis: 1, at: min.y, inward: 1.0 },
            Side { axis: 1, at: max.y, inward: -1.0 },
        ]
    }
}

/// One side of the box, as an endless line.
struct Side {
    axis: usize,
    at: f64,
    inward: f64,
}

impl Side {
    fn keeps(&self, point: DVec2) -> bool {
        (point[self.axis] - self.at) * self.inward >= 0.0
    }

    fn crossing(&self, kept: DVec2, lost: DVec2) -> DVec2 {
        let fraction = (self.at - kept[self.axis]) / (lost[self.axis] - kept[self.axis]);
        let mut crossing = kept + (lost - kept) * fraction;
        // Between two ends that are both very far, rounding can miss by more than the box is wide.
        crossing[self.axis] = self.at;
        crossing.clamp(kept.min(lost), kept.max(lost))
    }
}

/// Whether it turns the same way at every corner.
fn is_convex(corners: &[DVec2]) -> bool {
    let corner = |index: usize| corners[index % corners.len()];
    let turn =
        |index: usize| (corner(index + 1) - corner(index)).perp_dot(corner(index + 2) - corner(index + 1));
    (0..corners.len()).all(|index| turn(index) >= 0.0) || (0..corners.len()).all(|index| turn(index) <= 0.0)
}
