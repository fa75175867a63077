//! Offering, opening and discarding recovery copies.

use super::autosave::write_copies;
use super::open::recover;
use super::services::Services;
use crate::app::action::RecoveryAction;
use crate::app::platform::recovery::{Importance, RecoveryCopy};
use crate::app::state::State;
use crate::app::state::panels::Switch;

pub fn apply(state: &mut State, services: &mut Services, action: RecoveryAction) {
    match action {
        RecoveryAction::Open(copy) => {
            state.panels.set(Switch::RecoveryList, false);
            let outcome = recover(state, services, &copy);
            state.notices.report(outcome);
        }
        RecoveryAction::Discard(copy) => discard(state, services, &copy),
        RecoveryAction::Later => state.offered_copies.clear(),
        RecoveryAction::ShowList => {
            write_copies(state, services);
            state.listed_copies = copies_left_behind(state, services);
            state.panels.set(Switch::RecoveryList, true);
        }
    }
}

/// At the start. A lecture is not greeted with sliders that the last one moved.
pub fn offer_copies(state: &mut State, services: &Services) {
    state.offered_copies = copies_left_behind(state, services);
    state.offered_copies.retain(|copy| copy.importance == Importance::Work);
}

/// Those that no window is working on.
fn copies_left_behind(state: &State, services: &Services) -> Vec<RecoveryCopy> {
    let Some(user_data) = &services.user_data else { return Vec::new() };
    let mut copies = user_data.copies();
    copies.retain(|copy| !state.documents.is_live_copy(&copy.path));
    copies.retain(|copy| state.drafts.iter().all(|draft| draft.copy_path() != Some(&copy.path)));
    copies
}

fn discard(state: &mut State, services: &Services, copy: &RecoveryCopy) {
    let Some(user_data) = &services.user_data else { return };
    if let Err(error) = user_data.delete_copy(&copy.path) {
        state.notices.notify_error(error);
        return;
    }
    state.documents.forget_copy(&copy.path);
    state.offered_copies.retain(|offered| offered.path != copy.path);
    state.listed_copies.retain(|listed| listed.path != copy.path);
}
