//! What the window remembers between starts, and the copies of work that was not saved.

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::files::format::FORMAT;
use crate::files::toml_table::{Source, Table};
use crate::files::{atomic, encoding, scene_writer};
use crate::params::{Params, params};
use crate::picture::primitives::theme::Theme;
use crate::scene::data::Scene;

const MAX_RECENT: usize = 8;

params! {
    /// The window's own settings.
    pub struct Settings {
        /// Light, dark, or safe for colour-blind viewers.
        theme: Theme = Theme::Light;
        /// How large everything is drawn.
        text_size: f32 = 1.0, valid 0.7..=2.0;
        /// Whether the pointer is drawn large.
        large_pointer: bool = false;
        /// Whether the key just pressed is shown.
        show_keys: bool = false;
        /// The files last opened, the latest first.
        recent: Vec<String> = Vec::new();
    }
}

impl Settings {
    pub fn note_recent(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or(path.into()).to_string_lossy().into_owned();
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
    }
}

/// The folder that they are kept in.
#[derive(Clone)]
pub struct Home(pub PathBuf);

impl Home {
    /// The platform's usual place, unless `STEERLAB_HOME` names another.
    pub fn find() -> Option<Self> {
        let usual =
            || directories::ProjectDirs::from("", "", "steerlab").map(|dirs| dirs.config_dir().into());
        std::env::var_os("STEERLAB_HOME").map(PathBuf::from).or_else(usual).map(Self)
    }

    pub fn settings(&self) -> Result<Settings, Error> {
        let path = self.0.join("settings.toml");
        if !path.exists() {
            return Ok(Settings::default());
        }
        let name = path.display().to_string();
        let source = Source::new(&name, &encoding::read(&path)?)?;
        let entries = source.parse()?;
        Table::top(&source, entries.get_ref())?.filled(&["format"])
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<(), Error> {
        let line = |spec: &crate::params::Spec| {
            Some(format!("{} = {}\n", spec.key, toml::Value::try_from(settings.get(&spec.key)?).ok()?))
        };
        let lines: String = settings.specs().iter().filter_map(line).collect();
        self.write(&self.0.join("settings.toml"), &format!("format = {FORMAT}\n{lines}"))
    }

    /// One file for each scene and each start of the program, so that no window overwrites another's.
    pub fn unsaved_path(&self, name: &str, started: u64) -> PathBuf {
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let unique = crate::math::random::Seed(started).named(name).0 as u16;
        self.0.join("unsaved").join(format!("{stem}.{started}-{unique:04x}.toml"))
    }

    pub fn keep_unsaved(&self, path: &Path, scene: &Scene) -> Result<(), Error> {
        self.write(path, &scene_writer::to_toml(scene))
    }

    /// The latest first.
    pub fn unsaved(&self) -> Vec<PathBuf> {
        let files = std::fs::read_dir(self.0.join("unsaved"))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut files: Vec<PathBuf> =
            files.filter(|path| path.extension().is_some_and(|it| it == "toml")).collect();
        files.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        files
    }

    fn write(&self, path: &Path, text: &str) -> Result<(), Error> {
        path.parent().map(std::fs::create_dir_all);
        atomic::write(path, text.as_bytes())
    }
}
