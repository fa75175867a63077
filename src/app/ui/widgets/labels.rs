//! Headings, and laying out a row from both ends.

use egui::{Align, Layout, Sense, TextStyle, TextWrapMode, Ui, WidgetText};

use super::help::Help;
use crate::app::ui::style::{SMALL_SIZE, bold, colour};
use crate::picture::primitives::theme::ColourRole;

pub fn section(ui: &mut Ui, title: &str) {
    let text = bold(title.to_uppercase(), SMALL_SIZE).color(colour(ui, ColourRole::MUTED));
    // A menu grows to fit what is in it.
    let can_grow = ui.style().wrap_mode == Some(egui::TextWrapMode::Extend);
    let label = egui::Label::new(text);
    ui.add(if can_grow { label } else { label.truncate() });
}

pub fn fold_sign(is_unfolded: bool) -> &'static str {
    if is_unfolded { "▾" } else { "▸" }
}

/// Lays widgets out from the right-hand end of a row.
pub fn from_right<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), add).inner
}

/// Lays widgets out from the left again, in what [`from_right`] has left over.
pub fn from_left<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::left_to_right(Align::Center), add).inner
}

/// Fills what [`from_right`] has left over. If it is cut short, a tap shows the whole.
pub fn label_from_left(ui: &mut Ui, text: impl Into<WidgetText>) {
    from_left(ui, |ui| {
        let width = ui.available_width();
        let words = text.into().into_galley(ui, Some(TextWrapMode::Truncate), width, TextStyle::Body);
        let sense = if words.elided { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(words.size(), sense);
        if words.elided {
            response.help_on_tap(words.text());
        }
        ui.painter().galley(rect.min, words, colour(ui, ColourRole::TEXT));
    });
}
