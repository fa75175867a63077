//! Opening the file dialog, and moving among folders in it.

use std::path::{Path, PathBuf};

use super::services::Services;
use crate::app::platform::storage::EntryKind;
use crate::app::state::State;
use crate::app::state::file_dialog::{FileDialog, FolderEntry, Purpose};

/// More would slow every frame. Any other file can still be typed.
const MAX_LISTED: usize = 2000;

pub fn begin(state: &mut State, services: &Services, purpose: Purpose) {
    let is_about_the_scene = !purpose.reads() && !matches!(purpose, Purpose::SaveLesson | Purpose::SaveMarks);
    if is_about_the_scene && !state.has_stage() {
        state.notices.notify("This page has no scene to save or export");
        return;
    }
    if purpose.reads()
        && let Some(browser) = &services.browser
    {
        browser.page.choose_files();
        return;
    }
    let name = match purpose {
        Purpose::Open | Purpose::Mark => String::new(),
        _ => format!("{}.{}", usual_name(state, purpose), purpose.usual_extension()),
    };
    let mut dialog = FileDialog::new(purpose, name, state.settings.theme);
    if !state.is_in_browser {
        enter_folder(&mut dialog, services, first_folder(state, services));
    }
    state.file_dialog = Some(dialog);
    state.notices.dismiss_news();
}

fn usual_name(state: &State, purpose: Purpose) -> String {
    const HAND_IN: &str = "-hand-in";
    let scene_name = state.documents.open().name();
    match (purpose, &state.lesson, &state.marks) {
        (Purpose::SaveLesson, Some(lesson), _) => {
            Path::new(&lesson.origin().name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
        }
        (Purpose::SaveMarks, _, Some(marks)) => format!("{}-marks", marks.task_name),
        // Another name than the task's, so that the task is not written over.
        (Purpose::HandIn, ..) if !scene_name.ends_with(HAND_IN) => format!("{scene_name}{HAND_IN}"),
        _ => scene_name.to_owned(),
    }
}

/// That of the file last used, or else the one that the program was started in.
fn first_folder(state: &State, services: &Services) -> PathBuf {
    if let Some(recent) = state.settings.recent.first()
        && let Some(folder) = Path::new(recent).parent()
        && services.storage.entry_kind(folder) == Some(EntryKind::Folder)
    {
        return folder.to_owned();
    }
    services.storage.full_path(Path::new("."))
}

pub fn enter_folder(dialog: &mut FileDialog, services: &Services, folder: PathBuf) {
    let mut entries = Vec::new();
    if folder.parent().is_none() {
        let other_drives = services.storage.drives().into_iter().filter(|drive| *drive != folder);
        entries.extend(other_drives.map(|path| FolderEntry { kind: EntryKind::Drive, path }));
    }
    match services.storage.list_folder(&folder) {
        Ok(paths) => {
            let inside = paths.into_iter().filter_map(|path| listed(path, dialog.purpose(), services));
            entries.extend(inside.take(MAX_LISTED));
            dialog.show_folder(folder, entries);
        }
        Err(error) => {
            dialog.show_folder(folder, entries);
            dialog.set_error(error);
        }
    }
}

/// Folders are listed, and files that suit the purpose, unless they are hidden.
fn listed(path: PathBuf, purpose: Purpose, services: &Services) -> Option<FolderEntry> {
    if path.file_name()?.to_string_lossy().starts_with('.') || services.storage.is_marked_hidden(&path) {
        return None;
    }
    let kind = services.storage.entry_kind(&path)?;
    let is_wanted = kind == EntryKind::Folder || (kind == EntryKind::File && purpose.takes(&path));
    is_wanted.then_some(FolderEntry { kind, path })
}
