//! Whatever a name on the command line or in a menu stands for: a scene, a lesson or a recording.

use std::path::Path;
use std::sync::Arc;

use super::origin::Origin;
use super::toml_table::{Source, Table};
use super::{encoding, lesson_reader, recording, scene_reader};
use crate::behaviours::catalogue::Behaviour;
use crate::error::Error;
use crate::history::run::Recording;
use crate::scene::data::Scene;
use crate::teaching::lesson::Lesson;

#[derive(Clone)]
pub enum Content {
    Scene(Arc<Scene>),
    Lesson(Arc<Lesson>),
    Recording(Arc<Recording>),
}

#[derive(Clone)]
pub struct Document {
    pub origin: Origin,
    pub content: Content,
}

impl Document {
    pub fn load(origin: &Origin) -> Result<Self, Error> {
        Self::parse(origin, &origin.text()?)
    }

    pub fn parse(origin: &Origin, text: &str) -> Result<Self, Error> {
        Ok(Self { origin: origin.clone(), content: Self::content_of(origin, text)? })
    }

    fn content_of(origin: &Origin, text: &str) -> Result<Content, Error> {
        let name = origin.name();
        if encoding::is_recording(text) {
            return recording::parse(&name, text).map(|it| Content::Recording(it.into()));
        }
        let source = Source::new(&name, text)?;
        let entries = source.parse()?;
        match Table::top(&source, entries.get_ref())? {
            top if top.has("page") => lesson_reader::read(top, origin).map(|it| Content::Lesson(it.into())),
            top => scene_reader::read(top, origin).map(|it| Content::Scene(it.into())),
        }
    }

    pub fn open(name: &Path) -> Result<Self, Error> {
        Self::load(&Origin::of(name)?)
    }

    /// What to run. Of a lesson, that is one page, counted from 1.
    pub fn playable(&self, page: usize) -> Result<Recording, Error> {
        match &self.content {
            Content::Lesson(lesson) => match lesson.pages.get(page.wrapping_sub(1)) {
                Some(page) => Ok(page.prepared.clone().into()),
                None => {
                    Err(Error::at(self.origin.name(), None, format!("has pages 1 to {}", lesson.pages.len())))
                }
            },
            _ if page != 1 => Err(Error::at(self.origin.name(), None, "is not a lesson, and has no pages")),
            Content::Scene(scene) => Ok(scene.clone().into()),
            Content::Recording(recording) => Ok((**recording).clone()),
        }
    }
}

/// The group, link and file of each script that a scene takes from a file.
pub fn script_files(scene: &Scene) -> Vec<(usize, usize, String)> {
    let links = scene
        .groups
        .iter()
        .enumerate()
        .flat_map(|(group, it)| it.chain.iter().enumerate().map(move |link| (group, link)));
    let file = |(group, (index, link)): (usize, (usize, &crate::scene::group::Link))| match &link.behaviour {
        Behaviour::Script(script) if !script.settings.file.is_empty() => {
            Some((group, index, script.settings.file.clone()))
        }
        _ => None,
    };
    links.filter_map(file).collect()
}
