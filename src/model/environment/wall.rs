//! A wall, as a scene describes it.

use glam::Vec2;

use crate::math::vector::limit;
use crate::params::{MARGIN, params};

params! {
    /// A thin line that nothing crosses.
    pub struct Wall {
        /// Its corners, in order.
        points: Vec<Vec2> = Vec::new(), "px";
        /// Whether the last corner joins the first.
        closed: bool = false;
        /// The width of an opening in the middle of its first side.
        door: f32 = 0.0, "px", slider 0.0..=200.0, valid MARGIN;
    }
}

impl Wall {
    /// What its door leaves of it.
    pub fn pieces(&self) -> Vec<Self> {
        let [first, second, ..] = self.points[..] else { return vec![self.clone()] };
        if self.door == 0.0 {
            return vec![self.clone()];
        }
        let half_door = limit(second - first, self.door) / 2.0;
        let middle = first.midpoint(second);
        let before = vec![first, middle - half_door];
        let after = [&[middle + half_door], &self.points[1..]].concat();
        let pieces = if self.closed && self.points.len() > 2 {
            vec![[after, before].concat()]
        } else {
            vec![before, after]
        };
        pieces.into_iter().map(|points| Self { points, ..Self::default() }).collect()
    }
}
