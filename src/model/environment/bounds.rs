//! The size of the world, and what happens at its edges.

use glam::Vec2;

use crate::math::rect::Region;
use crate::model::body::Body;
use crate::params::{Unit, choice};

choice! {
    pub enum Edges {
        Wrap = "wrap",
        Bounce = "bounce",
        Open = "open",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub size: Vec2,
    pub edges: Edges,
    /// The world's `break_ties`, which only a recording of format 1 goes without.
    pub break_ties: bool,
    pub unit: Unit,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { size: Vec2::new(1280.0, 720.0), edges: Edges::Open, break_ties: true, unit: Unit::Pixels }
    }
}

impl Bounds {
    pub fn region(&self) -> Region {
        Region { min: Vec2::ZERO, max: self.size }
    }

    /// The size, if the world repeats with it.
    pub fn period(&self) -> Option<Vec2> {
        if self.edges == Edges::Wrap { Some(self.size) } else { None }
    }

    /// From one point to another, the short way across a wrapping edge.
    pub fn offset(&self, from: Vec2, to: Vec2) -> Vec2 {
        let offset = to - from;
        match self.period() {
            Some(size) => offset - (offset / size).round() * size,
            None => offset,
        }
    }

    /// The point as it is in the world: wrapped round, or held `radius` inside a bouncing edge.
    #[inline]
    pub fn confine(&self, point: Vec2, radius: f32) -> Vec2 {
        match self.edges {
            Edges::Open => point,
            // Nearly everyone is inside, and a remainder is slow to find.
            Edges::Wrap if point.cmpge(Vec2::ZERO).all() && point.cmplt(self.size).all() => point,
            Edges::Wrap => self.wrap(point),
            Edges::Bounce => {
                let inset = Vec2::splat(radius).min(self.size / 2.0);
                point.clamp(inset, self.size - inset)
            }
        }
    }

    fn wrap(&self, point: Vec2) -> Vec2 {
        let wrapped = point.rem_euclid(self.size);
        if self.break_ties {
            // The far edge is the near one. A point a hair below zero rounds up to it.
            Vec2::select(wrapped.cmplt(self.size), wrapped, Vec2::ZERO)
        } else if self.region().contains(point) {
            point
        } else {
            wrapped
        }
    }

    /// Turns round whichever part of the velocity leads out through a bouncing edge.
    pub fn rebound(&self, body: &mut Body, radius: f32) {
        let outside = body.position - self.confine(body.position, radius);
        let leaving = (outside * body.velocity).cmpgt(Vec2::ZERO);
        body.velocity = Vec2::select(leaving, -body.velocity, body.velocity);
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn an_offset_goes_the_short_way_across_the_seam() {
        let bounds = Bounds { size: vec2(800.0, 600.0), edges: Edges::Wrap, ..Bounds::default() };
        assert_eq!(bounds.offset(vec2(795.0, 300.0), vec2(5.0, 300.0)), vec2(10.0, 0.0));
    }

    #[test]
    fn nothing_is_left_on_the_far_edge_of_a_wrapping_world() {
        let bounds = Bounds { size: vec2(800.0, 600.0), edges: Edges::Wrap, ..Bounds::default() };
        for x in [-1e-6, 800.0, -800.0, 1600.0] {
            assert_eq!(bounds.confine(vec2(x, 300.0), 10.0), vec2(0.0, 300.0), "{x}");
        }
        assert_eq!(bounds.confine(vec2(5.0, -1e-6), 10.0), vec2(5.0, 0.0));
    }
}
