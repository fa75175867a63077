//! A built-in behaviour's own source file.

use egui::{Align2, Context, RichText};

use crate::app::action::Action;
use crate::app::state::State;
use crate::app::ui::style::colour;
use crate::app::ui::widgets::dialog::Dialog;
use crate::picture::primitives::theme::ColourRole;

/// In points: enough for the longest line.
const WIDTH: f32 = 890.0;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let Some(source) = state.panels.source() else { return Vec::new() };
    let title = format!("src/behaviours/{}.rs", source.kind);
    let is_closed = Dialog { title: &title, width: WIDTH, corner: Align2::LEFT_TOP }.show(ctx, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for line in source.text.lines() {
            let is_comment = line.trim_start().starts_with("//");
            let role = if is_comment { ColourRole::named("cohesion").legible() } else { ColourRole::TEXT };
            ui.add(egui::Label::new(RichText::new(line).monospace().color(colour(ui, role))).wrap());
        }
    });
    if is_closed { vec![Action::ShowSource(None)] } else { Vec::new() }
}
