//! Typing and applying a script, and following its file.

use super::autosave::write_copies;
use super::edit;
use super::rest;
use super::run::catch_up;
use super::services::Services;
use crate::app::engine::protocol::Command;
use crate::app::state::State;
use crate::app::state::document::ScriptFile;
use crate::app::state::script_editor::Fault;
use crate::error::Error;
use crate::files::writers::original;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::link::LinkId;
use crate::scene::scripts::ScriptId;

/// Runs the editor's text, and saves it to its file if it has one.
pub fn apply_typing(state: &mut State, services: &mut Services) {
    match state.script_editor.subject() {
        Some(ScriptId::Link(link)) => apply_to_link(state, services, link),
        Some(ScriptId::Field(field)) => apply_to_field(state, services, field),
        None => {}
    }
}

fn apply_to_field(state: &mut State, services: &mut Services, field: usize) {
    let script = ScriptId::Field(field);
    let Some(text) = state.documents.open().script_text(script).map(str::to_owned) else { return };
    state.notices.dismiss();
    let outcome = edit::try_change(state, services, Change::set(Part::Field(field), "source", &text));
    state.script_editor.set_fault(fault_of(&outcome, &text));
    if outcome.is_ok() {
        warn_of_doubts(state, &text);
    }
}

/// The editor lists them all, but a script may be written in another program.
fn warn_of_doubts(state: &mut State, text: &str) {
    if let Some(first) = state.scene().review(text).first() {
        state.notices.add_warnings(&[format!("The script runs, but see {first}")]);
    }
}

fn fault_of(outcome: &Result<(), Error>, text: &str) -> Option<Fault> {
    let error = outcome.as_ref().err()?;
    Some(Fault { message: error.cause().to_owned(), source: text.to_owned(), line: error.script_line() })
}

fn apply_to_link(state: &mut State, services: &mut Services, link: LinkId) {
    if follow_script_files(state, services).contains(&link) {
        state
            .notices
            .notify_error("Not applied: the script's file has just changed. Apply again to replace it.");
        return;
    }
    let Some(text) = state.documents.open().script_text(link.into()).map(str::to_owned) else { return };
    state.notices.dismiss();
    keep_unseen_file_text(state, services, link, &text);
    let outcome = run_text(state, services, link, &text);
    // In its file, a text that does not compile would keep the scene from opening. It stays a draft.
    if outcome.is_ok() {
        write_script_file(state, services, link, text);
    }
}

/// The file may hold a text that the editor has not shown, as when another program wrote it during the typing.
fn keep_unseen_file_text(state: &mut State, services: &mut Services, link: LinkId, new_text: &str) {
    let document = state.documents.open();
    let Some(file) = document.script_files().get(&link) else { return };
    if file.text != new_text && !document.is_draft_based_on(link.into(), &file.text) {
        state.documents.set_aside_script_text(link, file.text.clone());
        write_copies(state, services);
        state
            .notices
            .notify_error("The script's file held another text, which is under File → Unsaved work.");
    }
}

fn write_script_file(state: &mut State, services: &mut Services, link: LinkId, text: String) {
    let document = state.documents.open_mut();
    let Some(path) = document.script_files().get(&link).map(|file| file.path.clone()) else { return };
    match services.storage.keep_if_garbled(&path) {
        Ok(Some(copy)) => state.notices.notify_error(original::notice(&copy)),
        Ok(None) => {}
        Err(error) => return state.notices.notify_error(error),
    }
    match services.storage.write(&path, Box::new(|out| out.write_all(text.as_bytes()))) {
        Ok(()) => {
            document.set_draft(link.into(), text.clone());
            document.set_script_file(link, ScriptFile::new(path, text));
        }
        Err(error) => state.notices.notify_error(error),
    }
}

/// Runs the new text of each script whose file has changed, and gives those links.
pub fn follow_script_files(state: &mut State, services: &mut Services) -> Vec<LinkId> {
    let mut changed = Vec::new();
    for (link, file) in state.documents.open().script_files().clone() {
        // While the run is rewound to before a link was added, its file waits. So does one that is
        // missing, as it is for a moment when an editor saves.
        if state.scene().script_text(link).is_some()
            && let Ok(text) = services.storage.read_text(&file.path)
            && text != file.text
        {
            follow_script_file(state, services, link, file, text);
            changed.push(link);
        }
    }
    changed
}

fn follow_script_file(
    state: &mut State,
    services: &mut Services,
    link: LinkId,
    old: ScriptFile,
    text: String,
) {
    rest::disturb(state);
    catch_up(state, services);
    // A change in the past would drop what was built later, and this one was not made here.
    if state.documents.open().has_building_ahead() {
        services.engine.send(Command::Seek(state.frame.end));
        catch_up(state, services);
    }
    let document = state.documents.open();
    let has_own_draft =
        document.has_draft(link.into()) && document.script_text(link.into()) != Some(&old.text);
    // A text that was applied here, but is in no file, must not be lost to the one from outside.
    if state.scene().script_text(link) != Some(&old.text) && !old.is_faulty {
        state.documents.set_aside_open_work();
    }

    state.gesture = state.gesture.next();
    state.notices.dismiss();
    let outcome = run_text(state, services, link, &text);
    let name = old.path.display();
    if let Err(error) = &outcome {
        state.notices.notify_error(format!("{name}, {}", error.cause()));
    } else if has_own_draft {
        state
            .notices
            .notify_error(format!("{name} has changed, and is running. The editor keeps your typing."));
    }

    let document = state.documents.open_mut();
    if !has_own_draft {
        document.set_draft(link.into(), text.clone());
    }
    let file = ScriptFile { path: old.path, text, is_faulty: outcome.is_err() };
    document.set_script_file(link, file);
}

/// A script's new text is a change like any other. One that does not compile is not made.
fn run_text(state: &mut State, services: &mut Services, link: LinkId, text: &str) -> Result<(), Error> {
    catch_up(state, services);
    let Some(part) = state.scene().part_of_link(link) else { return Ok(()) };
    let is_new = state.scene().script_text(link) != Some(text);
    let mut outcome = Ok(());
    if is_new {
        outcome = edit::try_change(state, services, Change::set(part, "source", &text.to_owned()));
    }
    state.script_editor.set_fault(fault_of(&outcome, text));
    if outcome.is_ok() {
        warn_of_doubts(state, text);
    }
    if is_new && outcome.is_ok() && state.script_editor.was_muted_by_failure(link) {
        state.script_editor.note_unmuted(link);
        outcome = edit::change_regardless(state, services, Change::set(part, "muted", &false));
    }
    outcome
}
