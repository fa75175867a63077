//! Writing a file whole or not at all: into a temporary file beside it, which then takes its place.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, ErrorKind};

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    Staged::new(path, bytes)?.commit()
}

/// For output that takes a while to make. If `fill` fails, whatever was at `path` is still there.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    fill_and_replace(path, fill).map_err(|error| unwritable(path, error))
}

fn fill_and_replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if is_device(path) {
        return fill_file(&open_device(path)?, fill);
    }
    let destination = destination_of(path)?;
    // A file with no name goes with the process, so being killed meanwhile leaves nothing behind.
    let mut unnamed = tempfile::tempfile_in(folder_of(&destination)).map_err(without_path)?;
    fill_file(&unnamed, fill)?;
    unnamed.rewind()?;
    let named = temporary_copy(&mut unnamed, &destination)?;
    named.persist(destination)?;
    Ok(())
}

fn fill_file(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    fill(&mut out)?;
    out.flush()
}

/// A write that has all but happened, so that several files can be made ready before any is replaced.
/// Dropping it leaves the disk as it was.
pub struct Staged<'a> {
    path: &'a Path,
    content: Content<'a>,
}

enum Content<'a> {
    ForFile { temporary: NamedTempFile, destination: PathBuf },
    ForDevice { device: File, bytes: &'a [u8] },
}

impl<'a> Staged<'a> {
    pub fn new(path: &'a Path, bytes: &'a [u8]) -> Result<Self, Error> {
        let content = Self::stage(path, bytes).map_err(|error| unwritable(path, error))?;
        Ok(Self { path, content })
    }

    fn stage(path: &Path, bytes: &'a [u8]) -> io::Result<Content<'a>> {
        if is_device(path) {
            return Ok(Content::ForDevice { device: open_device(path)?, bytes });
        }
        let destination = destination_of(path)?;
        let temporary = temporary_copy(bytes, &destination)?;
        Ok(Content::ForFile { temporary, destination })
    }

    pub fn commit(self) -> Result<(), Error> {
        let outcome = match self.content {
            Content::ForFile { temporary, destination } => {
                temporary.into_temp_path().persist(destination).map_err(io::Error::from)
            }
            Content::ForDevice { mut device, bytes } => device.write_all(bytes),
        };
        outcome.map_err(|error| unwritable(self.path, error))
    }
}

/// A device or a pipe must be written to, not replaced.
fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

fn open_device(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

/// The file to replace. For a symbolic link, that is the file that it leads to.
fn destination_of(path: &Path) -> io::Result<PathBuf> {
    if !path.exists() {
        return std::path::absolute(path);
    }
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    path.canonicalize()
}

fn folder_of(destination: &Path) -> &Path {
    destination.parent().unwrap_or(destination)
}

fn temporary_copy(mut content: impl io::Read, destination: &Path) -> io::Result<NamedTempFile> {
    // Made like any new file, since a temporary file's own permissions are private.
    let mut temporary =
        tempfile::Builder::new().make_in(folder_of(destination), |path| File::create_new(path))?;
    io::copy(&mut content, temporary.as_file_mut())?;
    temporary.as_file().sync_all()?;
    if destination.exists() {
        temporary.as_file().set_permissions(fs::metadata(destination)?.permissions())?;
    }
    Ok(temporary)
}

/// An error that `tempfile` has wrapped names the temporary file, which would only puzzle.
fn without_path(error: io::Error) -> io::Error {
    if error.raw_os_error().is_some() { error } else { error.kind().into() }
}

/// An error of the program's own, which came up through `fill`, is passed on as it is.
pub fn unwritable(path: &Path, error: io::Error) -> Error {
    match error.downcast::<Error>() {
        Ok(own) => own,
        Err(cause) => {
            Error::new(ErrorKind::Unwritable, format!("cannot be written: {cause}")).about(path.display())
        }
    }
}
