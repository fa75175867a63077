//! With the panels hidden, a lesson's page keeps its sliders, in large type.

use egui::{Context, FontId, TextStyle};

use super::scene_sliders::{named_slider, named_sliders};
use crate::app::action::Action;
use crate::app::state::State;
use crate::app::ui::style::panel_frame;

/// In points, for each slider.
const NARROWEST: f32 = 400.0;
const MAX_COLUMNS: usize = 3;
const MAX_ROWS: usize = 3;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let sliders = named_sliders(state);
    if state.presenting().is_none() || sliders.is_empty() {
        return actions;
    }
    egui::TopBottomPanel::bottom("presenter sliders").frame(panel_frame(ctx, 20, 10)).show(ctx, |ui| {
        for style in [TextStyle::Body, TextStyle::Button] {
            ui.style_mut().text_styles.insert(style, FontId::proportional(20.0));
        }
        ui.spacing_mut().item_spacing = egui::vec2(24.0, 8.0);
        let column_count = ((ui.available_width() / NARROWEST) as usize).clamp(1, MAX_COLUMNS);
        for row in sliders.chunks(column_count).take(MAX_ROWS) {
            ui.columns(column_count, |columns| {
                for (ui, parameter) in columns.iter_mut().zip(row) {
                    named_slider(ui, state, parameter.clone(), &mut actions);
                }
            });
        }
    });
    actions
}
