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

    /// A lesson has many scenes, and each setting goes to those that it fits.
    fn apply_to_pages(&self, lesson: &mut Lesson, origin: &Origin) -> Result<(), Error> {
        let mut scenes = Vec::new();
        for page in lesson.pages.iter_mut().filter(|page| page.has_scene()) {
            scenes.push(&mut page.prepared);
            scenes.extend(&mut page.other_scene);
        }
        let mut fits_some_scene = vec![false; self.0.len()];
        let mut refusals = vec![None; self.0.len()];
        for scene in scenes {
            // Some settings hold only together, as a script's file and its sliders do.
            if let Ok(changed) = self.apply(scene, origin) {
                *scene = changed;
                fits_some_scene.fill(true);
                continue;
            }
            for (index, setting) in self.0.iter().enumerate() {
                match Self(vec![setting.clone()]).apply(scene, origin) {
                    Ok(changed) => {
                        *scene = changed;
                        fits_some_scene[index] = true;
                    }
                    Err(error) => refusals[index] = Some(error),
                }
            }
        }
        for (fits, refusal) in fits_some_scene.into_iter().zip(refusals) {
            if !fits && let Some(error) = refusal {
                return Err(error);
            }
        }
        Ok(())
    }

    fn apply(&self, scene: &Scene, origin: &Origin) -> Result<Arc<Scene>, Error> {
        let refused = |error: Error| Error::new(error.kind(), format!("--set {error}")).about(origin.name());
        let settings = with_script_texts(scene, &self.0, origin).map_err(refused)?;
        let changed = scene.with(&settings).map_err(refused)?;
        Ok(Arc::new(changed))
    }
}
