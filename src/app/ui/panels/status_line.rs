//! The badges in the stage's corner, which say when the run is not simply running.

use egui::{Align2, Context, Rect, Response, RichText, TextWrapMode, Ui, vec2};

use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::ui::style::{colour, muted};
use crate::app::ui::widgets::buttons::{bind_to_shortcut, shortcut_button};
use crate::picture::primitives::theme::ColourRole;

/// The engine is said to be working once it has taken this many seconds.
const NOTICEABLE_WAIT: f64 = 1.0;
/// The way back to the panels shows for this many seconds after the pointer moves.
const POINTER_SECONDS: f32 = 2.0;

pub fn show(ctx: &Context, state: &State, stage: Rect) -> Vec<Action> {
    let mut actions = Vec::new();
    let area = egui::Area::new("badges".into())
        .pivot(Align2::RIGHT_TOP)
        .fixed_pos(stage.right_top() + vec2(-12.0, 12.0));
    area.constrain_to(stage).show(ctx, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.horizontal(|ui| badges(ui, state, &mut actions));
    });
    actions
}

fn badges(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    if state.panels.is_on(Switch::Timings) {
        timings(ui, state);
    }
    if let Some(step) = state.frame.diverged {
        badge(ui, format!("Differs from the recording at step {step}"), ColourRole::WARNING);
    }
    if let Some(step) = state.frame.skipped_edit {
        badge(ui, format!("A change at step {step} no longer fits"), ColourRole::WARNING);
    }
    if state.engine_busy_seconds > NOTICEABLE_WAIT {
        badge(ui, format!("Working, {} s", state.engine_busy_seconds.floor()), ColourRole::MUTED);
    } else if let Some(speed) = state.playback.slowed_to() {
        badge(ui, format!("Running slow: {speed:.1}×"), ColourRole::MUTED);
    }
    if state.frame.is_replaying() {
        let response = badge(ui, "Replaying".to_owned(), ColourRole::ACCENT);
        bind_to_shortcut(ui, response, Shortcut::GoLive, actions);
    }
    let has_pointer_moved = ui.input(|input| input.pointer.time_since_last_movement()) < POINTER_SECONDS;
    if state.panels.is_on(Switch::HidePanels) && has_pointer_moved {
        shortcut_button(ui, "Show the panels", Shortcut::HidePanels, false, actions);
    }
}

fn timings(ui: &mut Ui, state: &State) {
    let step = state.frame.seconds_a_step * 1e3;
    let frame = state.playback.mean_frame_time() * 1e3;
    let history = state.frame.history_bytes / 1_000_000;
    let text = format!("step {step:4.1} ms  frame {frame:3.0} ms  history {history} MB");
    ui.label(muted(ui, text).monospace().background_color(colour(ui, ColourRole::PAPER)));
}

fn badge(ui: &mut Ui, text: String, role: ColourRole) -> Response {
    ui.add(egui::Button::new(RichText::new(text).color(colour(ui, ColourRole::CARD))).fill(colour(ui, role)))
}
