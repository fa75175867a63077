//! Whatever a name on the command line or in a menu stands for: a scene, a lesson or a recording.

use std::path::Path;
use std::sync::Arc;

use super::encoding;
use super::origin::Origin;
use super::readers::toml_table::{Source, Table};
use super::readers::{lesson_reader, recording, scene_reader};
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
    pub fn open(name: &Path) -> Result<Self, Error> {
        Self::load(&Origin::of(name)?)
    }

    pub fn load(origin: &Origin) -> Result<Self, Error> {
        Self::parse(origin, &origin.text()?)
    }

    pub fn parse(origin: &Origin, text: &str) -> Result<Self, Error> {
        Ok(Self { origin: origin.clone(), content: parse_content(origin, text)? })
    }

    /// What to run. Of a lesson, that is one page, counted from 1.
    pub fn playable(&self, page: usize) -> Result<Recording, Error> {
        let refuse = |message: &str| Err(Error::invalid(message).about(self.origin.name()));
        match &self.content {
            Content::Lesson(lesson) => {
                let page_count = lesson.pages.len();
                if !(1..=page_count).contains(&page) {
                    return refuse(&format!("has pages 1 to {page_count}"));
                }
                Ok(Recording::from(lesson.pages[page - 1].prepared.clone()))
            }
            Content::Scene(_) | Content::Recording(_) if page != 1 => {
                refuse("is not a lesson, and has no pages")
            }
            Content::Scene(scene) => Ok(Recording::from(scene.clone())),
            Content::Recording(recording) => Ok(Recording::clone(recording)),
        }
    }
}

fn parse_content(origin: &Origin, text: &str) -> Result<Content, Error> {
    let name = origin.name();
    if encoding::is_recording(text) {
        return Ok(Content::Recording(Arc::new(recording::parse(&name, text)?)));
    }
    let source = Source::new(&name, text)?;
    let entries = source.parse()?;
    let top = Table::top(&source, entries.get_ref())?;
    if top.has("page") {
        Ok(Content::Lesson(Arc::new(lesson_reader::read(top, origin)?)))
    } else {
        Ok(Content::Scene(Arc::new(scene_reader::read(top, origin)?)))
    }
}

/// The group, link and file of each script that a scene takes from a file.
pub fn script_files(scene: &Scene) -> Vec<(usize, usize, String)> {
    let mut files = Vec::new();
    for (group_index, group) in scene.groups.iter().enumerate() {
        for (place, link) in group.chain.iter().enumerate() {
            if let Some(script) = link.script()
                && !script.file.is_empty()
            {
                files.push((group_index, place, script.file.clone()));
            }
        }
    }
    files
}
