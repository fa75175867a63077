//! Writing out whatever would be lost if the program ended now: recovery copies and settings.

use std::path::{Path, PathBuf};

use super::page_view::keep_stage_in_page;
use super::run::catch_up;
use super::services::Services;
use super::sliders::accept_or_report;
use crate::app::platform::recovery::Importance;
use crate::app::platform::storage::UserData;
use crate::app::state::documents::Tracked;
use crate::app::state::drafts::Draft;
use crate::app::state::{Closing, State};
use crate::error::Error;

/// Brings every document's recovery copy up to date. One that fails is tried again the next time.
pub fn write_copies(state: &mut State, services: &mut Services) {
    let Some(user_data) = &mut services.user_data else { return };
    if !state.documents.all().any(Tracked::needs_copying) && !state.drafts.iter().any(Draft::needs_copying) {
        return;
    }
    let began = services.clock.now();
    let outcome = write_each_copy(state, user_data.as_mut());
    if let Err(error) = &outcome
        && !state.upkeep.copying_fails()
    {
        state.notices.notify_error(format!("Unsaved work cannot be kept for the next start. {error}"));
    }
    state.upkeep.note_copying(state.now, services.clock.now() - began, outcome.is_ok());
}

/// It stops at the first failure: an older copy must not go while what was taken from it is not on the disk.
fn write_each_copy(state: &mut State, user_data: &mut dyn UserData) -> Result<(), Error> {
    for draft in state.drafts.iter_mut().filter(|draft| draft.needs_copying()) {
        let unsaved = (!draft.is_saved()).then(|| (Importance::Work, draft.lesson().to_toml()));
        let path = replace_copy(user_data, &draft.name(), draft.copy_number(), draft.copy_path(), unsaved)?;
        draft.note_copied(path);
    }
    for tracked in state.documents.all_mut().filter(|tracked| tracked.needs_copying()) {
        let document = tracked.document();
        let unsaved = document.unsaved_work().map(|work| (work.importance, work.to_text()));
        let path =
            replace_copy(user_data, document.name(), tracked.copy_number(), tracked.copy_path(), unsaved)?;
        tracked.note_copied(path);
    }
    Ok(())
}

/// Gives where the copy now is, if there is anything to keep.
fn replace_copy(
    user_data: &mut dyn UserData,
    name: &str,
    number: u64,
    old_path: Option<&Path>,
    unsaved: Option<(Importance, String)>,
) -> Result<Option<PathBuf>, Error> {
    let new_path = match unsaved {
        Some((importance, text)) => Some(user_data.write_copy(name, number, importance, &text)?),
        None => None,
    };
    if let Some(old_path) = old_path
        && Some(old_path) != new_path.as_deref()
    {
        user_data.delete_copy(old_path)?;
    }
    Ok(new_path)
}

/// Whoever or whatever has deleted the open document's copy, the work is still unsaved.
pub fn look_for_missing_copies(state: &mut State, services: &Services) {
    let is_missing = |path: &Path| services.storage.entry_kind(path).is_none();
    let tracked = state.documents.open_tracked_mut();
    if tracked.copy_path().is_some_and(is_missing) {
        tracked.note_copy_missing();
    }
    for draft in state.drafts.iter_mut().filter(|draft| draft.copy_path().is_some_and(is_missing)) {
        draft.note_copy_missing();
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
    keep_stage_in_page(state, services);
    keep_work(state, services);
    if state.closing == Closing::No && state.has_work_without_a_copy() {
        state.closing = Closing::Warned;
        state
            .notices
            .notify_error("Unsaved work cannot be kept. Save it, or close the window again to lose it.");
    } else {
        state.closing = Closing::Yes;
    }
}
