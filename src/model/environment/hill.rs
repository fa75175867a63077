//! A round hill, which turns a wind aside and is costly to cross.

use glam::Vec2;

use crate::math::vector::unit;

/// On a hilltop, the slope pushes this many times as hard as the wind.
const SLOPE_STRENGTH: f32 = 4.0;
/// Crossing a hilltop costs as much as going this many times as far on flat ground.
const HILLTOP_COST: f32 = 30.0;

/// What a pixel of travel costs at a point: 1 on flat ground.
pub(super) fn effort_at(point: Vec2, hills: &[Hill]) -> f32 {
    let height: f32 = hills.iter().map(|hill| hill.height_at(point)).sum();
    1.0 + height * HILLTOP_COST
}

#[derive(Clone, Copy)]
pub struct Hill {
    pub centre: Vec2,
    pub radius: f32,
}

impl Hill {
    /// 1 at the top, falling smoothly to 0 at the foot.
    pub fn height_at(&self, point: Vec2) -> f32 {
        (1.0 - point.distance_squared(self.centre) / (self.radius * self.radius)).max(0.0)
    }

    /// What the hill adds to a wind: the flow of a fluid round a post, and straight downhill on it.
    pub(super) fn deflection(&self, point: Vec2, wind: Vec2) -> Vec2 {
        let outward = unit(point - self.centre);
        let nearness = (self.radius * self.radius / point.distance_squared(self.centre)).min(1.0);
        let reflected_wind = wind - outward * 2.0 * wind.dot(outward);
        let downhill = outward * SLOPE_STRENGTH * self.height_at(point);
        reflected_wind * nearness + downhill
    }
}
