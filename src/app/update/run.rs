//! Running the simulation: giving the engine its turns, and taking in what it has finished.

use super::inspect;
use super::rest;
use super::services::Services;
use crate::app::engine::protocol::{Command, FieldFailure, FrameQuery, TurnResult, Unattended};
use crate::app::state::State;
use crate::app::state::document::ScriptFile;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::panels::Switch;
use crate::app::state::script_editor::Fault;
use crate::app::state::target::TargetMode;
use crate::history::session::ScriptFailure;
use crate::scene::view::LeftAlone;

/// With more vehicles than this, a step is slow enough to hold up the answer to a command.
const MANY_VEHICLES: usize = 5000;
/// A run starts over only once no key, button or pointer has stirred for this many seconds.
const IDLE_SECONDS: f64 = 3.0;

/// Hands the engine its commands and the steps that are due. A quick turn is shown in this same frame.
pub fn run_engine(state: &mut State, services: &mut Services) {
    services.engine.interrupt_if_in_the_way(query(state));
    if let Some(result) = services.engine.poll() {
        take_in(state, services, result);
    }
    if !services.engine.is_busy() {
        let steps = steps_due(state, services);
        services.engine.begin_turn(steps, query(state), unattended(state));
        if let Some(result) = services.engine.wait_briefly(state.frame.seconds_a_step) {
            take_in(state, services, result);
        }
    }
    state.engine_busy_seconds = services.engine.busy_seconds();
    clear_if_slow_to_open(state, services);
    inspect::update_commentary(state);
}

/// Or the last page's world, figures and plot would stand under this page's question.
fn clear_if_slow_to_open(state: &mut State, services: &Services) {
    state.opening_since = services.engine.is_opening().then(|| state.opening_since.unwrap_or(state.now));
    if state.is_waiting_for_scene() {
        state.frame = services.engine.empty_frame();
    }
}

/// After a seek or an undo, only the engine knows which scene is on show and which is the latest. Whatever
/// builds on them, saves them or leaves them calls this first. A slow seek is cut short, so the wait is brief.
pub fn catch_up(state: &mut State, services: &mut Services) {
    if services.engine.is_moving_through_history() {
        wait_for_engine(state, services);
    }
}

/// For whatever reads the frame, and must find the user's last command in it.
pub fn wait_for_engine(state: &mut State, services: &mut Services) {
    while !services.engine.is_caught_up() {
        if !services.engine.is_busy() {
            services.engine.begin_turn(0, query(state), None);
        }
        if let Some(result) = services.engine.finish_turn() {
            take_in(state, services, result);
        }
    }
    state.opening_since = None;
}

pub fn set_paused(state: &mut State, services: &mut Services, paused: bool) {
    if paused && !state.playback.is_paused() {
        services.engine.interrupt();
    }
    state.playback.set_paused(paused);
}

/// From the latest scene, so that a restart while rewound loses nothing.
pub fn restart(state: &mut State, services: &mut Services) {
    catch_up(state, services);
    state.documents.begin_again_from(state.documents.open().latest().clone());
    services.engine.send(Command::Restart { keep_ghost: state.panels.is_on(Switch::KeepGhost) });
}

pub fn seek(state: &mut State, services: &mut Services, step: u64) {
    if state.presenting().is_some_and(LessonPlayer::is_held) {
        return;
    }
    set_paused(state, services, true);
    // A drag that rests on one step asks once, or it would cancel its own seek again and again.
    let request = Some((state.gesture, step));
    if state.last_seek != request {
        state.last_seek = request;
        services.engine.send(Command::Seek(step));
    }
}

fn query(state: &State) -> FrameQuery {
    FrameQuery {
        selected: state.view.select,
        measure: state.view.plot.clone(),
        trail_time: state.view.trail_time,
        whole_curve: state.panels.is_on(Switch::Plot),
        is_playing: !state.playback.is_paused(),
    }
}

/// Hops go on while a slider is dragged, since they are what shows its effect.
fn unattended(state: &State) -> Option<Unattended> {
    let action = state.view.left_alone;
    let is_in_hand =
        state.tools.is_editing() || state.tools.drag().is_some() || state.target.mode() == TargetMode::Pinned;
    let was_just_used = state.last_input.is_some_and(|time| state.now - time < IDLE_SECONDS);
    let would_move_the_goal = action == LeftAlone::Hop && state.scene().task.is_some();
    if is_in_hand || would_move_the_goal || (action == LeftAlone::StartOver && was_just_used) {
        return None;
    }
    Some(Unattended { action, after: state.view.left_alone_after })
}

fn steps_due(state: &mut State, services: &Services) -> u32 {
    let is_slow = state.world().vehicle_count() > MANY_VEHICLES;
    if services.engine.is_about_to_begin_a_run() || (is_slow && services.engine.has_user_commands()) {
        return 0;
    }
    let dt = state.scene().dt();
    state.playback.take_steps(dt)
}

fn take_in(state: &mut State, services: &Services, result: TurnResult) {
    let TurnResult { frame, events } = result;
    state.frame = frame;
    rest::disturb(state);
    if events.swapped_runs {
        state.documents.begin_again_from(state.frame.latest_scene.clone());
    }
    // Until then, the document is ahead of the frame.
    if services.engine.is_caught_up() {
        state.documents.follow_engine(state.frame.main.world.scene.clone(), state.frame.latest_scene.clone());
        state.view = state.view.with_names_from(&state.scene().view);
        if state.scene().check_quantity(&state.view.plot).is_err() {
            state.view.plot = state.scene().view.plot.clone();
        }
    }

    state.playback.note_simulated(events.simulated_seconds);
    state.script_editor.print(events.printed);
    if events.cue_came {
        note_cue(state);
    }
    for refusal in events.refusals {
        state.notices.notify_error(refusal);
    }
    for failure in events.script_failures {
        note_script_failure(state, failure);
    }
    if let Some(FieldFailure { source, message, line }) = events.field_failure {
        // Nothing can go on without its field.
        state.playback.set_paused(true);
        state.notices.notify_error(&message);
        state.script_editor.set_fault(Some(Fault { message, source, line }));
    }
}

fn note_cue(state: &mut State) {
    state.playback.set_paused(true);
    if let Some(lesson) = &mut state.lesson
        && !lesson.is_on_detour()
    {
        lesson.note_cue(
            state.frame.main.world.step,
            state.frame.main.selected.as_ref().map(|selected| selected.body.position),
        );
    }
}

/// The engine has gone back to an earlier text, or muted the link. The text that failed is still the user's.
fn note_script_failure(state: &mut State, failure: ScriptFailure) {
    let ScriptFailure { link, source, message, line, muted } = failure;
    state.notices.notify_error(&message);
    state.script_editor.set_fault(Some(Fault { message, source: source.clone(), line }));
    if muted {
        state.script_editor.note_muted(link);
        return;
    }
    let document = state.documents.open_mut();
    if let Some(file) = document.script_files().get(&link)
        && file.text == source
    {
        document.set_script_file(link, ScriptFile { is_faulty: true, ..file.clone() });
    }
    if !document.has_draft(link.into()) {
        document.set_draft(link.into(), source);
    }
}
