//! Where a text comes from, and what may be reached from there. It parses nothing.

use std::path::{Component, Path, PathBuf};

use super::packet::PackedFile;
use super::{bundled, encoding, foreign};
use crate::error::{Error, ErrorKind};
use crate::params::slips;
use crate::params::spelling::{self, Nearest};
use crate::text::shorten;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Bundled(&'static str),
    File(PathBuf),
    Packed(PackedFile),
    /// Text that stands alone, with no folder to find scripts in.
    Nowhere,
}

impl Origin {
    /// A bundled name, or else a path.
    pub fn of(name: &Path) -> Result<Self, Error> {
        let word = name.to_string_lossy();
        if let Some(bundled) = Self::bundled(&word) {
            return Ok(bundled);
        }
        if !name.exists() && name.with_added_extension("toml").is_file() {
            return Err(lacks_extension(&word));
        }
        if !name.exists() && is_bare_word(&word) {
            return Err(unknown_scene(&word));
        }
        if word.ends_with(".rhai") {
            let error = Error::invalid(format!("is a script: {}", foreign::OPEN_THE_SCRIPTS_SCENE));
            return Err(error.about(word));
        }
        Ok(Self::File(name.into()))
    }

    pub fn bundled(word: &str) -> Option<Self> {
        let names = bundled::names();
        let index = spelling::position(word, names.iter().copied())?;
        Some(Self::Bundled(names[index]))
    }

    pub fn name(&self) -> String {
        match self {
            Self::Bundled(name) => (*name).into(),
            Self::File(path) => path.display().to_string(),
            Self::Packed(file) => file.name().into(),
            Self::Nowhere => "scene".into(),
        }
    }

    pub fn text(&self) -> Result<String, Error> {
        match self {
            Self::Bundled(name) => bundled::text(name).map(String::from).ok_or_else(|| unknown_scene(name)),
            Self::File(path) => encoding::read(path),
            Self::Packed(file) => Ok(file.decoded()?.text),
            Self::Nowhere => Ok(String::new()),
        }
    }

    /// A file in or below this one's folder. A stranger's scene must not reach anything else.
    pub fn beside(&self, file: &str) -> Result<PathBuf, Error> {
        let Self::File(own_path) = self else {
            let message = format!("`{file}` cannot be found: this scene is in no folder");
            return Err(Error::new(ErrorKind::Unreadable, message));
        };
        let folder = folder_of(own_path);
        let relative = PathBuf::from(file.replace('\\', "/"));
        let only_descends =
            relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let path = folder.join(relative);
        if !path.exists() {
            check_for_escapes(file)?;
        }
        let could_be_file = || path.is_file() || !path.exists();
        if !file.is_empty() && only_descends && is_really_inside(&path, folder) && could_be_file() {
            Ok(path)
        } else {
            Err(Error::invalid(format!("`{file}` must be a file in or below the scene's own folder")))
        }
    }

    /// The text of a script's file. Every error is of the kind [`ErrorKind::Script`].
    pub fn script(&self, file: &str) -> Result<String, Error> {
        let text = match self {
            Self::Bundled(_) => bundled::script(file)
                .map(String::from)
                .ok_or_else(|| Error::invalid(format!("there is no bundled script `{file}`"))),
            Self::Packed(own) => own.beside(file).and_then(|script| Self::Packed(script).text()),
            Self::File(_) | Self::Nowhere => self.beside(file).and_then(|path| encoding::read(&path)),
        };
        text.map_err(|error| Error::new(ErrorKind::Script, error))
    }

    /// The bytes of a picture that a page of this lesson names, but no more than `max_bytes` of them.
    pub fn picture(&self, file: &str, max_bytes: usize) -> Result<Vec<u8>, Error> {
        if let Self::Bundled(_) = self {
            let missing = || Error::invalid(format!("there is no bundled picture `{file}`"));
            return bundled::picture(file).map(Vec::from).ok_or_else(missing);
        }
        if let Self::Packed(own) = self {
            let picture = own.beside(file)?;
            return Ok(picture.bytes().iter().take(max_bytes).copied().collect());
        }
        let path = self.beside(file)?;
        encoding::read_start(&path, max_bytes).map_err(|error| error.about(path.display()))
    }

    /// Where the scene is that a page of this lesson names: among the bundled ones, or beside the lesson.
    pub fn of_page(&self, name: &str) -> Result<Self, Error> {
        if let Some(bundled) = Self::bundled(name) {
            return Ok(bundled);
        }
        if let Self::Packed(own) = self {
            return Ok(Self::Packed(own.beside(name)?));
        }
        let is_there = |file: &str| self.beside(file).is_ok_and(|path| path.exists());
        if !is_there(name) && is_there(&format!("{name}.toml")) {
            return Err(lacks_extension(name));
        }
        if !is_there(name) && is_bare_word(name) {
            check_for_escapes(name)?;
            return Err(unknown_scene(name));
        }
        Ok(Self::File(self.beside(name)?))
    }
}

pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        Some(_) | None => Path::new("."),
    }
}

/// A symbolic link could lead out, so the part of the path that exists is resolved first.
fn is_really_inside(path: &Path, folder: &Path) -> bool {
    let Ok(real_folder) = folder.canonicalize() else { return false };
    let real_path = path.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
    real_path.is_some_and(|real_path| real_path.starts_with(real_folder))
}

/// In `"scripts\run.rhai"`, TOML takes `\r` for a control code, and says nothing.
fn check_for_escapes(file: &str) -> Result<(), Error> {
    if !file.contains(char::is_control) {
        return Ok(());
    }
    let mut written = file.to_owned();
    for (code, escape) in
        [('\r', "\\r"), ('\n', "\\n"), ('\t', "\\t"), ('\x08', "\\b"), ('\x0c', "\\f"), ('\x1b', "\\e")]
    {
        written = written.replace(code, escape);
    }
    Err(Error::invalid(format!("there is no `{}`, since {}", shorten(&written), slips::BACKSLASH)))
}

/// Whether it looks more like a bundled name than like a path.
fn is_bare_word(word: &str) -> bool {
    !word.contains(['.', '/', '\\'])
}

fn lacks_extension(word: &str) -> Error {
    Error::new(ErrorKind::Unreadable, format!("there is no `{word}`: did you mean `{word}.toml`?"))
}

/// It does not list the bundled names, which are too many.
fn unknown_scene(word: &str) -> Error {
    let advice = match spelling::nearest(word, &bundled::names()) {
        Nearest::Likely(nearest) => format!("did you mean `{nearest}`?"),
        Nearest::Unlikely(nearest) => format!("the nearest is `{nearest}`"),
        Nearest::NoNames => "none is bundled".into(),
    };
    let message = format!(
        "no such file or command, and unknown scene `{}`: {advice} (see `steerlab list` and `steerlab --help`)",
        shorten(word)
    );
    Error::new(ErrorKind::UnknownName, message)
}
