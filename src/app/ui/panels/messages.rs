//! Words that come and go: the status, a notice, and the key just pressed. They borrow room that is there
//! anyway, so they neither cover the world nor move it.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Context, FontId, Galley, LayerId, Rect, Sense, StrokeKind, Ui, UiBuilder, Vec2, vec2,
};

use super::status_line;
use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::notices::{Notice, Severity};
use crate::app::ui::style::{BOLD, LEAST_SIZE, colour};
use crate::app::ui::viewport::StageRects;
use crate::app::ui::widgets::dialog::Dialog;
use crate::app::ui::widgets::{fitted, rects};
use crate::picture::primitives::theme::ColourRole;
use crate::text::printable;

/// In points. A notice takes the first of these at which it fits.
const SIZES: [f32; 4] = [18.0, 16.0, 14.0, LEAST_SIZE];
/// It stays in the line only at one of the first so many.
const SIZES_IN_THE_LINE: usize = 2;
const PADDING: Vec2 = vec2(8.0, 1.0);
const CORNER: f32 = 6.0;
/// Between the stage's edge and its bands.
const STAGES_MARGIN: Vec2 = vec2(10.0, 2.0);
const KEY_SIZE: f32 = 30.0;
/// Of the band's width and height.
const KEYS_SHARE: Vec2 = vec2(0.25, 0.75);
const READING_WIDTH: f32 = 640.0;
const MORE: &str = "more ▸";
const MORE_WIDTH: f32 = 56.0;

#[derive(Clone, Copy)]
pub struct Places {
    /// For the status. It has nothing else in it that matters.
    pub line: Rect,
    /// For what is too long for the line. What it holds can be spared for a moment.
    pub band: Rect,
    /// If so, a notice shrinks as far as it can to stay in the line.
    pub has_slider_in_band: bool,
}

impl Places {
    /// The legend's band, and its last line.
    pub fn under(stage: StageRects) -> Self {
        let band = stage.whole.with_min_y(stage.world.bottom()).shrink2(STAGES_MARGIN);
        Self { line: stage.status_line.unwrap_or(band), band, has_slider_in_band: false }
    }
}

/// With `says_who_leads`, the line is never empty.
pub fn show(ctx: &Context, state: &State, mut places: Places, says_who_leads: bool) -> Vec<Action> {
    let mut actions = Vec::new();
    let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(ctx.screen_rect());
    let ui = &mut Ui::new(ctx.clone(), "messages".into(), builder);
    let whole_band = places.band;
    let key_width = whole_band.width() * KEYS_SHARE.x;
    if state.settings.show_keys {
        places.band.max.x -= key_width;
    }

    places.line = status_line::way_back_to_the_panels(ui, state, places.line, &mut actions);
    match state.notices.current() {
        Some(current) => notice(ui, current, places, &mut actions),
        None => status_line::show(ui, state, places.line, says_who_leads, &mut actions),
    }
    if state.settings.show_keys
        && let Some(name) = state.notices.recent_key()
    {
        key(ui, name, whole_band.with_min_x(whole_band.max.x - key_width));
    }
    if let Some(text) = state.notices.being_read() {
        let dialog = Dialog { title: "Notice", width: READING_WIDTH, corner: Align2::CENTER_CENTER };
        if dialog.show(ctx, |ui| drop(ui.label(printable(text)))) {
            actions.push(Action::DismissNotice);
        }
    }
    actions
}

/// A click puts it away, or opens the whole of one that was cut short.
fn notice(ui: &Ui, notice: &Notice, places: Places, actions: &mut Vec<Action>) {
    let role = match notice.severity {
        Severity::News => ColourRole::TEXT,
        Severity::Error => ColourRole::WARNING,
    };
    let text = printable(&notice.text);
    let size_count = if places.has_slider_in_band { SIZES.len() } else { SIZES_IN_THE_LINE };
    let in_the_line = SIZES[..size_count].iter().map(|&size| (places.line, size));
    let mut tries = in_the_line.chain(SIZES.map(|size| (places.band, size)));
    let whole = tries.find_map(|(rect, size)| {
        let room = rect.size() - 2.0 * PADDING;
        let words = lay_out(ui, &text, size, room);
        (!words.elided && words.size().y <= room.y).then_some((rect, words))
    });
    let is_cut_short = whole.is_none();
    let (rect, words) = whole.unwrap_or_else(|| {
        let room = places.band.size() - 2.0 * PADDING - vec2(MORE_WIDTH, 0.0);
        (places.band, lay_out(ui, &text, LEAST_SIZE, room))
    });

    plate(ui, rect, role);
    let inside = rect.shrink2(PADDING);
    let corner = Align2::LEFT_CENTER.align_size_within_rect(words.size(), inside).min;
    ui.painter().galley(corner, words, colour(ui, role));
    if is_cut_short {
        fitted::write(ui, inside, Align::Max, MORE, FontId::proportional(LEAST_SIZE), ColourRole::ACCENT);
    }
    rects::name(ui, "notice", rect);
    if ui.interact(rect, ui.id().with("notice"), Sense::click_and_drag()).clicked() {
        actions.push(if is_cut_short { Action::ReadNotice } else { Action::DismissNotice });
    }
}

fn lay_out(ui: &Ui, text: &str, size: f32, room: Vec2) -> Arc<Galley> {
    let font = FontId::proportional(size);
    let max_rows = ((room.y / ui.fonts(|fonts| fonts.row_height(&font))) as usize).max(1);
    let mut job = LayoutJob::simple(text.to_owned(), font, egui::Color32::PLACEHOLDER, 0.0);
    job.wrap = TextWrapping { max_width: room.x.max(1.0), max_rows, ..TextWrapping::default() };
    ui.painter().layout_job(job)
}

fn key(ui: &Ui, name: &str, rect: Rect) {
    plate(ui, rect, ColourRole::MUTED);
    rects::name(ui, "key", rect);
    let size = KEY_SIZE.min((rect.height() * KEYS_SHARE.y).floor()).max(LEAST_SIZE);
    let font = FontId::new(size, BOLD.clone());
    fitted::write(ui, rect.shrink2(PADDING), Align::Center, name, font, ColourRole::TEXT);
}

fn plate(ui: &Ui, rect: Rect, role: ColourRole) {
    ui.painter().rect_filled(rect, 0.0, colour(ui, ColourRole::CARD));
    let outline = (1.0, colour(ui, role.faded(0.5)));
    ui.painter().rect(rect, CORNER, colour(ui, role.faded(0.06)), outline, StrokeKind::Inside);
}
