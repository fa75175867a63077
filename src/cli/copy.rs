//! `steerlab copy`

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::error::{Error, ErrorKind};
use crate::files::bundled;
use crate::files::document::{Content, Document, script_files};
use crate::files::origin::Origin;
use crate::files::writers::atomic;

#[derive(clap::Args)]
pub struct CopyCommand {
    /// A bundled name
    name: PathBuf,
    /// Where to put it
    #[arg(default_value = ".")]
    folder: PathBuf,
}

struct NewFile {
    path: PathBuf,
    bytes: &'static [u8],
}

impl CopyCommand {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        let files = self.new_files()?;
        if let Some(taken) = files.iter().find(|file| file.path.exists()) {
            let message = format!("{} is there already; nothing was copied", taken.path.display());
            return Err(Error::new(ErrorKind::Unwritable, message).into());
        }
        for file in files {
            file.write()?;
            writeln!(out, "{}", file.path.display())?;
        }
        Ok(())
    }

    /// The scene or lesson, and then its scripts and pictures.
    fn new_files(&self) -> Result<Vec<NewFile>, Error> {
        let document = Document::open(&self.name)?;
        let Origin::Bundled(name) = document.origin else {
            return Err(Error::invalid("only a bundled name can be copied: see `steerlab list`"));
        };
        let mut files = vec![self.new_file(&format!("{name}.toml"), bundled::text(name).map(str::as_bytes))?];
        if let Content::Lesson(lesson) = &document.content {
            // Its pages name bundled scenes, which bring their own scripts.
            let pages = lesson.pages.iter().filter(|page| page.illustration.is_some());
            for picture in pages.map(|page| &page.picture).collect::<BTreeSet<_>>() {
                files.push(self.new_file(picture, bundled::picture(picture))?);
            }
            return Ok(files);
        }
        for (_, _, script) in script_files(&document.playable(1)?.scene) {
            files.push(self.new_file(&script, bundled::script(&script).map(str::as_bytes))?);
        }
        Ok(files)
    }

    fn new_file(&self, name: &str, bundled_bytes: Option<&'static [u8]>) -> Result<NewFile, Error> {
        match bundled_bytes {
            Some(bytes) => Ok(NewFile { path: self.folder.join(name), bytes }),
            None => Err(Error::new(ErrorKind::Unreadable, "is not bundled").about(name)),
        }
    }
}

impl NewFile {
    fn write(&self) -> Result<(), Error> {
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder).map_err(|error| {
                Error::new(ErrorKind::Unwritable, format!("cannot be written: {error}"))
                    .about(self.path.display())
            })?;
        }
        atomic::write(&self.path, self.bytes)
    }
}
