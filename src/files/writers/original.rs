//! Writing over a file that was read garbled would make the garbling final, so a copy of it is kept first.

use std::fs;
use std::path::{Path, PathBuf};

use super::atomic;
use crate::error::Error;
use crate::files::encoding;

/// Gives the copy's path, if one was needed.
pub fn keep_if_garbled(path: &Path) -> Result<Option<PathBuf>, Error> {
    if !encoding::is_garbled_file(path) {
        return Ok(None);
    }
    let bytes = fs::read(path).map_err(|cause| atomic::unwritable(path, cause))?;
    let mut copy = path.with_added_extension("original");
    let mut number = 1;
    // An earlier copy is never written over.
    while copy.exists() && !fs::read(&copy).is_ok_and(|earlier| earlier == bytes) {
        number += 1;
        copy = path.with_added_extension(format!("original-{number}"));
    }
    atomic::write(&copy, &bytes)?;
    Ok(Some(copy))
}

pub fn notice(copy: &Path) -> String {
    format!(
        "The old file was not UTF-8, and its letters are garbled in the new one. It is kept as {}.",
        copy.display()
    )
}
