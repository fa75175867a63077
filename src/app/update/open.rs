//! Putting a document on the stage: a scene, a recording, a lesson's page, or recovered work.

use std::sync::Arc;

use super::autosave::write_copies;
use super::run::catch_up;
use super::services::Services;
use crate::app::engine::protocol::{Command, Setup};
use crate::app::platform::recovery::RecoveryCopy;
use crate::app::platform::storage::Storage;
use crate::app::state::State;
use crate::app::state::document::{DocumentKind, OpenDocument, ScriptFile};
use crate::app::state::documents::EarlierWork;
use crate::app::state::file_watch::FileWatch;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::panels::Switch;
use crate::app::state::target::TargetControl;
use crate::error::Error;
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::files::overrides::Overrides;
use crate::history::run::Recording;
use crate::picture::primitives::camera::Camera;
use crate::scene::data::Scene;

/// A document that has just been read.
pub struct Loaded {
    document: Document,
    /// Its files, as they were at that moment.
    watch: FileWatch,
}

impl Loaded {
    pub fn origin(&self) -> &Origin {
        &self.document.origin
    }

    pub fn is_lesson(&self) -> bool {
        matches!(self.document.content, Content::Lesson(_))
    }
}

impl From<Document> for Loaded {
    fn from(document: Document) -> Self {
        Self { document, watch: FileWatch::default() }
    }
}

pub fn load(storage: &dyn Storage, origin: &Origin, overrides: &Overrides) -> Result<Loaded, Error> {
    let mut watch = FileWatch::default();
    // Before the reading, so that a change in between is noticed.
    if let Origin::File(path) = origin {
        watch.add(&storage.full_path(path), storage.stamp(path));
    }
    let document = overrides.apply_to(storage.load(origin)?)?;
    if let Content::Lesson(lesson) = &document.content {
        for page in &lesson.pages {
            if let Some(Origin::File(path)) = storage.page_origin(origin, &page.scene) {
                watch.add(&path, storage.stamp(&path));
            }
        }
    }
    Ok(Loaded { document, watch })
}

/// Loads a document, with what the command line set in it.
pub fn load_for(state: &State, services: &Services, origin: &Origin) -> Result<Loaded, Error> {
    let storage = services.storage.as_ref();
    match &state.overrides {
        Some((overridden, overrides)) if storage.full_origin(overridden) == storage.full_origin(origin) => {
            load(storage, origin, overrides)
        }
        _ => load(storage, origin, &Overrides::default()),
    }
}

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
    let earlier_work = put_on_stage(state, services, loaded, 0, Entry::Visit);
    if earlier_work == EarlierWork::SetAside {
        state
            .notices
            .notify_error("The file has changed meanwhile. Your changes are under File → Unsaved work.");
    }
}

/// Why a document comes onto the stage.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Visit,
    /// Its file has changed. This can be undone.
    Reload,
}

impl Entry {
    fn command(self, setup: Setup) -> Command {
        match self {
            Self::Visit => Command::Open(setup),
            Self::Reload => Command::Restore(setup),
        }
    }
}

/// `page` counts only for a lesson.
pub fn put_on_stage(
    state: &mut State,
    services: &mut Services,
    loaded: Loaded,
    page: usize,
    entry: Entry,
) -> EarlierWork {
    let Loaded { document: Document { origin, content }, watch } = loaded;
    let document = match content {
        Content::Lesson(lesson) => {
            state.lesson = Some(LessonPlayer::new(lesson, origin, watch));
            return show_page(state, services, page, entry);
        }
        Content::Scene(scene) => {
            let kind = if matches!(origin, Origin::File(_)) {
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

fn new_document(
    services: &Services,
    origin: Origin,
    kind: DocumentKind,
    scene: Arc<Scene>,
    watch: FileWatch,
) -> OpenDocument {
    let identity = services.storage.full_origin(&origin);
    OpenDocument::new(origin, kind, scene, watch).known_as(identity)
}

/// What to run, from the start.
pub fn start_of(document: &OpenDocument) -> Recording {
    match document.kind() {
        DocumentKind::Recording(recording) => (**recording).clone(),
        _ => document.shown().clone().into(),
    }
}

/// Notes the file of each script whose text came from one.
fn find_script_files(document: &mut OpenDocument, services: &Services, scene_origin: &Origin) {
    for link in document.saved().clone().links() {
        if let Some(script) = link.script()
            && let Some(path) = services.storage.file_beside(scene_origin, &script.file)
            && services.storage.read_text(&path).is_ok_and(|text| text == script.source)
        {
            document
                .set_script_file(link.id, ScriptFile { path, text: script.source.clone(), is_faulty: false });
        }
    }
}

fn switch_to(state: &mut State, services: &mut Services, document: OpenDocument) -> EarlierWork {
    catch_up(state, services);
    let is_same_document = state.documents.open().is_same_document(&document);
    let earlier_work = state.documents.switch_to(document);
    let editing = state.script_editor.link();
    if let Some(lesson) = &mut state.lesson {
        lesson.begin_detour();
    }
    state.upkeep.set_load_error(None);
    reset_for_scene(state);
    if let Some(link) = editing
        && is_same_document
    {
        state.script_editor.open(link);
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
    state.script_editor.forget_scene();
    state.sliders = Default::default();
}

/// Puts a page of the lesson on the stage, with whatever was built on it.
pub fn show_page(state: &mut State, services: &mut Services, index: usize, entry: Entry) -> EarlierWork {
    let Some(mut lesson) = state.lesson.take() else { return EarlierWork::None };
    let is_return = lesson.is_on_detour() && index == lesson.index();
    lesson.turn_to(index);
    let page = lesson.page();

    let kind = DocumentKind::Page(lesson.index());
    let mut document =
        new_document(services, lesson.origin().clone(), kind, page.prepared.clone(), lesson.watch().clone());
    if let Ok(compared) = page.prepared.with(&page.compare) {
        document = document.ending_in(Arc::new(compared));
    }
    if let Some(scene_origin) = services.storage.page_origin(lesson.origin(), &page.scene) {
        find_script_files(&mut document, services, &scene_origin);
    }
    let earlier_work = switch_to(state, services, document);
    // A page that is turned to again must show its point, so sliders that were moved go back.
    if !is_return && !state.documents.open().is_built_on() {
        state.documents.begin_again_from(state.documents.open().saved().clone());
    }
    state.lesson = Some(lesson);
    let setup = stage_page(state);
    services.engine.send(entry.command(setup));
    earlier_work
}

/// Sets the window up for the start of the lesson's page, and gives the run to begin.
pub fn stage_page(state: &mut State) -> Setup {
    let Some(lesson) = &state.lesson else { return Setup::of(state.scene().clone()) };
    let page = lesson.page();
    // Where something is being shown to come out so, a stray mouse must not spoil it.
    let is_staged = lesson.has_question() || page.cue().is_some() || !page.compare.is_empty();
    state.target = TargetControl::new(page.prepared.uses_target() && !is_staged);
    state.playback.set_paused(lesson.is_asking());
    state.panels.set(Switch::Overlay, page.overlay);
    state.panels.set(Switch::Plot, page.plot && !lesson.has_question());
    page_setup(state)
}

/// The page's run, in its present phase.
pub fn page_setup(state: &mut State) -> Setup {
    let latest = state.documents.open().latest().clone();
    let Some(lesson) = &state.lesson else { return Setup::of(latest) };
    let (scene, compare_with) = lesson.scenes_from(&latest);
    let shown = compare_with.as_ref().unwrap_or(&scene);
    state.documents.follow_engine(shown.clone(), shown.clone());
    Setup {
        recording: scene.into(),
        compare_with,
        start_at: lesson.page().start_at,
        cue: lesson.page().cue(),
    }
}

/// Opens a recovery copy. The work moves to a copy of this window's own, which no other can discard.
pub fn recover(state: &mut State, services: &mut Services, copy: &RecoveryCopy) -> Result<(), Error> {
    let Some(user_data) = &services.user_data else { return Ok(()) };
    let work = user_data.read_copy(copy)?;
    let link_with_draft = work.drafts.keys().next().copied();
    let origin = Origin::File(copy.path.clone());
    switch_to(state, services, OpenDocument::recovered(origin, copy.name.clone(), work));
    services.engine.send(Command::Open(Setup::of(state.scene().clone())));
    if let Some(link) = link_with_draft {
        state.script_editor.open(link);
    }

    state.offered_copies.retain(|offered| offered.path != copy.path);
    state.documents.forget_copy(&copy.path);
    write_copies(state, services);
    match &services.user_data {
        Some(user_data) if !state.upkeep.copying_fails() => user_data.delete_copy(&copy.path),
        _ => Ok(()),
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
