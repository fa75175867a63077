//! Writing a file whole or not at all: into a temporary file beside it, which then takes its place.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::error::Error;

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_with(path, |out| out.write_all(bytes))
}

/// If `fill` fails, whatever was at `path` is still there.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    replace(path, fill).map_err(|error| match error.downcast::<Error>() {
        Ok(own) => own,
        Err(error) => {
            // The temporary file's name would only puzzle.
            let cause = error.to_string();
            Error::at(
                path.display(),
                None,
                format!("cannot be written: {}", cause.split(" at path").next().unwrap_or_default()),
            )
        }
    })
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must be written to, not replaced.
        let mut out = BufWriter::new(fs::OpenOptions::new().write(true).open(path)?);
        return fill(&mut out).and_then(|()| out.flush());
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // Made like any new file, since a temporary file's own permissions are private.
    let mut file =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |it| fs::File::create_new(it))?;
    let mut out = BufWriter::new(file.as_file_mut());
    fill(&mut out)?;
    out.into_inner()?.sync_all()?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(file.persist(&path).map(drop)?)
}
