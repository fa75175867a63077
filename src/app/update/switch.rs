//! What every way of putting a document on the stage has in common.

use std::sync::Arc;

use super::page_view::keep_stage_in_page;
use super::run::catch_up;
use super::services::Services;
use crate::app::engine::protocol::{Command, Setup};
use crate::app::state::State;
use crate::app::state::document::{DocumentKind, OpenDocument, ScriptFile};
use crate::app::state::documents::EarlierWork;
use crate::app::state::file_watch::FileWatch;
use crate::app::state::panels::{Switch, Tab};
use crate::app::state::target::TargetControl;
use crate::files::origin::Origin;
use crate::picture::primitives::camera::Camera;
use crate::scene::data::Scene;

/// Why a document comes onto the stage.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Visit,
    /// Its file has changed. This can be undone, except in a lesson, whose pages may have moved.
    Reload,
}

impl Entry {
    pub fn command(self, setup: Setup) -> Command {
        match self {
            Self::Visit => Command::Open(setup),
            Self::Reload => Command::Restore(setup),
        }
    }
}

pub fn new_document(
    services: &Services,
    origin: Origin,
    kind: DocumentKind,
    scene: Arc<Scene>,
    watch: FileWatch,
) -> OpenDocument {
    let identity = services.storage.full_origin(&origin);
    OpenDocument::new(origin, kind, scene, watch).known_as(identity)
}

/// Notes the file of each script whose text came from one.
pub fn find_script_files(document: &mut OpenDocument, services: &Services, scene_origin: &Origin) {
    for link in document.saved().clone().links() {
        if let Some(script) = link.script()
            && let Some(path) = services.storage.file_beside(scene_origin, &script.file)
            && services.storage.read_text(&path).is_ok_and(|text| text == script.source)
        {
            document.set_script_file(link.id, ScriptFile::new(path, script.source.clone()));
        }
    }
}

pub fn switch_to(state: &mut State, services: &mut Services, document: OpenDocument) -> EarlierWork {
    keep_stage_in_page(state, services);
    catch_up(state, services);
    let is_same_document = state.documents.open().is_same_document(&document);
    let earlier_work = state.documents.switch_to(document);
    let editing = state.script_editor.subject();
    if let Some(lesson) = &mut state.lesson {
        if !lesson.is_on_detour() {
            // A scene is not a slide, and the way back to the lesson is on a bar.
            state.panels.set(Switch::HidePanels, false);
        }
        lesson.begin_detour();
        state.panels.set(Switch::PageSettings, false);
    }
    state.upkeep.set_load_error(None);
    state.notices.dismiss_all_but_a_new_error();
    reset_for_scene(state);
    if let Some(script) = editing
        && is_same_document
    {
        state.script_editor.open(script);
    }
    earlier_work
}

/// Sets the window up for the scene that has just come onto the stage.
pub fn reset_for_scene(state: &mut State) {
    state.view = state.scene().view.clone();
    state.camera = Camera::default();
    state.target = TargetControl::new(state.scene().uses_target());
    state.playback.set_paused(false);
    state.tools.set_editing(false);
    state.panels.forget_scene();
    if state.scene().task.is_some() {
        state.panels.show_tab(Tab::Sliders);
    }
    state.script_editor.forget_scene();
    state.sliders = Default::default();
    state.sweep = None;
}
