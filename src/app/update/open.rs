//! Putting a document on the stage: a scene, a recording, a lesson, or recovered work.

use std::sync::Arc;

use super::autosave::write_copies;
use super::drafts;
use super::loading::{Loaded, load_for};
use super::page::{show_page, stage_page};
use super::page_view::keep_stage_in_page;
use super::run::catch_up;
use super::services::Services;
use super::switch::{Entry, find_script_files, new_document, reset_for_scene, switch_to};
use crate::app::engine::protocol::{Command, Setup};
use crate::app::platform::recovery::{Recovered, RecoveryCopy, Work};
use crate::app::state::State;
use crate::app::state::document::{DocumentKind, OpenDocument};
use crate::app::state::documents::EarlierWork;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::panels::Switch;
use crate::error::Error;
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::history::run::Recording;

pub const WHERE_A_LESSONS_WORK_IS: &str =
    "What was built on a page is under File → Unsaved work, and an edited lesson is in the Lessons menu.";

pub fn open_or_report(state: &mut State, services: &mut Services, origin: &Origin) {
    match load_for(state, services, origin) {
        Ok(loaded) => open_loaded(state, services, loaded),
        Err(error) => state.notices.notify_error(error),
    }
}

pub fn open_loaded(state: &mut State, services: &mut Services, loaded: Loaded) {
    if let Origin::File(path) = loaded.origin() {
        let path = services.storage.full_path(path);
        let copies = services.user_data.as_ref().map(|user_data| user_data.copies()).unwrap_or_default();
        if let Some(copy) = copies.iter().find(|copy| services.storage.full_path(&copy.path) == path) {
            let outcome = recover(state, services, copy);
            state.notices.report(outcome);
            return;
        }
        state.settings.note_recent(&path);
    }
    let warnings = loaded.warnings().to_vec();
    let is_lesson = loaded.is_lesson();
    let import_summary = loaded.document.import_summary.clone();
    let earlier_work = put_on_stage(state, services, loaded, 0, Entry::Visit);
    if let Some(summary) = import_summary {
        state.notices.explain(format!("{summary} Save keeps it as a scene."));
    }
    if earlier_work == EarlierWork::SetAside && is_lesson {
        state.notices.notify_error(format!("The file has changed meanwhile. {WHERE_A_LESSONS_WORK_IS}"));
    } else if earlier_work == EarlierWork::SetAside {
        state
            .notices
            .notify_error("The file has changed meanwhile. Your changes are under File → Unsaved work.");
    }
    state.notices.add_warnings(&warnings);
}

/// `page` counts only for a lesson.
pub fn put_on_stage(
    state: &mut State,
    services: &mut Services,
    loaded: Loaded,
    page: usize,
    entry: Entry,
) -> EarlierWork {
    let Loaded { document: Document { origin, content, import_summary, .. }, watch } = loaded;
    let document = match content {
        Content::Lesson(lesson) => {
            keep_stage_in_page(state, services);
            catch_up(state, services);
            let (origin, lesson, of_draft) = drafts::pages_for(state, services, &origin, lesson);
            let scenes: Vec<_> = lesson.pages.iter().map(|page| &page.prepared).collect();
            let earlier_work = state.documents.follow_pages(&services.storage.full_origin(&origin), &scenes);
            state.lesson = Some(LessonPlayer::new(lesson, origin, watch));
            if entry == Entry::Visit {
                state.panels.set(Switch::HidePanels, true);
                state.panels.set(Switch::Notes, false);
            }
            show_page(state, services, page);
            return if of_draft == EarlierWork::SetAside { of_draft } else { earlier_work };
        }
        Content::Scene(scene) => {
            let kind = if matches!(origin, Origin::File(_)) && import_summary.is_none() {
                DocumentKind::SceneFile
            } else {
                DocumentKind::Bundled
            };
            let mut document = new_document(services, origin.clone(), kind, scene, watch);
            find_script_files(&mut document, services, &origin);
            document
        }
        // Its scripts are in it. A file of the same name beside it is somebody else's.
        Content::Recording(recording) => {
            let kind = DocumentKind::Recording(recording.clone());
            new_document(services, origin, kind, recording.scene.clone(), watch)
                .ending_in(Arc::new(recording.last_scene()))
        }
    };
    let earlier_work = switch_to(state, services, document);
    services.engine.send(entry.command(Setup::of(start_of(state.documents.open()))));
    earlier_work
}

/// What to run, from the start.
pub fn start_of(document: &OpenDocument) -> Recording {
    match document.kind() {
        DocumentKind::Recording(recording) => (**recording).clone(),
        _ => document.shown().clone().into(),
    }
}

/// Opens a recovery copy. The work moves to a copy of this window's own, which no other can discard.
pub fn recover(state: &mut State, services: &mut Services, copy: &RecoveryCopy) -> Result<(), Error> {
    let Some(user_data) = &services.user_data else { return Ok(()) };
    match Recovered::parse(copy, &user_data.read_copy(copy)?)? {
        Recovered::Scene(work) => open_work(state, services, copy, *work),
        Recovered::Lesson(lesson) => drafts::adopt(state, services, &copy.name, *lesson),
    }

    state.offered_copies.retain(|offered| offered.path != copy.path);
    state.documents.forget_copy(&copy.path);
    write_copies(state, services);
    match &services.user_data {
        Some(user_data) if !state.upkeep.copying_fails() => user_data.delete_copy(&copy.path),
        _ => Ok(()),
    }
}

fn open_work(state: &mut State, services: &mut Services, copy: &RecoveryCopy, work: Work) {
    let script_with_draft = work.drafts.keys().next().copied();
    let origin = Origin::File(copy.path.clone());
    switch_to(state, services, OpenDocument::recovered(origin, copy.name.clone(), work));
    services.engine.send(Command::Open(Setup::of(state.scene().clone())));
    if let Some(script) = script_with_draft {
        state.script_editor.open(script);
    }
}

/// Back to the scene as it is written. Undo brings the run back, and what was built stays in a copy.
pub fn restore(state: &mut State, services: &mut Services) {
    catch_up(state, services);
    let had_building = state.documents.open().is_built_on();
    state.documents.restore();
    reset_for_scene(state);
    let setup = match &mut state.lesson {
        Some(lesson) if !lesson.is_on_detour() => {
            lesson.turn_to(lesson.index());
            stage_page(state)
        }
        _ => Setup::of(start_of(state.documents.open())),
    };
    services.engine.send(Command::Restore(setup));
    if had_building {
        state.notices.notify("Restored as written. Undo brings your changes back.");
    }
}
