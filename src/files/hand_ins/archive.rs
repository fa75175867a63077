//! Reads the files in a zip, and in the zips within it, into memory. Nothing is unpacked onto the disk.

use std::io::{Cursor, Read, Seek};
use std::sync::Arc;

use zip::ZipArchive;

use super::litter::is_litter;
use crate::error::{Error, ErrorKind};
use crate::files::{encoding, foreign};
use crate::text::thousands;

const MEGABYTE: u64 = 1 << 20;
/// For each student of the largest class, a folder of some twenty files.
const MAX_ENTRIES: usize = 20_000;
/// Of all the zips that are marked together. Only their text is unpacked, and it all stays in memory.
const MAX_TEXT_MEGABYTES: u64 = 512;
/// Of the zips within them, which are unpacked only for a moment.
const MAX_INNER_ZIPS_MEGABYTES: u64 = 4096;
/// A student's own zip has less, so that it cannot use up what the rest of the class needs.
const MAX_ENTRIES_OF_INNER_ZIP: usize = 1000;
const MAX_MEGABYTES_OF_INNER_ZIP: u64 = 64;
const MAX_FILE_MEGABYTES: u64 = 16;
/// A course site's zip, a student's zip within it, and one more for a student who zipped twice.
const MAX_DEPTH: usize = 3;

/// What a zip or an upload holds.
pub enum Content {
    Text(Arc<[u8]>),
    Folder,
    Litter,
    Refused(Error),
}

/// What may still be unpacked.
#[derive(Clone, Copy)]
pub struct Allowance {
    entries: usize,
    text_bytes: u64,
    zip_bytes: u64,
}

impl Allowance {
    pub const WHOLE: Self = Self {
        entries: MAX_ENTRIES,
        text_bytes: MAX_TEXT_MEGABYTES * MEGABYTE,
        zip_bytes: MAX_INNER_ZIPS_MEGABYTES * MEGABYTE,
    };

    fn for_inner_zip(self) -> Self {
        Self {
            entries: self.entries.min(MAX_ENTRIES_OF_INNER_ZIP),
            text_bytes: self.text_bytes.min(MAX_FILE_MEGABYTES * MEGABYTE),
            zip_bytes: self.zip_bytes.min(MAX_MEGABYTES_OF_INNER_ZIP * MEGABYTE),
        }
    }
}

/// Gathers what it finds, each thing by its whole path.
pub struct Unpacker {
    pub found: Vec<(String, Content)>,
    allowance: Allowance,
}

impl Unpacker {
    pub fn new() -> Self {
        Self { found: Vec::new(), allowance: Allowance::WHOLE }
    }

    /// A zip that cannot be read is itself refused.
    pub fn add_zip(&mut self, name: &str, zip: impl Read + Seek) {
        self.add_zip_at_depth(name, zip, 1);
    }

    /// A zip need not list its folders, so this may be the only sign of a student's.
    pub fn add_litter(&mut self, prefix: &str, name: &str) {
        let folders: Vec<&str> = name.split('/').take_while(|part| !is_litter(part)).collect();
        let folder = folders.join("/");
        if !folder.trim_matches('/').is_empty() {
            self.found.push((format!("{prefix}{}", folder.trim_matches('/')), Content::Folder));
        }
        self.found.push((format!("{prefix}{name}"), Content::Litter));
    }

    fn add_zip_at_depth(&mut self, name: &str, zip: impl Read + Seek, depth: usize) {
        let outcome = self.add_entries(name, zip, depth);
        match outcome {
            Ok(()) => self.found.push((name.to_owned(), Content::Folder)),
            Err(error) => self.found.push((name.to_owned(), Content::Refused(error))),
        }
    }

    fn add_entries(&mut self, zip_name: &str, zip: impl Read + Seek, depth: usize) -> Result<(), Error> {
        let mut archive = ZipArchive::new(zip).map_err(damaged)?;
        if archive.len() > self.allowance.entries {
            return Err(over_limit(format!("{} entries a zip", thousands(self.allowance.entries))));
        }
        self.allowance.entries -= archive.len();
        let names: Vec<String> = archive.file_names_raw().map(entry_name).collect();
        for (index, name) in names.into_iter().enumerate() {
            let whole_name = format!("{zip_name}/{}", name.trim_matches('/'));
            if name.split('/').any(is_litter) {
                self.add_litter(&format!("{zip_name}/"), &name);
            } else if name.ends_with('/') {
                self.found.push((whole_name, Content::Folder));
            } else {
                let entry = archive.by_index(index).map_err(damaged);
                let outcome = entry.and_then(|entry| self.add_entry(&whole_name, entry.size(), entry, depth));
                if let Err(error) = outcome {
                    self.found.push((whole_name, Content::Refused(error)));
                }
            }
        }
        if archive.has_duplicate_names() {
            return Err(Error::invalid(
                "holds several files of one name, and only the last of each is marked",
            ));
        }
        Ok(())
    }

    /// No more is read than the `size` that the zip declares, which may be a lie.
    fn add_entry(&mut self, name: &str, size: u64, entry: impl Read, depth: usize) -> Result<(), Error> {
        let mut entry = entry.take(size + 1);
        let mut bytes = Vec::new();
        entry.by_ref().take(encoding::OPENING_BYTES).read_to_end(&mut bytes).map_err(damaged)?;
        let is_zip = foreign::is_plain_zip(&bytes);
        if is_zip && depth >= MAX_DEPTH {
            return Err(over_limit(format!("{MAX_DEPTH} zips within each other")));
        } else if is_zip {
            spend(&mut self.allowance.zip_bytes, size, MAX_MEGABYTES_OF_INNER_ZIP)?;
        } else {
            // A report or a film is refused by its opening, however large it is.
            encoding::judge_bytes(&bytes)?;
            spend(&mut self.allowance.text_bytes, size, MAX_FILE_MEGABYTES)?;
        }
        entry.read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 > size {
            return Err(damaged("it is larger than the zip says"));
        }
        if is_zip {
            self.add_inner_zip(name, bytes, depth + 1);
        } else {
            self.found.push((name.to_owned(), Content::Text(bytes.into())));
        }
        Ok(())
    }

    fn add_inner_zip(&mut self, name: &str, bytes: Vec<u8>, depth: usize) {
        let granted = self.allowance.for_inner_zip();
        let mut inner = Self { found: Vec::new(), allowance: granted };
        inner.add_zip_at_depth(name, Cursor::new(bytes), depth);
        self.found.append(&mut inner.found);
        self.allowance.entries -= granted.entries - inner.allowance.entries;
        self.allowance.text_bytes -= granted.text_bytes - inner.allowance.text_bytes;
        self.allowance.zip_bytes -= granted.zip_bytes - inner.allowance.zip_bytes;
    }
}

fn spend(allowance: &mut u64, size: u64, max_megabytes: u64) -> Result<(), Error> {
    if size > max_megabytes * MEGABYTE {
        return Err(over_limit(format!("{max_megabytes} MB a file in a zip")));
    }
    *allowance =
        allowance.checked_sub(size).ok_or_else(|| over_limit("what its zip may unpack to in all"))?;
    Ok(())
}

/// A Mac writes UTF-8 without saying so. Older Windows writes its own code page, and backslashes.
fn entry_name(raw: &[u8]) -> String {
    /// The letters 128 to 175 of code page 437, which a zip has unless it says otherwise.
    const ACCENTED: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»";
    let letter = |&byte: &u8| match byte.checked_sub(128) {
        None => char::from(byte).to_string(),
        // A number keeps two names apart that differ only there.
        Some(index) => ACCENTED.chars().nth(index.into()).map_or(format!("%{byte:X}"), String::from),
    };
    let name = match std::str::from_utf8(raw) {
        Ok(name) => name.to_owned(),
        Err(_) => raw.iter().map(letter).collect(),
    };
    name.replace('\\', "/")
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unreadable, format!("cannot be unpacked: {cause}"))
}

fn over_limit(limit: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::OverLimit, format!("is over the limit of {limit}"))
}
