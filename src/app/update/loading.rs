//! Reading a document, and noting its files so that a change to them is seen.

use std::path::PathBuf;

use super::services::Services;
use crate::app::platform::storage::Storage;
use crate::app::state::State;
use crate::app::state::file_watch::FileWatch;
use crate::error::Error;
use crate::export::illustration;
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::files::overrides::Overrides;
use crate::scene::data::Scene;
use crate::teaching::lesson::Page;

/// A document that has just been read.
pub struct Loaded {
    pub(super) document: Document,
    /// Its files, as they were at that moment.
    pub(super) watch: FileWatch,
}

impl Loaded {
    pub fn origin(&self) -> &Origin {
        &self.document.origin
    }

    pub fn warnings(&self) -> &[String] {
        &self.document.warnings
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
        illustration::check_sizes(lesson).map_err(|error| error.about(origin.name()))?;
        for page in &lesson.pages {
            for path in files_of_page(storage, origin, page) {
                watch.add(&path, storage.stamp(&path));
            }
        }
    }
    Ok(Loaded { document, watch })
}

/// Its picture, scene and scripts. A page can give A and B different scripts, so a change to one is not
/// applied to the run, as a scene's is: the whole lesson is loaded again.
fn files_of_page(storage: &dyn Storage, lesson: &Origin, page: &Page) -> Vec<PathBuf> {
    let mut script_names: Vec<String> = script_names_in(&page.prepared).collect();
    if let Ok(compared) = page.scene_of_b() {
        script_names.extend(script_names_in(&compared));
    }
    let mut paths = Vec::new();
    if page.illustration.is_some() {
        paths.extend(storage.file_beside(lesson, &page.picture));
    }
    if !page.has_scene() {
        return paths;
    }
    // A script lies beside whichever of the two files named it.
    let scene = storage.page_origin(lesson, &page.scene);
    for origin in scene.iter().chain([lesson]) {
        paths.extend(script_names.iter().filter_map(|name| storage.file_beside(origin, name)));
    }
    if let Some(Origin::File(path)) = scene {
        paths.push(path);
    }
    if let Some(Origin::File(path)) = storage.page_origin(lesson, &page.compare_scene) {
        paths.push(path);
    }
    paths
}

fn script_names_in(scene: &Scene) -> impl Iterator<Item = String> {
    scene.links().filter_map(|link| Some(link.script()?.file.clone()))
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
