//! Every recovery copy that no window is working on, to open or to discard.

use egui::{Align2, Context, Ui};

use crate::app::action::{Action, RecoveryAction};
use crate::app::platform::recovery::{Importance, RecoveryCopy};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::ui::style::muted;
use crate::app::ui::widgets::buttons::lit_button;
use crate::app::ui::widgets::dialog::Dialog;
use crate::app::ui::widgets::labels::{from_right, label_from_left};
use crate::text::printable;

/// In points.
const WIDTH: f32 = 560.0;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    if !state.panels.is_on(Switch::RecoveryList) {
        return actions;
    }
    let dialog = Dialog { title: "Unsaved work", width: WIDTH, corner: Align2::CENTER_CENTER };
    let is_closed = dialog.show(ctx, |ui| {
        for (index, copy) in state.listed_copies.iter().enumerate() {
            ui.horizontal(|ui| from_right(ui, |ui| row(ui, index, copy, &mut actions)));
        }
        if state.listed_copies.is_empty() {
            ui.label("Nothing has been left behind.");
        }
        ui.label(muted(
            ui,
            "A scene that you changed in this window has its changes when you go back to it.",
        ));
    });
    if is_closed {
        actions.push(Action::Toggle(Switch::RecoveryList));
    }
    actions
}

fn row(ui: &mut Ui, index: usize, copy: &RecoveryCopy, actions: &mut Vec<Action>) {
    if lit_button(ui, format_args!("discard copy {index}"), "Discard", false).clicked() {
        actions.push(Action::Recovery(RecoveryAction::Discard(copy.clone())));
    }
    if lit_button(ui, format_args!("open copy {index}"), "Open", false).clicked() {
        actions.push(Action::Recovery(RecoveryAction::Open(copy.clone())));
    }
    let kind = if copy.importance == Importance::Tuning { ", sliders only" } else { "" };
    label_from_left(ui, format!("{}, {}{kind}", printable(&copy.name), copy.age_in_words()));
}
