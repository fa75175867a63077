//! A car, seen from above, with its front wheels at the angle that it steers by.

use glam::Vec2;

use super::canvas::Canvas;
use super::theme::ColourRole;
use crate::math::vector::direction;

/// As shares of the wheelbase.
const OVERHANG: f32 = 0.22;
const HALF_WIDTH: f32 = 0.27;
const HALF_TRACK: f32 = 0.36;
const HALF_WHEEL: f32 = 0.2;
const TYRE_WIDTH: f32 = 0.14;

impl Canvas {
    /// `wheelbase` runs from the rear axle to the front one, and `steer` is in degrees.
    pub fn car(
        &mut self,
        rear_axle: Vec2,
        wheelbase: Vec2,
        steer: f32,
        colour: ColourRole,
        tyres: ColourRole,
    ) {
        let at = |ahead: f32, right: f32| rear_axle + wheelbase * ahead + wheelbase.perp() * right;
        let nose = 1.0 + OVERHANG;
        let shell = [
            at(-OVERHANG, -HALF_WIDTH),
            at(1.0, -HALF_WIDTH),
            at(nose, -HALF_WIDTH / 2.0),
            at(nose, HALF_WIDTH / 2.0),
            at(1.0, HALF_WIDTH),
            at(-OVERHANG, HALF_WIDTH),
        ];
        self.fan(shell, colour);
        self.outline(shell, 1.3, colour.legible());
        for (axle, angle) in [(0.0, 0.0), (1.0, steer)] {
            let half_wheel = direction(angle).rotate(wheelbase) * HALF_WHEEL;
            for hub in [at(axle, -HALF_TRACK), at(axle, HALF_TRACK)] {
                self.line([hub - half_wheel, hub + half_wheel], wheelbase.length() * TYRE_WIDTH, tyres);
            }
        }
    }
}
