//! A field for a script's text: coloured, numbered, indented as it is typed, and with its faulty lines marked.

use egui::style::ScrollAnimation;
use egui::text::{CCursor, CCursorRange, LayoutJob, TextFormat};
use egui::text_edit::TextEditOutput;
use egui::{Event, Id, Key, Rect, TextStyle, Ui};

use super::indentation::indent_after_typing;
use super::rects;
use crate::app::ui::screen;
use crate::app::ui::style::{SMALL_SIZE, colour};
use crate::behaviours::script::lexer::{Token, TokenKind, tokens};
use crate::picture::primitives::theme::ColourRole;

/// In points: room for the numbers of the lines.
const GUTTER: i8 = 32;
const MARGIN: i8 = 4;
const FAULT_OPACITY: f32 = 0.18;

pub struct MarkedLines {
    /// Counted from 1.
    pub lines: Vec<usize>,
    pub colour: ColourRole,
}

/// Gives the new text, if it was changed. `id` keeps each script's undo to itself.
pub fn code_field(ui: &mut Ui, id: Id, old_text: &str, marked: &MarkedLines) -> Option<String> {
    let mut text = old_text.to_owned();
    // More would let a short text scroll out of sight.
    let row_height = ui.text_style_height(&TextStyle::Monospace);
    let rows_in_view = ((ui.available_height() - f32::from(2 * MARGIN)) / row_height) as usize;
    let mut lay_out = |ui: &Ui, text: &str, width: f32| {
        let mut job = coloured(ui, text);
        job.wrap.max_width = width;
        ui.fonts(|fonts| fonts.layout_job(job))
    };
    let mut shown = egui::TextEdit::multiline(&mut text)
        .id(id)
        .code_editor()
        .layouter(&mut lay_out)
        .desired_width(f32::INFINITY)
        .desired_rows(rows_in_view)
        .margin(egui::Margin { left: GUTTER, right: MARGIN, top: MARGIN, bottom: MARGIN })
        .show(ui);
    rects::name(ui, "script text", shown.response.rect.intersect(ui.clip_rect()));
    // A finger has no wheel, so its drag scrolls.
    if screen::is_touch(ui.ctx()) && shown.response.dragged() {
        ui.scroll_with_delta_animation(shown.response.drag_delta(), ScrollAnimation::none());
    }
    number_lines(ui, &shown, marked);
    if !shown.response.changed() {
        return None;
    }

    let cursor = shown.state.cursor.char_range().map(|range| range.primary.index);
    let keys = ui.input(|input| keys_among(&input.events));
    if let Some(indented) = cursor.and_then(|cursor| indent_after_typing(old_text, &text, cursor, &keys)) {
        shown.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(indented.cursor))));
        shown.state.store(ui.ctx(), id);
        return Some(indented.text);
    }
    Some(text)
}

fn keys_among(events: &[Event]) -> String {
    let mut keys = String::new();
    for event in events {
        match event {
            Event::Text(letters) => keys.push_str(letters),
            Event::Key { key: Key::Enter, pressed: true, .. } => keys.push('\n'),
            Event::Key { key: Key::Tab, pressed: true, .. } => keys.push('\t'),
            _ => {}
        }
    }
    keys
}

fn coloured(ui: &Ui, text: &str) -> LayoutJob {
    let font = TextStyle::Monospace.resolve(ui.style());
    let mut job = LayoutJob::default();
    let tokens = tokens(text);
    let mut written = 0;
    for (index, token) in tokens.iter().enumerate() {
        let role = role_of(token, tokens.get(index + 1));
        job.append(&text[written..token.end()], 0.0, TextFormat::simple(font.clone(), colour(ui, role)));
        written = token.end();
    }
    job.append(&text[written..], 0.0, TextFormat::simple(font, colour(ui, ColourRole::TEXT)));
    job
}

/// The stage's own colours, which every theme keeps apart.
fn role_of(token: &Token, next: Option<&Token>) -> ColourRole {
    match token.kind {
        TokenKind::Keyword => ColourRole::named("alignment").legible(),
        TokenKind::Number => ColourRole::named("avoid_obstacles").legible(),
        TokenKind::Text => ColourRole::named("cohesion").legible(),
        TokenKind::Comment => ColourRole::MUTED,
        TokenKind::Name if next.is_some_and(|next| next.text == "(") => ColourRole::ACCENT.legible(),
        TokenKind::Name | TokenKind::Symbol => ColourRole::TEXT,
    }
}

fn number_lines(ui: &Ui, shown: &TextEditOutput, marked: &MarkedLines) {
    // A wrapped line has several rows, and is numbered on its first.
    let lines = shown.galley.rows.split_inclusive(|row| row.ends_with_newline);
    for (rows, number) in lines.zip(1..) {
        let top = shown.galley_pos.y + rows[0].rect.top();
        let mut role = ColourRole::MUTED;
        if marked.lines.contains(&number) {
            role = marked.colour;
            let bottom = shown.galley_pos.y + rows[rows.len() - 1].rect.bottom();
            let left = shown.galley_pos.x - f32::from(GUTTER);
            let band = Rect::from_x_y_ranges(left..=shown.response.rect.right(), top..=bottom);
            ui.painter().rect_filled(band, 2.0, colour(ui, role.faded(FAULT_OPACITY)));
            rects::name(ui, format_args!("faulty line {number}"), band);
        }
        let corner = egui::pos2(shown.galley_pos.x - 8.0, top);
        let font = egui::FontId::monospace(SMALL_SIZE);
        ui.painter().text(corner, egui::Align2::RIGHT_TOP, number, font, colour(ui, role));
    }
}
