//! Beginning a lesson's draft, coming back to one, and saving it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::autosave::write_copies;
use super::loading::load;
use super::page::show_page_regardless;
use super::page_view::keep_stage_in_page;
use super::run::catch_up;
use super::services::Services;
use crate::app::state::State;
use crate::app::state::documents::EarlierWork;
use crate::app::state::drafts::Draft;
use crate::app::state::file_watch::FileWatch;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::panels::Switch;
use crate::error::Error;
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::files::overrides::Overrides;
use crate::files::packet::PackedFile;
use crate::files::writers::lesson_draft::LessonDraft;
use crate::files::writers::original;
use crate::teaching::lesson::Lesson;

/// The open lesson's, which is begun if it has none.
pub fn open_draft(state: &mut State) -> Result<&mut Draft, Error> {
    let Some(player) = &state.lesson else { return Err(Error::invalid("No lesson is open")) };
    if let Some(index) = state.drafts.iter().position(|draft| draft.origin() == player.origin()) {
        return Ok(&mut state.drafts[index]);
    }
    let lesson = player.lesson();
    let number = state.documents.next_copy_number();
    let draft =
        Draft::of_file(player.origin().clone(), LessonDraft::of(lesson)?, lesson.text.clone(), number);
    Ok(state.drafts.push_mut(draft))
}

/// Opens a lesson that is in no file, for editing.
pub fn adopt(state: &mut State, services: &mut Services, name: &str, lesson: LessonDraft) {
    let draft = Draft::in_no_file(name, lesson, state.documents.next_copy_number());
    let origin = draft.origin().clone();
    state.drafts.push(draft);
    resume(state, services, &origin);
}

pub fn resume(state: &mut State, services: &mut Services, origin: &Origin) {
    keep_stage_in_page(state, services);
    let Some(draft) = state.drafts.iter().find(|draft| draft.origin() == origin) else { return };
    let mut player =
        LessonPlayer::new(Arc::new(draft.lesson().lesson()), origin.clone(), FileWatch::default());
    player.set_editing(true);
    state.lesson = Some(player);
    show_afresh(state, services, 0);
}

/// Gives the player the draft's pages, and leaves the stage as it is.
pub fn refresh_pages(state: &mut State) {
    let Some(lesson) = state.draft().map(|draft| draft.lesson().lesson()) else { return };
    if let Some(player) = &mut state.lesson {
        player.replace_lesson(Arc::new(lesson));
    }
}

/// Puts a page on the stage, after pages have come, gone or changed places.
pub fn show_afresh(state: &mut State, services: &mut Services, index: usize) {
    catch_up(state, services);
    refresh_pages(state);
    let Some(player) = &mut state.lesson else { return };
    let scenes: Vec<_> = player.pages().iter().map(|page| &page.prepared).collect();
    state.documents.follow_pages(&services.storage.full_origin(player.origin()), &scenes);
    player.turn_to(index);
    if player.is_editing() {
        state.panels.set(Switch::HidePanels, false);
    }
    let index = player.index();
    show_page_regardless(state, services, index);
}

/// What to show for a lesson that has just been read: its draft, unless the file has changed since that began.
pub fn pages_for(
    state: &mut State,
    services: &Services,
    origin: &Origin,
    read: Arc<Lesson>,
) -> (Origin, Arc<Lesson>, EarlierWork) {
    let identity = services.storage.full_origin(origin);
    let is_its = |draft: &Draft| services.storage.full_origin(draft.origin()) == identity;
    let Some(index) = state.drafts.iter().position(is_its) else {
        return (origin.clone(), read, EarlierWork::None);
    };
    let draft = &mut state.drafts[index];
    if draft.is_saved() {
        // The scenes beside it may have changed too, so a new draft begins from what was read.
        draft.part_from_file();
        (origin.clone(), read, EarlierWork::None)
    } else if draft.is_draft_of(&read.text) {
        (draft.origin().clone(), Arc::new(draft.lesson().lesson()), EarlierWork::Resumed)
    } else {
        draft.part_from_file();
        (origin.clone(), read, EarlierWork::SetAside)
    }
}

/// The file that Save writes the open lesson to without asking: its own, unless another program has changed that.
pub fn own_file(state: &State, services: &Services) -> Option<PathBuf> {
    let draft = state.draft()?;
    let Origin::File(path) = draft.origin() else { return None };
    match services.storage.load(draft.origin()) {
        Ok(Document { content: Content::Lesson(lesson), .. }) if draft.is_draft_of(&lesson.text) => {
            Some(path.clone())
        }
        Ok(_) | Err(_) => None,
    }
}

/// The open lesson as one file, if that would open again.
pub fn as_one_file(state: &mut State, services: &mut Services, name: &str) -> Result<PackedFile, Error> {
    keep_stage_in_page(state, services);
    let file = PackedFile::alone(name, open_draft(state)?.lesson().to_toml().as_bytes());
    Document::load(&Origin::Packed(file.clone()))?;
    Ok(file)
}

pub fn save_as(state: &mut State, services: &mut Services, path: &Path) -> Result<(), Error> {
    let file = as_one_file(state, services, &path.to_string_lossy())?;
    let original = services.storage.keep_if_garbled(path)?;
    services.storage.write(path, Box::new(|out| out.write_all(file.bytes())))?;
    if let Some(browser) = &services.browser {
        browser.keep(file);
    }

    let origin = Origin::File(path.to_owned());
    let loaded = load(services.storage.as_ref(), &origin, &Overrides::default())?;
    let Content::Lesson(saved) = &loaded.document.content else { return Ok(()) };
    let old_origin = open_draft(state)?.origin().clone();
    let identity = services.storage.full_origin(&origin);
    for draft in &mut state.drafts {
        if *draft.origin() == old_origin {
            draft.note_saved(origin.clone(), saved.text.clone());
        } else if services.storage.full_origin(draft.origin()) == identity {
            draft.part_from_file();
        }
    }
    let Some(player) = &mut state.lesson else { return Ok(()) };
    player.move_to_file(origin.clone(), loaded.watch.clone());
    if !player.is_on_detour() {
        let index = player.index();
        show_afresh(state, services, index);
    }
    if state.is_in_browser && !state.own_lessons.contains(&origin.name()) {
        state.own_lessons.push(origin.name());
    }
    state.settings.note_recent(&services.storage.full_path(path));
    write_copies(state, services);

    let enclosing = if saved.files.is_empty() { "" } else { ", with its scenes and pictures in it" };
    state.notices.notify(format!("Saved {}{enclosing}", path.display()));
    let mut warnings = loaded.warnings().to_vec();
    warnings.extend(original.as_deref().map(original::notice));
    state.notices.add_warnings(&warnings);
    Ok(())
}
