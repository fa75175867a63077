//! Files that travel together and are on no disk: an upload, or what a web address carries.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};

use super::encoding::{self, Decoded};
use crate::error::{Error, ErrorKind};
use crate::text::shorten;

/// The bytes of each file, by its path with `/` between folders.
pub type Files = BTreeMap<String, Arc<[u8]>>;

#[derive(Debug)]
struct Packet {
    files: Files,
    /// The names that have been read so far.
    read: Mutex<BTreeSet<String>>,
}

/// One file of a packet, from which the others can be reached.
#[derive(Clone, Debug)]
pub struct PackedFile {
    packet: Arc<Packet>,
    name: String,
}

impl PackedFile {
    pub fn among(files: Files, name: &str) -> Result<Self, Error> {
        if !files.contains_key(name) {
            return Err(missing(name));
        }
        Ok(Self { packet: Arc::new(Packet { files, read: Mutex::default() }), name: name.to_owned() })
    }

    pub fn alone(name: &str, bytes: &[u8]) -> Self {
        Self::among(Files::from([(name.to_owned(), bytes.into())]), name).expect("it is the one file")
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn files(&self) -> &Files {
        &self.packet.files
    }

    pub fn bytes(&self) -> &[u8] {
        self.packet.read.lock().expect("nothing panics under the lock").insert(self.name.clone());
        &self.packet.files[&self.name]
    }

    pub fn decoded(&self) -> Result<Decoded, Error> {
        encoding::judge_bytes(self.bytes()).map_err(|error| error.about(&self.name))
    }

    /// The file that this one names. A browser's chooser gives files without their folders, so the last
    /// part of the name will do, in any case of letters, if only one file has it.
    pub fn beside(&self, file: &str) -> Result<Self, Error> {
        let file = file.replace('\\', "/");
        let own_folder = &self.name[..self.name.len() - last_part(&self.name).len()];
        let exact = format!("{own_folder}{}", file.trim_start_matches("./"));
        if self.files().contains_key(&exact) {
            return Ok(Self { packet: self.packet.clone(), name: exact });
        }
        let wanted = folded(last_part(&file));
        let mut namesakes = self.files().keys().filter(|name| folded(last_part(name)) == wanted);
        match (namesakes.next(), namesakes.next()) {
            (Some(only), None) => Ok(Self { packet: self.packet.clone(), name: only.clone() }),
            _ => Err(missing(&file)),
        }
    }

    /// Whether any file of its packet has been read.
    pub fn has_read_any(&self) -> bool {
        !self.packet.read.lock().expect("nothing panics under the lock").is_empty()
    }

    /// The same file, with only those others that have been read. So a lesson can be passed on without
    /// the answers that lay in its folder.
    pub fn with_only_what_was_read(&self) -> Self {
        let read = self.packet.read.lock().expect("nothing panics under the lock");
        let mut files = self.files().clone();
        files.retain(|name, _| read.contains(name) || *name == self.name);
        Self::among(files, &self.name).expect("the file itself was kept")
    }
}

pub(super) fn last_part(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, last)| last)
}

/// The same for two names that differ only in case, or in how an accent is encoded, as a Mac's may.
pub(super) fn folded(name: &str) -> String {
    #[cfg(feature = "gui")]
    let name = icu_normalizer::DecomposingNormalizerBorrowed::new_nfd().normalize(name);
    name.to_lowercase()
}

fn missing(file: &str) -> Error {
    Error::new(
        ErrorKind::Unreadable,
        format!("`{}` did not come with it: open or drop that too", shorten(file)),
    )
}

impl PartialEq for PackedFile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.packet, &other.packet) && self.name == other.name
    }
}

impl Eq for PackedFile {}

impl Hash for PackedFile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}
