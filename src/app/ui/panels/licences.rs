//! Steerlab's licence, and the notices of other people's work in it.

use std::sync::LazyLock;

use egui::{Align2, Context, Label, RichText, ScrollArea, TextStyle, vec2};

use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::licences;

static LINES: LazyLock<Vec<&str>> = LazyLock::new(|| licences::TEXT.lines().collect());

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    if !state.panels.is_on(Switch::Licences) {
        return Vec::new();
    }
    let room = ctx.screen_rect().size() - vec2(40.0, 100.0);
    let mut stays_open = true;
    egui::Window::new("Licences")
        .open(&mut stays_open)
        .collapsible(false)
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .fixed_size(room.clamp(vec2(1.0, 1.0), vec2(670.0, 900.0)))
        .show(ctx, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let line_height = ui.text_style_height(&TextStyle::Monospace);
            // There are thousands of lines, and only those in sight are laid out.
            ScrollArea::both().auto_shrink(false).show_rows(ui, line_height, LINES.len(), |ui, in_sight| {
                for line in &LINES[in_sight] {
                    ui.add(Label::new(RichText::new(*line).monospace()).extend());
                }
            });
        });
    if stays_open { Vec::new() } else { vec![Action::Toggle(Switch::Licences)] }
}
