//! Values that are set from outside a file, as by `--set`, each time that it is loaded.

use std::sync::Arc;

use super::document::{Content, Document, script_files};
use super::origin::Origin;
use super::scene_reader::load_script;
use crate::error::Error;
use crate::history::run::Recording;
use crate::params::Value;
use crate::scene::data::Scene;

/// Addresses, and the values to give them.
#[derive(Clone, Debug, Default)]
pub struct Overrides(pub Vec<(String, Value)>);

impl Overrides {
    pub fn apply_to(&self, mut document: Document) -> Result<Document, Error> {
        if self.0.is_empty() {
            return Ok(document);
        }
        let origin = &document.origin;
        match &mut document.content {
            Content::Scene(scene) => *scene = self.apply(scene, origin)?,
            Content::Recording(recording) => {
                // A changed run is meant to differ, so the hashes no longer apply.
                let changed = Recording {
                    scene: self.apply(&recording.scene, origin)?,
                    hashes: Vec::new(),
                    ..(**recording).clone()
                };
                *recording = changed.into();
            }
            Content::Lesson(lesson) => {
                // A lesson has many scenes, and the changes go to those that have the addresses.
                let pages = Arc::make_mut(lesson).pages.iter_mut();
                let outcomes: Vec<_> = pages
                    .map(|page| self.apply(&page.prepared, origin).map(|it| page.prepared = it))
                    .collect();
                outcomes.into_iter().reduce(Result::or).transpose()?;
            }
        }
        Ok(document)
    }

    fn apply(&self, scene: &Scene, origin: &Origin) -> Result<Arc<Scene>, Error> {
        let refused = |fault| Error::at(origin.name(), None, format!("--set {fault}"));
        let mut changed = scene.with(&self.0).map_err(refused)?;
        for (group, link, file) in
            script_files(&changed).into_iter().filter(|it| !script_files(scene).contains(it))
        {
            load_script(&mut changed.groups[group].chain[link], &file, origin).map_err(refused)?;
        }
        Ok(changed.into())
    }
}
