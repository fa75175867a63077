//! What comes into a browser: an upload, a web address, and the work of the tab before its reload.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::autosave::write_copies;
use super::lesson::turn_to;
use super::loading::load_for;
use super::marks::mark_upload;
use super::open::{open_loaded, recover};
use super::page::stage_page;
use super::services::Services;
use super::switch::reset_for_scene;
use crate::app::engine::protocol::{Command, Setup};
use crate::app::platform::recovery::{Recovered, Work};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::error::Error;
use crate::files::fragment::{Destination, Fragment};
use crate::files::origin::Origin;
use crate::files::packet::{Files, PackedFile};
use crate::files::upload::{self, Upload};

pub fn go_to(state: &mut State, services: &mut Services, fragment: &str) -> Result<(), Error> {
    let Fragment { destination, page } =
        Fragment::parse(fragment).map_err(|error| error.about("The link does not open"))?;
    let origin = match destination {
        Destination::Bundled(name) => Origin::Bundled(name),
        Destination::Packed(file) => keep(services, &file)?,
    };
    open(state, services, &origin)?;

    let Some(page) = page else { return Ok(()) };
    let Some(lesson) = state.presenting() else {
        return Err(Error::invalid("is not a lesson, and has no pages").about(origin.name()));
    };
    if !(1..=lesson.page_count()).contains(&page) {
        return Err(Error::invalid(format!("has pages 1 to {}", lesson.page_count())).about(origin.name()));
    }
    turn_to(state, services, page - 1);
    Ok(())
}

pub fn upload(state: &mut State, services: &mut Services, files: Files) -> Result<(), Error> {
    if state.panels.is_on(Switch::Marks) {
        return mark_upload(state, services, files);
    }
    let file = upload::file_to_open(files, state.last_upload.as_ref())?;
    let outcome = keep(services, &file).and_then(|origin| open(state, services, &origin));
    state.last_upload = Some(Upload { file, has_opened: outcome.is_ok() });
    outcome
}

fn keep(services: &Services, file: &PackedFile) -> Result<Origin, Error> {
    let checked = upload::checked(file)?;
    if let Some(browser) = &services.browser {
        browser.keep(checked);
    }
    Ok(Origin::File(PathBuf::from(file.name())))
}

pub fn open(state: &mut State, services: &mut Services, origin: &Origin) -> Result<(), Error> {
    let loaded = load_for(state, services, origin)?;
    let listed = if loaded.is_lesson() { &mut state.own_lessons } else { &mut state.own_scenes };
    if matches!(origin, Origin::File(_)) && !listed.contains(&origin.name()) {
        listed.push(origin.name());
    }
    state.file_dialog = None;
    state.notices.dismiss();
    open_loaded(state, services, loaded);
    Ok(())
}

/// Puts back the work that was on the stage when the tab was reloaded.
pub fn resume(state: &mut State, services: &mut Services, path: &Path) -> Result<(), Error> {
    let Some(user_data) = &services.user_data else { return Ok(()) };
    let Some(copy) = user_data.copies().into_iter().find(|copy| copy.path == path) else { return Ok(()) };
    match Recovered::parse(&copy, &user_data.read_copy(&copy)?)? {
        Recovered::Scene(work) if copy.name == state.documents.open().name() => {
            carry_on_with(state, services, *work)
        }
        Recovered::Scene(_) | Recovered::Lesson(_) => return recover(state, services, &copy),
    }
    state.offered_copies.retain(|offered| offered.path != copy.path);
    write_copies(state, services);
    match &services.user_data {
        Some(user_data) if !state.upkeep.copying_fails() => user_data.delete_copy(&copy.path),
        _ => Ok(()),
    }
}

/// The document stays what it is, so that it can still be restored as written.
fn carry_on_with(state: &mut State, services: &mut Services, Work { mut scene, drafts, .. }: Work) {
    // A copy leaves out the claims of a bundled scene.
    if scene.claims.is_empty() && scene.task.is_none() {
        Arc::make_mut(&mut scene).claims = state.documents.open().saved().claims.clone();
    }
    state.documents.begin_again_from(scene.clone());
    reset_for_scene(state);
    for (script, draft) in drafts {
        state.documents.open_mut().type_draft(script, draft);
        state.script_editor.open(script);
    }
    let setup = if state.presenting().is_some() { stage_page(state) } else { Setup::of(scene) };
    services.engine.send(Command::Open(setup));
}
