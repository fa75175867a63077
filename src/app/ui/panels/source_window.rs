//! A built-in behaviour's own source file.

use egui::{Align2, Context, RichText, vec2};

use crate::app::action::Action;
use crate::app::state::State;
use crate::app::ui::style::colour;
use crate::picture::primitives::theme::ColourRole;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let Some(source) = state.panels.source() else { return Vec::new() };
    let room = ctx.screen_rect().size() - vec2(60.0, 140.0);
    let mut stays_open = true;
    egui::Window::new(format!("src/behaviours/{}.rs", source.kind))
        .open(&mut stays_open)
        .collapsible(false)
        .anchor(Align2::LEFT_TOP, [16.0, 56.0])
        .fixed_size(room.clamp(vec2(1.0, 1.0), vec2(880.0, 900.0)))
        .scroll(true)
        .show(ctx, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for line in source.text.lines() {
                let is_comment = line.trim_start().starts_with("//");
                let role =
                    if is_comment { ColourRole::named("cohesion").legible() } else { ColourRole::TEXT };
                ui.add(egui::Label::new(RichText::new(line).monospace().color(colour(ui, role))).extend());
            }
        });
    if stays_open { Vec::new() } else { vec![Action::ShowSource(None)] }
}
