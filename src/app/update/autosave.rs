//! Writing out whatever would be lost if the program ended now: recovery copies and settings.

use super::run::catch_up;
use super::services::Services;
use super::sliders::accept_or_report;
use crate::app::platform::storage::UserData;
use crate::app::state::documents::Tracked;
use crate::app::state::{Closing, State};
use crate::error::Error;

/// Brings every document's recovery copy up to date. One that fails is tried again the next time.
pub fn write_copies(state: &mut State, services: &mut Services) {
    let Some(user_data) = &mut services.user_data else { return };
    if !state.documents.all().any(Tracked::needs_copying) {
        return;
    }
    let began = services.clock.now();
    let mut outcome = Ok(());
    for tracked in state.documents.all_mut().filter(|tracked| tracked.needs_copying()) {
        outcome = write_copy(tracked, user_data.as_mut());
        // An older copy must not be written over while what was set aside from it is not on the disk.
        if outcome.is_err() {
            break;
        }
    }
    if let Err(error) = &outcome
        && !state.upkeep.copying_fails()
    {
        state.notices.notify_error(format!("Unsaved work cannot be kept for the next start. {error}"));
    }
    state.upkeep.note_copying(state.now, services.clock.now() - began, outcome.is_ok());
}

fn write_copy(tracked: &mut Tracked, user_data: &mut dyn UserData) -> Result<(), Error> {
    let document = tracked.document();
    let new_path = match document.unsaved_work() {
        Some(work) => Some(user_data.write_copy(document.name(), tracked.copy_number(), &work)?),
        None => None,
    };
    if let Some(old_path) = tracked.copy_path()
        && Some(old_path) != new_path.as_deref()
    {
        user_data.delete_copy(old_path)?;
    }
    tracked.note_copied(new_path);
    Ok(())
}

/// Whoever or whatever has deleted the open document's copy, the work is still unsaved.
pub fn look_for_missing_copies(state: &mut State, services: &Services) {
    let tracked = state.documents.open_tracked_mut();
    if tracked.copy_path().is_some_and(|path| services.storage.entry_kind(path).is_none()) {
        tracked.note_copy_missing();
    }
}

pub fn load_settings(state: &mut State, services: &Services) {
    let Some(user_data) = &services.user_data else { return };
    match user_data.load_settings() {
        Ok(settings) => {
            state.upkeep.note_settings_on_disk(&settings);
            state.settings = settings;
        }
        Err(error) => {
            state
                .notices
                .notify_error(format!("{error}. Until it is mended or deleted, settings are not kept."));
        }
    }
}

pub fn save_settings(state: &mut State, services: &Services) {
    if let Some(user_data) = &services.user_data
        && state.upkeep.must_save(&state.settings)
    {
        // Noted even if it fails, so that the error is shown once for each change.
        state.upkeep.note_settings_on_disk(&state.settings);
        state.notices.report(user_data.save_settings(&state.settings));
    }
}

/// Writes out now what would otherwise wait a moment.
pub fn keep_work(state: &mut State, services: &mut Services) {
    write_copies(state, services);
    save_settings(state, services);
}

/// The window stays open the first time, if closing it would lose work.
pub fn close(state: &mut State, services: &mut Services) {
    accept_or_report(state, services);
    catch_up(state, services);
    keep_work(state, services);
    if state.closing == Closing::No && state.documents.has_work_without_a_copy() {
        state.closing = Closing::Warned;
        state
            .notices
            .notify_error("Unsaved work cannot be kept. Save it, or close the window again to lose it.");
    } else {
        state.closing = Closing::Yes;
    }
}
