//! The scene's title and caption, which stay when the panels are hidden.

use glam::{Vec2, vec2};

use crate::math::rect::Region;
use crate::picture::context::Request;
use crate::picture::primitives::canvas::{Canvas, TextStyle};
use crate::picture::primitives::font::wrap;
use crate::picture::primitives::theme::ColourRole;

const MARGIN: Vec2 = vec2(22.0, 14.0);
/// In font sizes.
const LINE_SPACING: f32 = 1.32;
const MAX_TITLE_LINES: usize = 1;
const MAX_CAPTION_LINES: usize = 3;

/// Gives the room that it takes.
pub fn draw(canvas: &mut Canvas, request: &Request) -> Vec<Region> {
    let scene = &request.snapshot.world.scene;
    let title_style =
        TextStyle { bold: true, ..TextStyle::plain(26.0 * request.text_scale, ColourRole::TEXT) };
    let caption_style = TextStyle::plain(16.0 * request.text_scale, ColourRole::MUTED);
    let paragraphs =
        [(&scene.title, title_style, MAX_TITLE_LINES), (&scene.about, caption_style, MAX_CAPTION_LINES)];

    let width = canvas.frame.size().x - 2.0 * MARGIN.x;
    let first_shape = canvas.shapes.len();
    let mut pen = canvas.frame.min + MARGIN;
    let mut taken = Vec::new();
    for (text, style, max_lines) in paragraphs {
        for line in wrap(text, style.size, style.bold, width, max_lines) {
            taken.push(canvas.text(pen, &line, style));
            pen.y += style.size * LINE_SPACING;
        }
    }
    canvas.veil(&taken, first_shape);
    taken
}
