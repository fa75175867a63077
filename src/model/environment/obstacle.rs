//! An obstacle, as a scene describes it.

use glam::Vec2;

use crate::math::vector::inside_polygon;
use crate::params::{DISTANCE, params};

params! {
    /// A round rock, or a polygon.
    pub struct Obstacle {
        /// Its centre.
        position: Vec2 = Vec2::ZERO, "px";
        /// The radius of a round obstacle.
        radius: f32 = 40.0, "px", slider 5.0..=200.0, valid DISTANCE;
        /// The corners of a polygon, measured from `position`. With none, the obstacle is round.
        points: Vec<Vec2> = Vec::new(), "px";
    }
}

impl Obstacle {
    pub fn is_round(&self) -> bool {
        self.points.is_empty()
    }

    pub fn corners(&self) -> Vec<Vec2> {
        self.points.iter().map(|&point| self.position + point).collect()
    }

    /// The centre and radius of a circle that holds all of it.
    pub fn extent(&self) -> (Vec2, f32) {
        if self.is_round() {
            return (self.position, self.radius);
        }
        let middle = self.points.iter().sum::<Vec2>() / self.points.len() as f32;
        let radius = self.points.iter().map(|point| point.distance(middle)).fold(0.0, f32::max);
        (self.position + middle, radius)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        if self.is_round() {
            point.distance(self.position) < self.radius
        } else {
            inside_polygon(point - self.position, &self.points)
        }
    }
}
