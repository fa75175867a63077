//! A solid as a row of corners, for finding the way round it.

use glam::Vec2;

use crate::math::vector::{degrees_of, direction, inside_polygon};
use crate::model::environment::obstacle::Obstacle;
use crate::model::environment::wall::Wall;

/// A way with more bends than this is given up.
const MAX_BENDS: usize = 16;
/// A leg runs this share of its reach past the corner that it grazes, so that it turns by 45°: tan 22.5°.
const OVERRUN: f32 = 0.414;

/// Which way round, as seen when facing the solid.
#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

pub struct Detour {
    pub first_bend: Vec2,
    pub length: f32,
}

pub struct Outline<'a> {
    origin: Vec2,
    /// Measured from the origin.
    corners: &'a [Vec2],
    /// A round rock is one corner with this radius.
    rounding: f32,
    is_closed: bool,
}

impl<'a> Outline<'a> {
    pub fn of_obstacle(obstacle: &'a Obstacle) -> Self {
        let origin = obstacle.position;
        if obstacle.is_round() {
            Self { origin, corners: &[Vec2::ZERO], rounding: obstacle.radius, is_closed: true }
        } else {
            Self { origin, corners: &obstacle.points, rounding: 0.0, is_closed: true }
        }
    }

    pub fn of_wall(wall: &'a Wall) -> Self {
        let is_closed = wall.closed || wall.points.first() == wall.points.last();
        Self { origin: Vec2::ZERO, corners: &wall.points, rounding: 0.0, is_closed }
    }

    /// Whether it shuts one point in and the other out.
    pub fn parts(&self, a: Vec2, b: Vec2) -> bool {
        let is_inside = |point: Vec2| inside_polygon(point - self.origin, self.corners);
        self.is_closed && is_inside(a) != is_inside(b)
    }

    /// Winds a string round one side, `berth` wide of it, until the goal is in view. There is no detour if
    /// a leg is not free.
    pub fn detour(
        &self,
        [start, goal]: [Vec2; 2],
        side: Side,
        berth: f32,
        is_free: impl Fn(Vec2, Vec2) -> bool,
    ) -> Option<Detour> {
        let first_bend = self.edge_seen_from(start, side, berth);
        let mut length = 0.0;
        let mut from = start;
        let mut bend = first_bend;
        for _ in 0..MAX_BENDS {
            if !is_free(from, bend) {
                return None;
            }
            length += from.distance(bend);
            if is_free(bend, goal) {
                return Some(Detour { first_bend, length: length + bend.distance(goal) });
            }
            from = bend;
            bend = self.edge_seen_from(from, side, berth);
        }
        None
    }

    /// A point just past where the line from `eye` grazes one side.
    fn edge_seen_from(&self, eye: Vec2, side: Side, berth: f32) -> Vec2 {
        let outward = match side {
            Side::Left => -1.0,
            Side::Right => 1.0,
        };
        let reach = self.rounding + berth;
        let mut outermost = f32::NEG_INFINITY;
        let mut leg = 0.0;
        // Bearings are added up from corner to corner, so that those of a cup round the eye do not wrap.
        let mut bearing = 0.0;
        let mut previous = Vec2::X;
        for &corner in self.corners {
            let offset = self.origin + corner - eye;
            bearing += degrees_of(Vec2::new(previous.dot(offset), previous.perp_dot(offset)));
            previous = offset;

            // From within reach of a corner, the way round it is at right angles.
            let tangent = (offset.length_squared() - reach * reach).max(0.0).sqrt();
            let angle = bearing * outward + degrees_of(Vec2::new(tangent, reach));
            if angle > outermost {
                outermost = angle;
                leg = tangent + reach * OVERRUN;
            }
        }
        eye + direction(outermost * outward) * leg
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn the_edges_of_a_rock_lie_along_the_sides_of_3_4_5_triangles() {
        let rock = Obstacle { position: vec2(50.0, 0.0), radius: 20.0, ..Obstacle::default() };
        let edge = |side| Outline::of_obstacle(&rock).edge_seen_from(Vec2::ZERO, side, 10.0).normalize();
        assert!(edge(Side::Left).distance(vec2(0.8, -0.6)) < 1e-4);
        assert!(edge(Side::Right).distance(vec2(0.8, 0.6)) < 1e-4);
    }

    #[test]
    fn from_inside_a_cup_its_edges_are_at_its_mouth() {
        let points = vec![vec2(-90.0, -50.0), vec2(30.0, -50.0), vec2(30.0, 50.0), vec2(-90.0, 50.0)];
        let cup = Wall { points, ..Wall::default() };
        let edge = |side| Outline::of_wall(&cup).edge_seen_from(Vec2::ZERO, side, 0.0);
        assert!(edge(Side::Left).distance(vec2(-90.0, -50.0)) < 0.01);
        assert!(edge(Side::Right).distance(vec2(-90.0, 50.0)) < 0.01);
    }
}
