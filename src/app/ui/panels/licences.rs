//! Steerlab's licence, and the notices of other people's work in it.

use std::sync::LazyLock;

use egui::{Align2, Context, Label, RichText, TextStyle};

use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::ui::widgets::dialog::Dialog;
use crate::app::ui::widgets::scroll;
use crate::licences;

/// In points: enough for most lines.
const WIDTH: f32 = 670.0;

static LINES: LazyLock<Vec<&str>> = LazyLock::new(|| licences::TEXT.lines().collect());

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    if !state.panels.is_on(Switch::Licences) {
        return Vec::new();
    }
    let dialog = Dialog { title: "Licences", width: WIDTH, corner: Align2::CENTER_CENTER };
    let is_closed = dialog.show_bare(ctx, |ui, height| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let line_height = ui.text_style_height(&TextStyle::Monospace);
        let area = scroll::area("licences", height).hscroll(true).auto_shrink(false);
        // There are thousands of lines, and only those in sight are laid out.
        area.show_rows(ui, line_height, LINES.len(), |ui, in_sight| {
            for line in &LINES[in_sight] {
                ui.add(Label::new(RichText::new(*line).monospace()).extend());
            }
        });
    });
    if is_closed { vec![Action::Toggle(Switch::Licences)] } else { Vec::new() }
}
