//! Saving the scene, and exporting from the run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::autosave::write_copies;
use super::page_view::keep_stage_in_page;
use super::reload::{FileNews, follow_files};
use super::run::catch_up;
use super::services::Services;
use super::{browse, drafts, scripts, sliders, task};
use crate::app::engine::export::{Export, ExportJob};
use crate::app::platform::storage::EntryKind;
use crate::app::state::State;
use crate::app::state::document::{OpenDocument, SavedFile, ScriptFile};
use crate::app::state::file_dialog::Purpose;
use crate::app::state::file_watch::FileWatch;
use crate::error::{Error, ErrorKind};
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::files::writers::original;
use crate::files::writers::scene_writer::Saved;
use crate::scene::claim::Claim;
use crate::scene::link::LinkId;

/// What Ctrl+S does.
pub fn save(state: &mut State, services: &mut Services) {
    if state.is_typing && state.sliders.entry().is_none() && state.script_on_show().is_some() {
        apply_script(state, services);
        if is_script_only_in_own_scene(state) {
            save_scene(state, services);
        }
    } else if state.draft_on_show().is_some() {
        save_lesson(state, services);
    } else if state.is_doing_a_task() {
        task::hand_in(state, services);
    } else if state.verdicts.as_ref().is_some_and(|verdicts| verdicts.all_hold()) {
        // It is likely the answer, left from trying the task, and must not replace the starter unasked.
        browse::begin(state, services, Purpose::SaveScene);
        state.notices.notify_error("The task passes already, so students would get the answer.");
    } else {
        save_scene(state, services);
    }
}

/// Whether the editor's text is running, and only saving the user's own scene would put it in a file.
/// A task's file is never written unasked, since it may be the starter.
fn is_script_only_in_own_scene(state: &State) -> bool {
    let document = state.documents.open();
    let has_file = |script| document.has_file_for(script);
    let is_own_scene = document.own_file().is_some() && state.scene().task.is_none();
    is_own_scene && document.unapplied_drafts().is_empty() && !state.script_on_show().is_some_and(has_file)
}

fn save_lesson(state: &mut State, services: &mut Services) {
    match drafts::own_file(state, services) {
        Some(path) => {
            let outcome = drafts::save_as(state, services, &path);
            state.notices.report(outcome);
        }
        None => browse::begin(state, services, Purpose::SaveLesson),
    }
}

/// The scene's file may name a slider that the new text has dropped. It would then no longer open, so it
/// is saved too.
pub fn apply_script(state: &mut State, services: &mut Services) {
    let opened_before = own_file_opens(state, services);
    scripts::apply_typing(state, services);
    if opened_before && !own_file_opens(state, services) {
        save_scene(state, services);
    }
}

fn own_file_opens(state: &State, services: &Services) -> bool {
    let document = state.documents.open();
    document.own_file().is_some() && services.storage.load(document.origin()).is_ok()
}

fn save_scene(state: &mut State, services: &mut Services) {
    let accepted = sliders::accept_entry(state, services);
    if let Err(error) = accepted {
        state.notices.notify_error(error.about("Not saved"));
        return;
    }
    let own_file = state.documents.open().own_file().map(Path::to_owned);
    // A broken file may be halfway through an edit outside, and is not written over unasked.
    let is_broken = state.upkeep.load_error().is_some();
    let path = match own_file {
        Some(path) if !is_broken => path,
        _ => {
            browse::begin(state, services, Purpose::SaveScene);
            return;
        }
    };
    // The last look may have been half a second ago.
    if follow_files(state, services) == FileNews::Changed {
        state.notices.notify_error(match state.upkeep.load_error() {
            Some(_) => "Not saved: another program has just changed the file.",
            None => "Not saved: another program has just changed the file, and it was reloaded. Undo takes that back.",
        });
        return;
    }
    let outcome = save_as(state, services, &path);
    state.notices.report(outcome);
}

/// Writes the latest scene, whatever step is on show.
pub fn save_as(state: &mut State, services: &mut Services, path: &Path) -> Result<(), Error> {
    keep_stage_in_page(state, services);
    catch_up(state, services);
    let document = state.documents.open();
    let mut scene = state.scene_to_save();
    let storage = services.storage.clone();
    let is_own_file =
        document.own_file().is_some_and(|own| storage.full_path(own) == storage.full_path(path));
    let leave_alone = if is_own_file { links_with_faulty_files(document) } else { Vec::new() };
    // A lesson's page and a bundled scene bring no claims, and must not wipe out those of the file.
    let inherited_claims =
        if scene.claims.is_empty() && scene.task.is_none() { claims_in(path, services) } else { None };
    if let Some(claims) = &inherited_claims {
        scene.claims = claims.clone().into();
    }

    let saved = storage.save_scene(&scene, path, &leave_alone, document.own_file())?;

    let full_path = storage.full_path(path);
    let mut watch = FileWatch::default();
    watch.add(&full_path, storage.stamp(path));
    let script_files = script_files_after(document, &saved, &leave_alone);
    // What the command line set is in the file now, and must not be set over later changes.
    if is_own_file {
        state.overrides = None;
    }
    let needless_copies = state.documents.note_saved(SavedFile {
        path: path.to_owned(),
        full_path: full_path.clone(),
        script_files,
        inherited_claims,
        watch,
    });
    if let Some(lesson) = &mut state.lesson {
        lesson.begin_detour();
    }
    state.upkeep.set_load_error(None);
    state.settings.note_recent(&full_path);
    announce(state, path, &saved);

    write_copies(state, services);
    if let Some(user_data) = &services.user_data {
        for copy in needless_copies {
            state.notices.report(user_data.delete_copy(&copy));
        }
    }
    Ok(())
}

/// Nothing, if no scene is there to be written over.
fn claims_in(path: &Path, services: &Services) -> Option<Vec<Claim>> {
    if services.storage.entry_kind(path) != Some(EntryKind::File) {
        return None;
    }
    match services.storage.load(&Origin::File(path.to_owned())) {
        Ok(Document { content: Content::Scene(scene), .. }) if !scene.claims.is_empty() => {
            Some(scene.claims.to_vec())
        }
        Ok(_) | Err(_) => None,
    }
}

/// Such a file holds newer typing than the text that runs.
fn links_with_faulty_files(document: &OpenDocument) -> Vec<LinkId> {
    let faulty = document.script_files().iter().filter(|(_, file)| file.is_faulty);
    faulty.map(|(&link, _)| link).collect()
}

fn script_files_after(
    document: &OpenDocument,
    saved: &Saved,
    left_alone: &[LinkId],
) -> BTreeMap<LinkId, ScriptFile> {
    let mut files = document.script_files().clone();
    files.retain(|link, _| left_alone.contains(link));
    for (link, path) in &saved.script_files {
        if !left_alone.contains(link)
            && let Some(text) = document.latest().script_text(*link)
        {
            files.insert(*link, ScriptFile::new(path.clone(), text.to_owned()));
        }
    }
    files
}

/// "Saved" never stands alone when something is not in the file as the user would expect.
fn announce(state: &mut State, path: &Path, saved: &Saved) {
    let mut warnings: Vec<String> = saved.originals.iter().map(|copy| original::notice(copy)).collect();
    if !saved.set_aside.is_empty() {
        warnings.push(format!(
            "These no longer fit, and stay in it as comments: {}.",
            saved.set_aside.join("; ")
        ));
    }
    if !state.documents.open().unapplied_drafts().is_empty() {
        warnings.push("A script has typing that is not running yet, which stays as unsaved work.".to_owned());
    }
    if warnings.is_empty() {
        state.notices.notify(format!("Saved {}", path.display()));
    } else {
        state.notices.notify_error(format!("Saved {}. {}", path.display(), warnings.join(" ")));
    }
}

pub fn start_export(
    state: &mut State,
    services: &mut Services,
    export: Export,
    path: PathBuf,
) -> Result<(), Error> {
    if state.export.is_some() {
        return Err(Error::invalid("Another export is still running."));
    }
    state.export = Some(ExportJob::start(export, path, &mut services.engine, services.storage.clone()));
    Ok(())
}

pub fn cancel_export(state: &mut State) {
    if let Some(job) = &mut state.export {
        job.cancel();
    }
}

/// Says how the export ended, if it has.
pub fn finish_export(state: &mut State) {
    let Some(job) = &mut state.export else { return };
    let Some(outcome) = job.take_outcome() else { return };
    match outcome {
        Ok(()) => state.notices.notify(format!("Saved {}", job.path().display())),
        Err(error) if error.kind() == ErrorKind::Cancelled => {
            state.notices.notify("The export was cancelled")
        }
        Err(error) => state.notices.notify_error(error),
    }
    state.export = None;
}
