//! What the file dialog's buttons do.

use std::path::{Path, PathBuf};

use super::services::Services;
use super::{browse, drafts, loading, marks, open, save};
use crate::app::action::FileDialogAction;
use crate::app::engine::export::Export;
use crate::app::platform::storage::EntryKind;
use crate::app::state::State;
use crate::app::state::file_dialog::{ExportOptions, FileDialog, Purpose};
use crate::app::state::panels::Switch;
use crate::error::Error;
use crate::export::figure::{Figure, Format};
use crate::files::origin::Origin;

pub fn apply(state: &mut State, services: &mut Services, action: FileDialogAction) {
    match (action, &mut state.file_dialog) {
        (FileDialogAction::Begin(purpose), _) => browse::begin(state, services, purpose),
        (FileDialogAction::Drop(path), _) => open_dropped(state, services, path),
        (_, None) => {}
        (FileDialogAction::SetName(name), Some(dialog)) => dialog.set_name(name),
        (FileDialogAction::SetOptions(options), Some(dialog)) => dialog.set_options(options),
        (FileDialogAction::EnterFolder(folder), Some(dialog)) => {
            browse::enter_folder(dialog, services, folder)
        }
        (FileDialogAction::EnterHomeFolder, Some(dialog)) => {
            if let Some(home) = services.storage.home_folder() {
                browse::enter_folder(dialog, services, home);
            }
        }
        (FileDialogAction::Confirm, Some(_)) => confirm(state, services),
        (FileDialogAction::Cancel, Some(_)) => state.file_dialog = None,
    }
}

fn open_dropped(state: &mut State, services: &mut Services, path: PathBuf) {
    if state.panels.is_on(Switch::Marks) {
        state.file_dialog = None;
        let outcome = marks::mark_on_disk(state, services, path);
        state.notices.report(outcome);
        return;
    }
    if services.storage.entry_kind(&path) != Some(EntryKind::Folder) {
        state.file_dialog = None;
        open::open_or_report(state, services, &Origin::File(path));
        return;
    }
    if state.file_dialog.is_none() {
        browse::begin(state, services, Purpose::Open);
    }
    if let Some(dialog) = &mut state.file_dialog {
        browse::enter_folder(dialog, services, path);
    }
}

/// After an error the dialog stays open, so nothing is lost.
fn confirm(state: &mut State, services: &mut Services) {
    let Some(dialog) = &mut state.file_dialog else { return };
    if state.is_in_browser {
        // A download has no folder, and a slash is likelier to be part of a date.
        dialog.set_name(dialog.name().replace(['/', '\\'], "-"));
    }
    let Some(path) = chosen_file(dialog, services) else { return };
    let purpose = dialog.purpose();
    let options = dialog.options();
    match carry_out(state, services, purpose, options, path) {
        Ok(()) => state.file_dialog = None,
        Err(error) => {
            if let Some(dialog) = &mut state.file_dialog {
                dialog.set_error(error);
            }
        }
    }
}

/// Nothing, if the name is a folder's, which is then entered, or if the user must first be warned.
fn chosen_file(dialog: &mut FileDialog, services: &Services) -> Option<PathBuf> {
    let typed = dialog.typed_path();
    let is_opening = dialog.purpose().reads();
    match services.storage.entry_kind(&typed) {
        Some(EntryKind::Folder) if dialog.purpose() == Purpose::Mark => {
            return Some(typed.components().collect());
        }
        Some(EntryKind::Folder) => {
            dialog.set_name(String::new());
            browse::enter_folder(dialog, services, typed);
            return None;
        }
        Some(_) if is_opening => return Some(typed),
        Some(_) | None => {}
    }
    let path = dialog.completed_path();
    if !is_opening && !dialog.has_warned() && services.storage.entry_kind(&path).is_some() {
        dialog.warn_of_replacing();
        return None;
    }
    Some(path)
}

fn carry_out(
    state: &mut State,
    services: &mut Services,
    purpose: Purpose,
    options: ExportOptions,
    path: PathBuf,
) -> Result<(), Error> {
    let export = match purpose {
        Purpose::Open => {
            let loaded = loading::load_for(state, services, &Origin::File(path))?;
            open::open_loaded(state, services, loaded);
            return Ok(());
        }
        Purpose::SaveScene | Purpose::HandIn => return save::save_as(state, services, &path),
        Purpose::SaveLesson => return drafts::save_as(state, services, &path),
        Purpose::Mark => return marks::mark_on_disk(state, services, path),
        Purpose::SaveMarks => return marks::save_table(state, services, &path),
        Purpose::SaveRecording => Export::Recording(state.view.clone()),
        Purpose::ExportTable => Export::Table { rows: options.rows, is_for_excel: options.is_for_excel },
        Purpose::ExportFigure => figure(state, options, &path)?,
    };
    save::start_export(state, services, export, path)
}

/// The stage as it is now. A GIF ends on it, unless the run is still shorter than the GIF.
fn figure(state: &State, options: ExportOptions, path: &Path) -> Result<Export, Error> {
    let format = Format::of(path)?;
    let world = state.world();
    let length = if format == Format::Gif { options.gif_seconds * world.scene.world.rate as u64 } else { 0 };
    let figure = Figure {
        pixels: options.pixels,
        theme: options.theme,
        view: state.view.clone(),
        camera: state.camera,
        heading: true,
        revealed: None,
        overlay: state.picture_request().overlay,
        steps: [world.step.saturating_sub(length), world.step.max(length)],
    };
    Ok(Export::Figure(figure, format))
}
