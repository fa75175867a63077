//! The list of keys. Every line is also a button.

use egui::{Align, Align2, Context, FontId, Sense, Ui, vec2};

use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::ui::keys::{BINDINGS, Binding};
use crate::app::ui::screen::{self, Form};
use crate::app::ui::style::{BODY_SIZE, BOLD, colour};
use crate::app::ui::widgets::dialog::Dialog;
use crate::app::ui::widgets::{fitted, rects};
use crate::picture::primitives::theme::ColourRole;

/// In points.
const COLUMN_WIDTH: f32 = 380.0;
const NARROWEST_COLUMN: f32 = 310.0;
/// Of a line's width.
const KEYS_SHARE: f32 = 0.31;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    if !state.panels.is_on(Switch::KeyList) {
        return actions;
    }
    let dialog = Dialog { title: "Keys", width: 2.0 * COLUMN_WIDTH + 20.0, corner: Align2::CENTER_CENTER };
    let is_closed = dialog.show(ctx, |ui| {
        ui.label("1 to 9 open the nine modes. Any line here can also be clicked or tapped.");
        let columns = if ui.available_width() >= 2.0 * NARROWEST_COLUMN { 2 } else { 1 };
        ui.columns(columns, |uis| {
            for (ui, bindings) in uis.iter_mut().zip(BINDINGS.chunks(BINDINGS.len().div_ceil(columns))) {
                for binding in bindings {
                    line(ui, state, binding, &mut actions);
                }
            }
        });
    });
    // On a phone it hides whatever the line has done.
    if is_closed || (Form::of(ctx).is_phone() && !actions.is_empty()) {
        actions.insert(0, Action::Toggle(Switch::KeyList));
    }
    actions
}

fn line(ui: &mut Ui, state: &State, binding: &Binding, actions: &mut Vec<Action>) {
    let size = vec2(ui.available_width(), screen::row_height(ui.ctx()));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    rects::name(ui, format_args!("key {:?}", binding.shortcut), rect);
    if response.hovered() {
        ui.painter().rect_filled(rect, 4.0, colour(ui, ColourRole::RULE.faded(0.45)));
    }
    let presses =
        binding.presses.iter().filter(|press| !(state.is_in_browser && press.is_kept_by_browsers()));
    let keys: Vec<String> = presses.map(|press| press.name()).collect();
    let (left, right) = rect.split_left_right_at_fraction(KEYS_SHARE);
    let keys_font = FontId::new(BODY_SIZE - 0.5, BOLD.clone());
    fitted::write(ui, left, Align::Min, &keys.join("  "), keys_font, ColourRole::TEXT);
    fitted::write(ui, right, Align::Min, binding.does, FontId::proportional(BODY_SIZE), ColourRole::TEXT);
    if response.clicked() {
        actions.push(Action::Shortcut(binding.shortcut));
    }
}
