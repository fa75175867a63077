//! Every recovery copy that no window is working on, to open or to discard.

use egui::{Align2, Context, Ui};

use crate::app::action::{Action, RecoveryAction};
use crate::app::platform::recovery::{Importance, RecoveryCopy};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::ui::style::muted;
use crate::app::ui::widgets::buttons::lit_button;
use crate::text::printable;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    if !state.panels.is_on(Switch::RecoveryList) {
        return actions;
    }
    let mut stays_open = true;
    let window = egui::Window::new("Unsaved work").open(&mut stays_open).collapsible(false).resizable(false);
    window.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).show(ctx, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        egui::ScrollArea::vertical().max_height(ctx.screen_rect().height() * 0.6).show(ui, |ui| {
            egui::Grid::new("copies").spacing([14.0, 6.0]).show(ui, |ui| {
                for (index, copy) in state.listed_copies.iter().enumerate() {
                    row(ui, index, copy, &mut actions);
                    ui.end_row();
                }
            });
        });
        if state.listed_copies.is_empty() {
            ui.label("Nothing has been left behind.");
        }
        ui.label(muted(
            ui,
            "A scene that you changed in this window has its changes when you go back to it.",
        ));
    });
    if !stays_open {
        actions.push(Action::Toggle(Switch::RecoveryList));
    }
    actions
}

fn row(ui: &mut Ui, index: usize, copy: &RecoveryCopy, actions: &mut Vec<Action>) {
    ui.label(printable(&copy.name));
    ui.label(muted(ui, copy.age_in_words()));
    ui.label(muted(ui, if copy.importance == Importance::Tuning { "sliders only" } else { "" }));
    if lit_button(ui, format_args!("open copy {index}"), "Open", false).clicked() {
        actions.push(Action::Recovery(RecoveryAction::Open(copy.clone())));
    }
    if lit_button(ui, format_args!("discard copy {index}"), "Discard", false).clicked() {
        actions.push(Action::Recovery(RecoveryAction::Discard(copy.clone())));
    }
}
