//! One file that a student may have meant, and reading it as their work.

use std::path::{Path, PathBuf};

use super::lenient;
use crate::error::Error;
use crate::files::document::Document;
use crate::files::encoding;
use crate::files::origin::Origin;
use crate::files::readers::scene_reader;
use crate::files::readers::toml_table::{Source, Table};
use crate::teaching::marking::Work;

pub struct HandIn {
    /// Its path. Inside a zip, that goes on from the zip's own.
    pub name: String,
    /// Where to read it, or why it cannot be read.
    pub origin: Result<Origin, Error>,
}

impl HandIn {
    pub fn on_disk(path: PathBuf) -> Self {
        Self { name: path.display().to_string(), origin: Ok(Origin::File(path)) }
    }

    pub fn refused(name: String, reason: Error) -> Self {
        Self { origin: Err(reason.about(&name)), name }
    }

    /// Its own view, task and claims are not read, since they have no part in its mark. If it is read
    /// leniently, neither has anything else that is wrong with it.
    pub fn read(&self, is_lenient: bool) -> Result<Work, Error> {
        let origin = self.origin.as_ref().map_err(Error::clone)?;
        let text = origin.text()?;
        if is_script_name(&self.name) {
            return Ok(Work::Script(text));
        }
        match self.read_as_scene(origin, &text, is_lenient) {
            Ok(work) => Ok(work),
            Err(error) => match Document::parse(origin, &text) {
                // A recording is marked on the settings that it ends with.
                Ok(document) => Ok(Work::Scene(document.playable(1)?.last_scene().into(), Vec::new())),
                Err(as_recording) if encoding::is_recording(&text) => Err(as_recording),
                Err(_) => Err(error),
            },
        }
    }

    fn read_as_scene(&self, origin: &Origin, text: &str, is_lenient: bool) -> Result<Work, Error> {
        let source = Source::new(&self.name, text)?;
        let entries = source.parse()?;
        let top = Table::top(&source, entries.get_ref())?;
        if is_lenient {
            lenient::read(top, origin)
        } else {
            Ok(Work::Scene(scene_reader::read_what_runs(top, origin)?.into(), Vec::new()))
        }
    }
}

/// Notepad adds `.txt` to a name unasked.
pub fn is_script_name(name: &str) -> bool {
    let name = name.to_lowercase();
    name.ends_with(".rhai") || name.ends_with(".rhai.txt")
}

/// The paths of the scripts that a scene's text names, given the scene's own path.
pub fn scripts_named_in(text: &str, own_path: &Path) -> Vec<PathBuf> {
    let folder = own_path.parent().unwrap_or(Path::new(""));
    let mut paths = Vec::new();
    for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
        for quoted in line.split(['"', '\'']).filter(|quoted| is_script_name(quoted)) {
            // Going through its components takes out any `./` and `//`.
            paths
                .push(folder.join(quoted.replace('\\', "/").trim_start_matches("./")).components().collect());
        }
    }
    paths
}
