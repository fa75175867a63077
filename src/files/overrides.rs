//! Values that are set from outside a file, as by `--set`, each time that it is loaded.

use std::sync::Arc;

use super::document::{Content, Document};
use super::origin::Origin;
use super::readers::script_loader::with_script_texts;
use crate::error::Error;
use crate::scene::address::Setting;
use crate::scene::data::Scene;
use crate::teaching::lesson::Lesson;

/// Addresses, and the values to give them.
#[derive(Clone, Debug, Default)]
pub struct Overrides(pub Vec<Setting>);

impl Overrides {
    pub fn apply_to(&self, mut document: Document) -> Result<Document, Error> {
        if self.0.is_empty() {
            return Ok(document);
        }
        let origin = &document.origin;
        match &mut document.content {
            Content::Scene(scene) => *scene = self.apply(scene, origin)?,
            Content::Recording(recording) => {
                let recording = Arc::make_mut(recording);
                recording.scene = self.apply(&recording.scene, origin)?;
                // A changed run is meant to differ, so the hashes no longer apply.
                recording.hashes.clear();
            }
            Content::Lesson(lesson) => self.apply_to_pages(Arc::make_mut(lesson), origin)?,
        }
        Ok(document)
    }

    /// A lesson has many scenes, and the changes go to those that have the addresses.
    fn apply_to_pages(&self, lesson: &mut Lesson, origin: &Origin) -> Result<(), Error> {
        let mut fits_any_page = false;
        let mut last_error = None;
        for page in lesson.pages.iter_mut().filter(|page| page.has_scene()) {
            match self.apply(&page.prepared, origin) {
                Ok(changed) => {
                    page.prepared = changed;
                    fits_any_page = true;
                }
                Err(error) => last_error = Some(error),
            }
        }
        match last_error {
            Some(error) if !fits_any_page => Err(error),
            Some(_) | None => Ok(()),
        }
    }

    fn apply(&self, scene: &Scene, origin: &Origin) -> Result<Arc<Scene>, Error> {
        let refused = |error: Error| Error::new(error.kind(), format!("--set {error}")).about(origin.name());
        let settings = with_script_texts(scene, &self.0, origin).map_err(refused)?;
        let changed = scene.with(&settings).map_err(refused)?;
        Ok(Arc::new(changed))
    }
}
