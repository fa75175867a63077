//! Turning a lesson's pages.

use glam::Vec2;

use super::page::{page_setup, show_page};
use super::page_view::keep_stage_in_page;
use super::run::{catch_up, restart};
use super::services::Services;
use crate::app::engine::protocol::Command;
use crate::app::state::State;
use crate::app::state::lesson::Phase;
use crate::app::state::panels::Switch;
use crate::app::state::target::TargetControl;
use crate::teaching::lesson::Ask;

/// Reveals, runs, or goes to the next page: whichever comes next.
pub fn page_on(state: &mut State, services: &mut Services) {
    // A teacher who sees nothing happen presses again, and must not answer a question that nobody has seen.
    if state.is_waiting_for_scene() && state.is_holding_back() {
        return;
    }
    let forces = count_forces(state);
    let Some(lesson) = &mut state.lesson else { return };
    let index = lesson.index();
    if lesson.is_on_detour() {
        show_page(state, services, index);
        return;
    }
    match lesson.phase() {
        Phase::Waiting if lesson.page().ask == Ask::Arrow => {
            // A lone force and the result are the same arrow, so they come out together.
            lesson.set_phase(if forces > 1 { Phase::Revealing(1) } else { Phase::Answered });
        }
        Phase::Waiting if !lesson.page().has_scene() => lesson.set_phase(Phase::Answered),
        Phase::Waiting => run_page(state, services),
        Phase::Revealing(count) if count < forces => lesson.set_phase(Phase::Revealing(count + 1)),
        Phase::Revealing(_) => lesson.set_phase(Phase::Answered),
        // The teacher may move on before the cue, but the class should still get its answer.
        Phase::Running if lesson.page().has_answer() => lesson.set_phase(Phase::Answered),
        Phase::Answered if lesson.has_a_run_to_come() && state.playback.is_paused() => {
            lesson.note_running();
            state.playback.set_paused(false);
        }
        Phase::Running | Phase::Answered if index + 1 < lesson.page_count() => {
            show_page(state, services, index + 1);
        }
        Phase::Running | Phase::Answered => state.notices.notify("That was the last page"),
    }
}

pub fn page_back(state: &mut State, services: &mut Services) {
    let Some(lesson) = &state.lesson else { return };
    let index = if lesson.is_on_detour() { lesson.index() } else { lesson.index().saturating_sub(1) };
    show_page(state, services, index);
}

/// Past the end, to the last page.
pub fn turn_to(state: &mut State, services: &mut Services, index: usize) {
    let Some(lesson) = &state.lesson else { return };
    let index = index.min(lesson.page_count() - 1);
    state.panels.set(Switch::PageList, false);
    // The page on show keeps its votes.
    if index != lesson.index() || lesson.is_on_detour() {
        show_page(state, services, index);
    }
}

/// Its draft stays in the Lessons menu.
pub fn leave(state: &mut State, services: &mut Services) {
    keep_stage_in_page(state, services);
    if state.draft().is_some_and(|draft| !draft.is_saved()) {
        state.notices.explain("The lesson is not saved yet. It is in the Lessons menu.");
    }
    state.lesson = None;
}

pub fn toggle_page_list(state: &mut State) {
    let Some(lesson) = &mut state.lesson else {
        state.notices.notify("No lesson is open");
        return;
    };
    lesson.choose_in_list(lesson.index());
    state.panels.toggle(Switch::PageList);
}

/// Runs the page again, from where it begins to its cue, with the sliders as they are.
pub fn try_again(state: &mut State, services: &mut Services) {
    restart(state, services);
    let Some(lesson) = &mut state.lesson else { return };
    lesson.forget_cue();
    let page = lesson.page();
    services.engine.send(Command::RunUp { start_at: page.start_at, cue: page.cue() });
    // A question about an arrow is about the moment at which its page begins.
    state.playback.set_paused(lesson.stands_still() || page.ask == Ask::Arrow);
    if page.mouse && !lesson.is_editing() {
        // The last volunteer left the pointer on the hunter.
        state.target = TargetControl::new(true);
    }
}

pub fn vote(state: &mut State, choice: usize) {
    if let Some(lesson) = &mut state.lesson {
        lesson.vote(choice);
    }
}

/// Those that act on the selected vehicle.
fn count_forces(state: &State) -> usize {
    let Some(selected) = &state.frame.main.selected else { return 0 };
    selected.links.iter().filter(|(contribution, _)| contribution.applied != Vec2::ZERO).count()
}

fn run_page(state: &mut State, services: &mut Services) {
    catch_up(state, services);
    let Some(lesson) = &mut state.lesson else { return };
    lesson.set_phase(if lesson.page().cue().is_some() { Phase::Running } else { Phase::Answered });
    state.playback.set_paused(false);
    // B would have given the answer away, so it joins only now.
    if lesson.has_question() && lesson.page().compares() {
        let setup = page_setup(state);
        services.engine.send(Command::Open(setup));
    }
}

pub fn turn_to_last(state: &mut State, services: &mut Services) {
    let Some(lesson) = &state.lesson else { return };
    let last = lesson.page_count() - 1;
    turn_to(state, services, last);
}
