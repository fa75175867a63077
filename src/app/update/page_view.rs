//! While a lesson is being edited, what is done on the stage becomes part of the page when that is left.

use super::run::wait_for_engine;
use super::services::Services;
use super::sliders::accept_or_report;
use crate::app::state::State;
use crate::files::writers::lesson_draft::PageEdit;

/// The stage stays as it is.
pub fn keep_stage_in_page(state: &mut State, services: &mut Services) {
    if state.editing_page().is_none() {
        return;
    }
    accept_or_report(state, services);
    wait_for_engine(state, services);
    if !state.has_stage_left_its_page() {
        return;
    }
    let edit = PageEdit::Stage(Box::new(state.capture()));
    let Some(player) = &mut state.lesson else { return };
    let Some(draft) = state.drafts.iter_mut().find(|draft| draft.origin() == player.origin()) else { return };
    let index = player.index();
    let outcome = draft.change(index, None, |lesson| lesson.edit(index, &edit));
    match outcome {
        Ok(()) => {
            player.replace_lesson(draft.lesson().lesson().into());
            state.documents.note_kept_in_lesson();
        }
        Err(error) => state.notices.notify_error(error.about("The page is as it was")),
    }
}
