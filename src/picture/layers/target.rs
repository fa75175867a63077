//! The target's crosshairs.

use glam::Vec2;

use crate::math::rect::Region;
use crate::picture::context::Painting;
use crate::picture::primitives::theme::ColourRole;

const RADIUS: f32 = 10.0;
const HAIR_END: f32 = 17.0;
const LINE_WIDTH: f32 = 2.5;

pub fn draw(painting: &mut Painting) {
    let target = &painting.snapshot.world.target;
    if !target.held && !painting.scene().uses_target() {
        return;
    }
    // A held target stays under the mouse, and does not lag with the vehicles.
    let centre = if target.held {
        painting.projection.to_picture(target.body.position)
    } else {
        painting.position_of(&target.body)
    };
    painting.canvas.ring(centre, RADIUS, LINE_WIDTH, ColourRole::ACCENT);
    painting.canvas.disc(centre, 3.0, ColourRole::ACCENT);
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let hair = [centre + side * RADIUS, centre + side * HAIR_END];
        painting.canvas.line(hair, LINE_WIDTH, ColourRole::ACCENT);
    }
    painting.labels.reserve(Region::around(centre, RADIUS + 3.0));
}
