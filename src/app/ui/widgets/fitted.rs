//! One line of text in a box of a given size. It shrinks a little to fit, and is then cut short.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, FontId, Rect, Ui};

use crate::app::ui::screen;
use crate::app::ui::style::{LEAST_SIZE, colour};
use crate::picture::primitives::theme::ColourRole;
use crate::text::printable;

/// Text shrinks to no less than this share of its size.
const LEAST_SHARE: f32 = 0.75;
/// Whole steps, since each new size draws every letter again.
const SIZE_STEP: f32 = 1.0;

/// Gives the room that the text took.
pub fn write(ui: &Ui, rect: Rect, align: Align, text: &str, mut font: FontId, role: ColourRole) -> Rect {
    let text = printable(text);
    let text_colour = colour(ui, role);
    let floor = if screen::is_for_fingers(ui.ctx()) { LEAST_SIZE } else { 0.0 };
    let least_size = (font.size * LEAST_SHARE).max(floor);
    while font.size - SIZE_STEP >= least_size && width_of(ui, &text, &font) > rect.width() {
        font.size -= SIZE_STEP;
    }
    let mut job = LayoutJob::simple_singleline(text, font, text_colour);
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(0.0).ceil());
    let galley = ui.painter().layout_job(job);
    let room = Align2([align, Align::Center]).align_size_within_rect(galley.size(), rect);
    ui.painter().galley(room.min, galley, text_colour);
    room
}

pub fn width_of(ui: &Ui, text: &str, font: &FontId) -> f32 {
    ui.painter().layout_no_wrap(text.to_owned(), font.clone(), egui::Color32::PLACEHOLDER).size().x
}
