//! Whatever a name on the command line or in a menu stands for: a scene, a lesson or a recording.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::import::any_file::{self, Imported};
use super::origin::Origin;
use super::readers::script_loader::script_file_in;
use super::readers::toml_syntax::TOML;
use super::readers::toml_table::{Source, Table};
use super::readers::{lesson_reader, recording, scene_reader};
use super::{encoding, garbling};
use crate::error::Error;
use crate::history::run::Recording;
use crate::pasted;
use crate::scene::address::Setting;
use crate::scene::claim::Claim;
use crate::scene::data::Scene;
use crate::teaching::lesson::Lesson;
use crate::text::printable;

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
    /// What the user should hear of, though it has opened.
    pub warnings: Vec<String>,
    /// What was made of its file, if that is a map or a track. A scene must not be saved over one.
    pub import_summary: Option<String>,
}

impl Document {
    pub fn open(name: &Path) -> Result<Self, Error> {
        Self::load(&Origin::of(name)?)
    }

    /// Its scripts are looked for in the present folder.
    pub fn from_standard_input() -> Result<Self, Error> {
        const NAME: &str = "standard input";
        let text = encoding::read_stream(std::io::stdin().lock()).map_err(|error| error.about(NAME))?;
        Self::parse(&Origin::File(NAME.into()), &text)
    }

    pub fn load(origin: &Origin) -> Result<Self, Error> {
        let (path, decoded) = match origin {
            Origin::File(path) => (path.as_path(), encoding::read_and_judge(path)?),
            Origin::Packed(file) => (Path::new(file.name()), file.decoded()?),
            Origin::Bundled(_) | Origin::Nowhere => return Self::parse(origin, &origin.text()?),
        };
        let mut document = match Self::parse(origin, &decoded.text) {
            Ok(document) => document,
            // The garbling may be the cause, as when it is in the name of a script's file.
            Err(error) if decoded.is_garbled => return Err(error.followed_by(garbling::warning(path))),
            Err(error) => return Err(error),
        };
        if decoded.is_garbled {
            document.warnings.push(garbling::warning(path));
        }
        for named in document.named_files() {
            if encoding::is_garbled_file(&named) {
                document.warnings.push(garbling::warning(&named));
            }
        }
        Ok(document)
    }

    /// For the window, whose Open takes a map or a track too.
    pub fn load_or_import(origin: &Origin) -> Result<Self, Error> {
        Self::load(origin).or_else(|refusal| match origin.text() {
            Ok(text) if any_file::looks_importable(&text) => Self::import(origin, &text, None),
            Ok(_) | Err(_) => Err(refusal),
        })
    }

    /// `scale` is the pixels to a tile of a map, or to a unit of a track.
    pub fn import(origin: &Origin, text: &str, scale: Option<f32>) -> Result<Self, Error> {
        let name = origin.name();
        let title = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
        let Imported { scene, summary } =
            any_file::import(&title, text, scale).map_err(|error| error.about(&name))?;
        let content = Content::Scene(Arc::new(scene));
        Ok(Self { origin: origin.clone(), content, warnings: Vec::new(), import_summary: Some(summary) })
    }

    pub fn parse(origin: &Origin, text: &str) -> Result<Self, Error> {
        let content = parse_content(origin, text)?;
        let mut warnings = Vec::new();
        match &content {
            Content::Lesson(lesson) => warnings.extend(
                lesson.overlong_pages().map(|warning| format!("{}: {warning}", printable(&origin.name()))),
            ),
            Content::Scene(scene) => warnings.extend(scene.warnings()),
            Content::Recording(_) => {}
        }
        Ok(Self { origin: origin.clone(), content, warnings, import_summary: None })
    }

    /// The scenes and scripts that were read along with it.
    fn named_files(&self) -> BTreeSet<PathBuf> {
        let mut files = BTreeSet::new();
        match &self.content {
            Content::Scene(scene) => files.extend(script_paths(&self.origin, scene, &scene.claims, &[])),
            Content::Lesson(lesson) => {
                for page in lesson.pages.iter().filter(|page| page.has_scene()) {
                    files.extend(script_paths(&self.origin, &page.prepared, &page.claims, &page.compare));
                    if let Ok(scene_origin) = self.origin.of_page(&page.scene)
                        && let Origin::File(path) = &scene_origin
                    {
                        files.extend(script_paths(&scene_origin, &page.prepared, &[], &[]));
                        files.insert(path.clone());
                    }
                }
            }
            Content::Recording(_) => {}
        }
        files
    }

    /// Counted from 1. If no page has a scene, the first, which [`Self::playable`] then refuses.
    pub fn first_playable_page(&self) -> usize {
        let Content::Lesson(lesson) = &self.content else { return 1 };
        lesson.pages.iter().position(|page| page.has_scene()).map_or(1, |index| index + 1)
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
                if !lesson.pages[page - 1].has_scene() {
                    return refuse(&format!("page {page} has no scene to run: choose another with --page"));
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
    if let Ok(tidied) = pasted::tidy(text, &TOML)
        && encoding::is_recording(&tidied)
    {
        return parse_content(origin, &tidied);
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

/// Those that a scene, its claims and a comparison name, as far as they can be reached from `origin`.
fn script_paths(origin: &Origin, scene: &Scene, claims: &[Claim], compare: &[Setting]) -> Vec<PathBuf> {
    let mut names: BTreeSet<String> = script_files(scene).into_iter().map(|(_, _, file)| file).collect();
    let settings = claims.iter().flat_map(|claim| claim.set.iter().chain(&claim.control)).chain(compare);
    names.extend(settings.filter_map(script_file_in).map(|(_, file)| file.to_owned()));
    names.iter().filter_map(|name| origin.beside(name).ok()).collect()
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
