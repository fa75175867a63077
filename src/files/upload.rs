//! Picks, among files that were chosen or dropped together, the one to open.

use std::path::Path;

use super::document::Document;
use super::origin::Origin;
use super::packet::{Files, PackedFile, folded, last_part};
use super::readers::recording;
use super::{encoding, foreign};
use crate::error::Error;

pub struct Upload {
    pub file: PackedFile,
    pub has_opened: bool,
}

/// Files that the last upload names join it, so that what it was missing can be brought afterward.
pub fn file_to_open(mut files: Files, last: Option<&Upload>) -> Result<PackedFile, Error> {
    let Some(first_name) = files.keys().next().cloned() else {
        return Err(Error::invalid("There is no file to open in that"));
    };
    let main_name = main_file(&files).map(str::to_owned);
    if let Some(Upload { file: earlier, has_opened }) = last
        && (main_name.is_none() || !has_opened)
        && is_mentioned_in(earlier.files(), main_name.as_ref().unwrap_or(&first_name))
    {
        let mut together = earlier.files().clone();
        together.append(&mut files);
        return PackedFile::among(together, earlier.name());
    }
    match main_name {
        Some(name) => PackedFile::among(files, &name),
        None if first_name.ends_with(".rhai") => {
            Err(Error::invalid(format!("is a script: {}", foreign::OPEN_THE_SCRIPTS_SCENE)).about(first_name))
        }
        // It may be a scene under another name. If it is not, reading it says what it is.
        None => PackedFile::among(files, &first_name),
    }
}

/// As a name in quotes, with or without folders before it.
fn is_mentioned_in(files: &Files, name: &str) -> bool {
    let name = folded(last_part(name));
    files.keys().filter(|name| is_document_name(name)).any(|document| {
        let Ok(decoded) = encoding::judge_bytes(&files[document]) else { return false };
        let text = folded(&decoded.text).replace('\\', "/");
        text.split(['"', '\'']).any(|quoted| last_part(quoted) == name)
    })
}

/// A lesson if there is one, since the rest may be its scenes. Else the first scene or recording.
fn main_file(files: &Files) -> Option<&str> {
    let mut documents = files.iter().filter(|(name, _)| is_document_name(name));
    let lesson = documents.clone().find(|(_, bytes)| is_lesson(bytes));
    let (name, _) = lesson.or(documents.next())?;
    Some(name)
}

fn is_document_name(name: &str) -> bool {
    let path = Path::new(name);
    // macOS keeps binary files with names like `._scene.toml` beside the real ones.
    let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    let is_called =
        |wanted: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    !is_hidden && (is_called("toml") || is_called(recording::EXTENSION))
}

fn is_lesson(bytes: &[u8]) -> bool {
    let Ok(decoded) = encoding::judge_bytes(bytes) else { return false };
    decoded.text.lines().any(|line| line.replace(' ', "").starts_with("[[page]]"))
}

/// Makes sure that a file opens, and gives it with only the files that it needs.
pub fn checked(file: &PackedFile) -> Result<PackedFile, Error> {
    Document::load_or_import(&Origin::Packed(file.clone()))?;
    Ok(file.with_only_what_was_read())
}
