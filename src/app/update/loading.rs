//! Reading a document, and noting its files so that a change to them is seen.

use super::services::Services;
use crate::app::platform::storage::Storage;
use crate::app::state::State;
use crate::app::state::file_watch::FileWatch;
use crate::error::Error;
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::files::overrides::Overrides;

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
