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
/// A streak of more pixels than this is drawn two wide.
pub const LONGEST_THIN_STREAK: f32 = 3.5;
/// A heading is multiplied by this, so that each of its parts fits a signed byte.
pub const HEADING_SCALE: f32 = 127.0;

#[derive(Clone, Debug)]
pub struct Swarm {
    /// One for all, or one for each of the [`HUES`].
    pub colours: Vec<ColourRole>,
    /// Of a streak, in points.
    pub length: f32,
    pub bodies: Arc<Vec<Body>>,
    pub projection: Projection,
    /// Each is drawn where it was this many seconds ago.
    pub lag: f32,
    /// [`Self::each_speck`] gives one body in this many.
    stride: usize,
}

impl Swarm {
    pub fn new(
        bodies: Arc<Vec<Body>>,
        radius: f32,
        colours: Vec<ColourRole>,
        projection: Projection,
        lag: f32,
        world_size: Vec2,
    ) -> Self {
        let fraction_in_view =
            (projection.visible_world().size() / world_size).min(Vec2::ONE).element_product();
        let count_in_view = bodies.len() as f32 * fraction_in_view;
        let stride = (count_in_view / MAX_DRAWN).ceil().max(1.0) as usize;
        let length = (radius * projection.scale * 3.5).clamp(1.0, 8.0);
        Self { colours, length, bodies, projection, lag, stride }
    }

    /// For each vehicle in view: its position, its heading times [`HEADING_SCALE`], and which of the
    /// colours it has.
    #[inline]
    pub fn each_speck(&self, mut draw: impl FnMut(Vec2, [i32; 2], usize)) {
        let Self { projection, lag, .. } = *self;
        let hues = &*HUE_TABLE;
        let last_colour = self.colours.len() - 1;
        for body in self.bodies.iter().step_by(self.stride) {
            let at = projection.to_picture(body.position - body.velocity * lag);
            if projection.frame.contains(at) {
                let heading = (body.heading * HEADING_SCALE).to_array().map(nearest_whole);
                let [column, row] = heading.map(top_five_bits);
                let hue = usize::from(hues[row][column]);
                draw(at, heading, hue.min(last_colour));
            }
        }
    }
}

/// Which of the [`HUES`] a heading is painted in.
pub fn hue_of(heading: Vec2) -> u8 {
    let turns = degrees_of(heading).rem_euclid(360.0) / 360.0;
    (turns * f32::from(HUES)) as u8 % HUES
}

/// The hue for the top five bits of each part of a heading, which saves an arctangent a vehicle.
static HUE_TABLE: LazyLock<[[u8; 32]; 32]> = LazyLock::new(|| {
    let mut table = [[0; 32]; 32];
    for (row, hues) in table.iter_mut().enumerate() {
        for (column, hue) in hues.iter_mut().enumerate() {
            *hue = hue_of(Vec2::new(middle_value(column), middle_value(row)));
        }
    }
    table
});

#[inline]
fn top_five_bits(signed_byte: i32) -> usize {
    usize::from(signed_byte as u8 >> 3)
}

/// The middle of the eight signed bytes that begin with these five bits.
fn middle_value(top_bits: usize) -> f32 {
    f32::from((top_bits * 8 + 4) as i8)
}

/// Rounds a number within ±4 million. Adding 1.5 × 2²³ leaves it in the float's low bits, which is
/// cheaper than a cast, and a swarm needs four of these for each vehicle.
#[inline]
pub fn nearest_whole(number: f32) -> i32 {
    const SHIFT: f32 = 12_582_912.0;
    (number + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}
