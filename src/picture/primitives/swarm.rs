//! Too many vehicles to give each a shape. A painter draws them as short streaks, straight from
//! the simulation's own array.

use std::sync::{Arc, LazyLock};

use glam::Vec2;

use super::camera::Projection;
use super::theme::{ColourRole, HUES};
use crate::math::vector::degrees_of;
use crate::model::body::Body;

/// Beyond this many in view, more streaks change nothing that can be seen, and some are skipped.
const MAX_DRAWN: f32 = 250_000.0;

#[derive(Clone, Debug)]
pub struct Swarm {
    /// One for all, or one for each of the [`HUES`].
    pub colours: Vec<ColourRole>,
    /// Of a streak, in points.
    pub length: f32,
    bodies: Arc<Vec<Body>>,
    projection: Projection,
    lag: f32,
    stride: usize,
}

impl Swarm {
    pub fn new(
        bodies: Arc<Vec<Body>>,
        radius: f32,
        colours: Vec<ColourRole>,
        projection: Projection,
        lag: f32,
        world: Vec2,
    ) -> Self {
        let in_view = (projection.visible_world().size() / world).min(Vec2::ONE).element_product();
        let stride = (bodies.len() as f32 * in_view / MAX_DRAWN).ceil().max(1.0) as usize;
        Self {
            colours,
            length: (radius * projection.scale * 3.5).clamp(1.0, 8.0),
            bodies,
            projection,
            lag,
            stride,
        }
    }

    /// For each vehicle in view: its place, its heading times 127, and which of the colours it has.
    #[inline]
    pub fn each_speck(&self, mut draw: impl FnMut(Vec2, [i32; 2], usize)) {
        let Self { projection, lag, .. } = *self;
        let (hues, last_ink) = (&*HUE_TABLE, self.colours.len() - 1);
        for body in self.bodies.iter().step_by(self.stride) {
            let at = projection.to_picture(body.position - body.velocity * lag);
            if projection.frame.contains(at) {
                let heading = (body.heading * 127.0).to_array().map(nearest_whole);
                let [column, row] = heading.map(|part| usize::from(part as u8 >> 3));
                draw(at, heading, usize::from(hues[row][column]).min(last_ink));
            }
        }
    }
}

pub fn hue_of(heading: Vec2) -> u8 {
    (degrees_of(heading).rem_euclid(360.0) / 360.0 * f32::from(HUES)) as u8 % HUES
}

/// The hue for the top five bits of each part of a heading.
static HUE_TABLE: LazyLock<[[u8; 32]; 32]> = LazyLock::new(|| {
    let part = |index: usize| f32::from((index * 8 + 4) as i8);
    std::array::from_fn(|row| std::array::from_fn(|column| hue_of(Vec2::new(part(column), part(row)))))
});

/// Rounds a number within ±4 million. Adding 1.5 × 2²³ leaves it in the float's low bits, which is
/// cheaper than a cast, and a swarm needs four of these for each vehicle.
#[inline]
pub fn nearest_whole(number: f32) -> i32 {
    const SHIFT: f32 = 12_582_912.0;
    (number + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}
