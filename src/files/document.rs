//! Whatever a name on the command line or in a menu stands for: a scene, a lesson or a recording.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::table::{Source, Table};
use super::{Error, bundled, lesson, recording, scene_reader, text};
use crate::behaviours::Behaviour;
use crate::params::spelling;
use crate::sim::lesson::Lesson;
use crate::sim::run::Recording;
use crate::sim::scene::Scene;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Bundled(&'static str),
    File(PathBuf),
    /// Text that stands alone, with no folder to find scripts in.
    Nowhere,
}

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

impl Origin {
    /// A bundled name, or else a path.
    pub fn of(name: &Path) -> Result<Self, Error> {
        let (word, names) = (name.to_string_lossy(), bundled::names());
        match spelling::choose("scene", &word, &names) {
            Ok(index) => Ok(Self::Bundled(names[index])),
            Err(_) if !name.exists() && name.with_added_extension("toml").is_file() => {
                Err(format!("there is no `{word}`: did you mean `{word}.toml`?").into())
            }
            Err(unknown) if !name.exists() && !word.contains(['.', '/', '\\']) => {
                let unknown = unknown.split(", of ").next().unwrap_or_default();
                Err(format!(
                    "no such file or command, and {unknown} (see `steerlab list` and `steerlab --help`)"
                )
                .into())
            }
            Err(_) if word.ends_with(".rhai") => {
                Err(Error::at(word, None, "is a script: open a scene that names it under kind = \"script\""))
            }
            Err(_) => Ok(Self::File(name.into())),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Bundled(name) => (*name).into(),
            Self::File(path) => path.display().to_string(),
            Self::Nowhere => "scene".into(),
        }
    }

    fn text(&self) -> Result<String, Error> {
        match self {
            Self::Bundled(name) => Ok(bundled::text(name).unwrap_or_default().into()),
            Self::File(path) => text::read(path),
            Self::Nowhere => Ok(String::new()),
        }
    }

    pub fn load(&self) -> Result<Document, Error> {
        Ok(Document { origin: self.clone(), content: self.parse(&self.text()?)? })
    }

    pub fn parse(&self, text: &str) -> Result<Content, Error> {
        let name = self.name();
        if text::is_recording(text) {
            return recording::parse(&name, text).map(|it| Content::Recording(it.into()));
        }
        let source = Source::new(&name, text)?;
        let entries = source.parse()?;
        match Table::top(&source, entries.get_ref())? {
            top if top.has("page") => lesson::read(top, self).map(|it| Content::Lesson(it.into())),
            top => scene_reader::read(top, self).map(|it| Content::Scene(it.into())),
        }
    }

    /// A file in or below this one's folder. A stranger's scene must not reach anything else.
    pub fn beside(&self, file: &str) -> Result<PathBuf, String> {
        let outside = || format!("`{file}` must be a file in or below the scene's own folder");
        let Self::File(own) = self else {
            return Err(format!("`{file}` cannot be found: this scene is in no folder"));
        };
        let relative = PathBuf::from(file.replace('\\', "/"));
        if file.is_empty()
            || !relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(outside());
        }
        let folder = own.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let path = folder.join(relative);
        // A symbolic link could lead out, so the part that exists is resolved first.
        let real = path.ancestors().find_map(|existing| existing.canonicalize().ok());
        let inside =
            real.zip(folder.canonicalize().ok()).is_some_and(|(real, folder)| real.starts_with(folder));
        if inside && (path.is_file() || !path.exists()) { Ok(path) } else { Err(outside()) }
    }

    pub fn script(&self, file: &str) -> Result<String, String> {
        match self {
            Self::Bundled(_) => {
                bundled::script(file).map(String::from).ok_or(format!("there is no bundled script `{file}`"))
            }
            _ => text::read(&self.beside(file)?).map_err(|error| error.to_string()),
        }
    }

    /// Where the scene is that a page of this lesson names.
    pub fn of_page(&self, name: &str) -> Result<Self, Error> {
        if name.contains('.') { Ok(Self::File(self.beside(name)?)) } else { Self::of(name.as_ref()) }
    }

    pub(super) fn scene(&self, name: &str) -> Result<Scene, Error> {
        let origin = self.of_page(name)?;
        scene_reader::parse(&origin.name(), &origin.text()?, &origin)
    }
}

impl Document {
    pub fn open(name: &Path) -> Result<Self, Error> {
        Origin::of(name)?.load()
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
    let file = |(group, (index, link)): (usize, (usize, &crate::sim::group::Link))| match &link.behaviour {
        Behaviour::Script(script) if !script.settings.file.is_empty() => {
            Some((group, index, script.settings.file.clone()))
        }
        _ => None,
    };
    links.filter_map(file).collect()
}
