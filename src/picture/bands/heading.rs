//! The band above the world: the scene's title and caption.

use glam::{Vec2, vec2};

use crate::picture::primitives::canvas::{Canvas, TextStyle};
use crate::picture::primitives::font::{LINE, extent, fit_line, wrap};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::data::Scene;

const TITLE_SIZE: f32 = 28.0;
const CAPTION_SIZE: f32 = 18.0;
/// Between the title and a caption beside it.
const GAP: f32 = 18.0;
const MAX_LINES_BESIDE: usize = 2;
/// More would leave the world no room.
const MAX_LINES_BELOW: usize = 3;

pub struct Heading {
    /// Each from the band's top left corner.
    lines: Vec<(Vec2, String, TextStyle)>,
    pub height: f32,
}

impl Heading {
    /// The caption stands beside the title if it can, and else below it.
    pub fn of(scene: &Scene, width: f32, scale: f32) -> Self {
        let (title, title_size) =
            fit_line(&scene.title, [TITLE_SIZE * scale, CAPTION_SIZE * scale], true, width);
        let title_style = TextStyle { bold: true, ..TextStyle::plain(title_size, ColourRole::TEXT) };
        let caption_style = TextStyle::plain(CAPTION_SIZE * scale, ColourRole::MUTED);
        let title_room =
            if title.is_empty() { Vec2::ZERO } else { extent(&title, title_size, true) + Vec2::X * GAP };
        let line_height = caption_style.size * LINE;
        let caption_in = |width, max_lines| wrap(&scene.about, caption_style.size, false, width, max_lines);

        let beside = caption_in(width - title_room.x, MAX_LINES_BESIDE + 1);
        let fits_beside = beside.len() <= MAX_LINES_BESIDE && title_room.x < width / 2.0;
        let caption = if fits_beside { beside } else { caption_in(width, MAX_LINES_BELOW) };
        let caption_height = caption.len() as f32 * line_height;

        let height =
            if fits_beside { title_room.y.max(caption_height) } else { title_room.y + caption_height };
        let title_top = if fits_beside { (height - title_room.y) / 2.0 } else { 0.0 };
        let mut pen = match (fits_beside, caption.len()) {
            // One line stands on the title's baseline.
            (true, 1) => vec2(title_room.x, (height - line_height) * 0.8),
            (true, _) => vec2(title_room.x, 0.0),
            (false, _) => vec2(0.0, title_room.y),
        };
        let mut lines = vec![(vec2(0.0, title_top), title, title_style)];
        for line in caption {
            lines.push((pen, line, caption_style));
            pen.y += line_height;
        }
        Self { lines, height }
    }

    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2) {
        for (offset, text, style) in &self.lines {
            canvas.text(corner + *offset, text, *style);
        }
    }
}
