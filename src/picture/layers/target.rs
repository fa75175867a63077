//! The target's crosshairs, and how far it was overshot.

use glam::Vec2;

use crate::math::rect::Region;
use crate::picture::context::Painting;
use crate::picture::primitives::labels::Rank;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::measure::Measure;
use crate::text::brief;

/// All in points.
const RADIUS: f32 = 12.0;
const HAIR_END: f32 = 20.0;
const LINE_WIDTH: f32 = 3.0;
/// The bracket that measures an overshoot lies this far to the side of the track.
const BRACKET_OFFSET: f32 = 52.0;
const BRACKET_TICK: f32 = 8.0;
const SHORTEST_BRACKET: f32 = 10.0;

/// Where the target is in the picture, if anything heeds it.
pub fn position(painting: &Painting) -> Option<Vec2> {
    let target = &painting.snapshot.world.target;
    if target.held {
        // It stays under the mouse, and does not lag with the vehicles.
        Some(painting.projection.to_picture(target.body.position))
    } else {
        painting.scene().uses_target().then(|| painting.position_of(&target.body))
    }
}

pub fn draw(painting: &mut Painting) {
    let Some(centre) = position(painting) else { return };
    let request = painting.request;
    let scale = request.text_scale;
    painting.canvas.ring(centre, RADIUS * scale, LINE_WIDTH * scale, ColourRole::ACCENT);
    painting.canvas.disc(centre, LINE_WIDTH * scale, ColourRole::ACCENT);
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let hair = [centre + side * RADIUS * scale, centre + side * HAIR_END * scale];
        painting.canvas.line(hair, LINE_WIDTH * scale, ColourRole::ACCENT);
    }
    painting.labels.reserve(Region::around(centre, HAIR_END * scale));

    if request.is_holding_back() {
        let above = centre - Vec2::Y * HAIR_END * scale;
        painting.labels.add(
            Rank::Tag,
            above,
            Vec2::NEG_Y,
            "target",
            painting.light_label(ColourRole::ACCENT),
        );
    } else if request.view.plot == Measure::Overshoot && (request.view.figure || request.other.is_some()) {
        draw_overshoot(painting);
    }
}

/// Shows where the scoreboard's figure comes from.
fn draw_overshoot(painting: &mut Painting) {
    let snapshot = painting.snapshot;
    let Some(selected) = &snapshot.selected else { return };
    let Some(approach) = snapshot.world.groups[selected.group].stats.approach else { return };
    let along = approach.axis.normalize_or_zero();
    let length = approach.overshoot * painting.projection.scale;
    if length < SHORTEST_BRACKET {
        return;
    }
    let below = if along.perp().y >= 0.0 { along.perp() } else { -along.perp() };
    let start = painting.projection.to_picture(approach.goal) + below * BRACKET_OFFSET;
    let ends = [start, start + along * length];
    painting.canvas.line(ends, 2.0, ColourRole::MUTED);
    for end in ends {
        // As on a technical drawing, a thin line leads to what is measured.
        painting.canvas.line([end, end - below * BRACKET_OFFSET], 1.0, ColourRole::MUTED.faded(0.5));
        painting.canvas.line(
            [end - below * BRACKET_TICK, end + below * BRACKET_TICK],
            2.0,
            ColourRole::MUTED,
        );
    }
    painting.labels.avoid_arrow(start, along * length);
    let words = format!("{} px", brief(approach.overshoot));
    let middle = start + along * length / 2.0 + below * 2.0;
    painting.labels.add(Rank::Tag, middle, below, &words, painting.light_label(ColourRole::MUTED));
}
