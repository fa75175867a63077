//! Where a text comes from, and what may be reached from there. It parses nothing.

use std::path::{Component, Path, PathBuf};

use super::{bundled, encoding};
use crate::error::Error;
use crate::params::spelling;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Bundled(&'static str),
    File(PathBuf),
    /// Text that stands alone, with no folder to find scripts in.
    Nowhere,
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
                let unknown = unknown.to_string();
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

    pub fn text(&self) -> Result<String, Error> {
        match self {
            Self::Bundled(name) => Ok(bundled::text(name).unwrap_or_default().into()),
            Self::File(path) => encoding::read(path),
            Self::Nowhere => Ok(String::new()),
        }
    }

    /// A file in or below this one's folder. A stranger's scene must not reach anything else.
    pub fn beside(&self, file: &str) -> Result<PathBuf, Error> {
        let outside =
            || Error::invalid(format!("`{file}` must be a file in or below the scene's own folder"));
        let Self::File(own) = self else {
            return Err(Error::from(format!("`{file}` cannot be found: this scene is in no folder")));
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

    pub fn script(&self, file: &str) -> Result<String, Error> {
        match self {
            Self::Bundled(_) => bundled::script(file)
                .map(String::from)
                .ok_or(Error::from(format!("there is no bundled script `{file}`"))),
            _ => encoding::read(&self.beside(file)?),
        }
    }

    /// Where the scene is that a page of this lesson names.
    pub fn of_page(&self, name: &str) -> Result<Self, Error> {
        if name.contains('.') { Ok(Self::File(self.beside(name)?)) } else { Self::of(name.as_ref()) }
    }
}
