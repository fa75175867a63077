//! The list of keys. Every line is also a button.

use egui::{Align2, Context, Ui};

use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::ui::keys::{BINDINGS, Binding};
use crate::app::ui::style::bold;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    if !state.panels.is_on(Switch::KeyList) {
        return actions;
    }
    let mut stays_open = true;
    let height = ctx.screen_rect().height() - 90.0;
    let window = egui::Window::new("Keys").open(&mut stays_open).collapsible(false).resizable(false);
    window.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).show(ctx, |ui| {
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(560.0)).show(
            ui,
            |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.label("1 to 9 open the nine modes. Any line here can also be clicked.");
                egui::Grid::new("keys").spacing([14.0, 4.0]).show(ui, |ui| two_columns(ui, &mut actions));
            },
        );
    });
    if !stays_open {
        actions.push(Action::Toggle(Switch::KeyList));
    }
    actions
}

fn two_columns(ui: &mut Ui, actions: &mut Vec<Action>) {
    let (left, right) = BINDINGS.split_at(BINDINGS.len().div_ceil(2));
    for (row, binding) in left.iter().enumerate() {
        line(ui, binding, actions);
        if let Some(binding) = right.get(row) {
            line(ui, binding, actions);
        }
        ui.end_row();
    }
}

fn line(ui: &mut Ui, binding: &Binding, actions: &mut Vec<Action>) {
    let keys: Vec<String> = binding.presses.iter().map(|press| press.name()).collect();
    ui.label(bold(keys.join("  "), 14.0));
    if ui.add(egui::Button::new(binding.does).frame(false)).clicked() {
        actions.push(Action::Shortcut(binding.shortcut));
    }
}
