//! The line under the world. It says whether the mouse leads and how to make it, unless the run is not
//! simply running: then it says that.

use egui::{Align2, Context, RichText, TextWrapMode, Ui, vec2};

use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::state::target::Lead;
use crate::app::ui::style::{colour, muted};
use crate::app::ui::viewport::StageRects;
use crate::app::ui::widgets::buttons::{bind_to_shortcut, shortcut_button};
use crate::app::ui::widgets::rects;
use crate::picture::primitives::font::extent;
use crate::picture::primitives::theme::ColourRole;

/// The engine is said to be working once it has taken this many seconds.
const NOTICEABLE_WAIT: f64 = 1.0;
/// The way back to the panels shows for this many seconds after the pointer moves.
const POINTER_SECONDS: f32 = 2.0;
/// The size of the words, as a share of the line's height.
const TEXT_SHARE: f32 = 0.65;
/// In points, where the stage has left no room for the line.
const FLOATING_HEIGHT: f32 = 28.0;

struct Status {
    text: String,
    role: ColourRole,
    /// Whether it is written on its colour, and not in it.
    is_loud: bool,
    /// What a click on it does.
    shortcut: Option<Shortcut>,
}

pub fn show(ctx: &Context, state: &State, stage: StageRects) -> Vec<Action> {
    let mut actions = Vec::new();
    let status = match stage.status_line {
        Some(_) => trouble(state).or_else(|| Some(lead(state))),
        None => trouble(state),
    };
    if let Some(status) = status {
        // A slide gives its room to the stage, and so has the rare trouble in a corner.
        let corner = stage.world.left_bottom() + vec2(8.0, -8.0 - FLOATING_HEIGHT);
        let floating = egui::Rect::from_min_size(corner, vec2(stage.world.width(), FLOATING_HEIGHT));
        let line = stage.status_line.unwrap_or(floating);
        egui::Area::new("status".into()).fixed_pos(line.min).constrain(false).show(ctx, |ui| {
            write(ui, &status, line.size(), &mut actions);
        });
    }
    let corner = egui::Area::new("corner".into()).pivot(Align2::RIGHT_TOP);
    corner.fixed_pos(stage.world.right_top() + vec2(-8.0, 8.0)).constrain_to(stage.whole).show(ctx, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.horizontal(|ui| on_request(ui, state, &mut actions));
    });
    actions
}

/// The most pressing, if there is any.
fn trouble(state: &State) -> Option<Status> {
    let loud = |text, role, shortcut| Some(Status { text, role, is_loud: true, shortcut });
    if state.engine_busy_seconds > NOTICEABLE_WAIT {
        loud(format!("Working, {} s", state.engine_busy_seconds.floor()), ColourRole::MUTED, None)
    } else if let Some(step) = state.frame.diverged {
        loud(format!("Differs from the recording at step {step}"), ColourRole::WARNING, None)
    } else if let Some(step) = state.frame.skipped_edit {
        loud(format!("A change at step {step} no longer fits"), ColourRole::WARNING, None)
    } else if state.frame.is_replaying() {
        loud("Replaying. L goes live.".to_owned(), ColourRole::ACCENT, Some(Shortcut::GoLive))
    } else {
        None
    }
}

fn lead(state: &State) -> Status {
    let (text, shortcut) = match state.lead() {
        Lead::Unheeded => ("The mouse does not lead here.", None),
        _ if state.tools.tool().is_some() => ("A tool has the mouse. Esc drops it.", Some(Shortcut::Escape)),
        Lead::Pinned => ("Pinned. P lets the mouse lead.", Some(Shortcut::Pin)),
        Lead::Off => ("Press M to lead with the mouse.", Some(Shortcut::Mouse)),
        _ if state.playback.is_paused() => ("Paused. After Space, the mouse leads.", Some(Shortcut::Pause)),
        Lead::Ready => ("Move the mouse in here to lead.", None),
        Lead::Leading => ("The mouse leads. M lets go.", Some(Shortcut::Mouse)),
    };
    let mut text = text.to_owned();
    if let Some(speed) = state.playback.slowed_to() {
        text = format!("Running slow: {speed:.1}×. {text}");
    }
    let is_leading = state.lead() == Lead::Leading && !state.playback.is_paused();
    let role = if state.lead() == Lead::Unheeded { ColourRole::MUTED } else { ColourRole::ACCENT };
    Status { text, role, is_loud: is_leading, shortcut }
}

fn write(ui: &mut Ui, status: &Status, room: egui::Vec2, actions: &mut Vec<Action>) {
    let padding = if status.is_loud { 10.0 } else { 0.0 };
    ui.spacing_mut().button_padding = vec2(padding, room.y * 0.1);
    let usual_size = room.y * TEXT_SHARE;
    let width_at_usual_size = extent(&status.text, usual_size, false).x;
    let size = usual_size * ((room.x - 2.0 * padding) / width_at_usual_size).clamp(0.5, 1.0);

    let (ink, fill) =
        if status.is_loud { (ColourRole::CARD, status.role) } else { (status.role, ColourRole::CARD) };
    let text = RichText::new(&status.text).size(size).color(colour(ui, ink));
    let response = ui.add(egui::Button::new(text).fill(colour(ui, fill)).wrap_mode(TextWrapMode::Extend));
    rects::name(ui, "status", response.rect);
    match status.shortcut {
        Some(Shortcut::GoLive) => bind_to_shortcut(ui, response, Shortcut::GoLive, actions),
        Some(shortcut) if response.clicked() => actions.push(Action::Shortcut(shortcut)),
        Some(_) | None => {}
    }
}

/// What shows only when it is asked for.
fn on_request(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    if state.panels.is_on(Switch::Timings) {
        timings(ui, state);
    }
    let has_pointer_moved = ui.input(|input| input.pointer.time_since_last_movement()) < POINTER_SECONDS;
    // A slide has a button of its own.
    if state.panels.is_on(Switch::HidePanels) && has_pointer_moved && state.presenting().is_none() {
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
