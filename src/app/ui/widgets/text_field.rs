//! Fields for words, which take effect as they are typed.

use std::hash::Hash;

use egui::{FontId, TextEdit, Ui};

use super::rects;
use crate::app::ui::style::colour;
use crate::picture::primitives::theme::ColourRole;

pub struct TextField<'a> {
    /// By which tests find it.
    pub name: &'a str,
    /// What it says while it is empty.
    pub hint: &'a str,
    pub font: FontId,
    /// With one, it takes no line breaks.
    pub rows: usize,
}

impl TextField<'_> {
    /// Takes the whole width, and gives the new text if it has changed. The field has an undo of its own, and
    /// the `subject` keeps that from bringing in the words of another.
    pub fn show(self, ui: &mut Ui, subject: impl Hash, text: &str) -> Option<String> {
        let mut text = text.to_owned();
        let field =
            if self.rows > 1 { TextEdit::multiline(&mut text) } else { TextEdit::singleline(&mut text) };
        let hint = egui::RichText::new(self.hint)
            .font(self.font.clone())
            .color(colour(ui, ColourRole::MUTED.faded(0.7)));
        ui.visuals_mut().widgets.inactive.bg_stroke = (1.0, colour(ui, ColourRole::RULE)).into();
        let field = field.id(egui::Id::new((self.name, subject))).hint_text(hint).font(self.font);
        let response = ui.add(field.desired_rows(self.rows).desired_width(ui.available_width()));
        rects::name(ui, self.name, response.rect.intersect(ui.clip_rect()));
        response.changed().then_some(text)
    }
}
