//! The keys that mean something else on a lesson's page, or must wait until its question is answered.

use super::authoring;
use super::lesson::{page_on, try_again, turn_to};
use super::services::Services;
use crate::app::action::LessonAction;
use crate::app::action::Shortcut::{self, *};
use crate::app::state::State;
use crate::app::state::lesson::Phase;
use crate::app::state::panels::Switch;

const ANSWER_FIRST: &str = "The question is still open. Reveal, or PageDown, gives the answer.";
const NO_SCENE: &str = "This page has no scene. ▸ or PageDown goes on.";

/// Gives back a shortcut that is to do what it always does.
pub fn intercept(state: &mut State, services: &mut Services, shortcut: Shortcut) -> Option<Shortcut> {
    if state.panels.is_on(Switch::PageList)
        && let Some(lesson) = &mut state.lesson
        && matches!(shortcut, SliderBefore | SliderAfter | Confirm)
    {
        let chosen = lesson.chosen_in_list();
        match shortcut {
            SliderBefore => lesson.choose_in_list(chosen.saturating_sub(1)),
            SliderAfter => lesson.choose_in_list(chosen + 1),
            _ => turn_to(state, services, chosen),
        }
        return None;
    }
    let Some(lesson) = state.presenting() else { return Some(shortcut) };
    let spoils_the_answer = (lesson.is_held() && moves_the_run(shortcut))
        || (lesson.is_question_open() && matches!(shortcut, Inspect | Compare | Mouse | Pin | NextVehicle));
    if shortcut == Undo && lesson.is_editing() && !state.frame.can_undo {
        authoring::apply(state, services, LessonAction::Undo);
    } else if shortcut == Save && state.draft_on_show().is_some() {
        return Some(shortcut);
    } else if !lesson.page().has_scene() && needs_a_scene(shortcut) {
        state.notices.notify(NO_SCENE);
    } else if spoils_the_answer {
        state.notices.notify(ANSWER_FIRST);
    } else if shortcut == Pause && lesson.phase() == Phase::Waiting && !lesson.has_question() {
        page_on(state, services);
    } else if shortcut == Restart {
        try_again(state, services);
    } else if shortcut == Inspect && state.panels.is_on(Switch::HidePanels) {
        // The working is in the side panel.
        state.panels.set(Switch::HidePanels, false);
        return (!state.panels.is_on(Switch::Inspector)).then_some(shortcut);
    } else {
        return Some(shortcut);
    }
    None
}

/// Or shows where it is going.
fn moves_the_run(shortcut: Shortcut) -> bool {
    matches!(shortcut, Pause | StepOn | StepBack | Restart | GoLive | Plot | SliderDown | SliderUp)
}

fn needs_a_scene(shortcut: Shortcut) -> bool {
    moves_the_run(shortcut)
        || matches!(shortcut, Inspect | Compare | Mouse | Pin | NextVehicle | Edit | Undo | Redo | Save)
}
