//! The user's files, on the disk.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::app::platform::storage::{EntryKind, Fill, Stamp, Storage};
use crate::error::{Error, ErrorKind};
use crate::files::document::Document;
use crate::files::encoding;
use crate::files::origin::Origin;
use crate::files::writers::scene_writer::Saved;
use crate::files::writers::{atomic, original, scene_writer};
use crate::scene::data::Scene;
use crate::scene::link::LinkId;

/// A file up to this size is known by its bytes, since a memory stick tells time only to two seconds.
const MAX_HASHED_BYTES: u64 = 1 << 20;

pub struct Disk;

impl Storage for Disk {
    fn load(&self, origin: &Origin) -> Result<Document, Error> {
        Document::load_or_import(origin)
    }

    fn read_text(&self, path: &Path) -> Result<String, Error> {
        encoding::read(path)
    }

    fn write(&self, path: &Path, fill: Fill) -> Result<(), Error> {
        atomic::write_with(path, fill)
    }

    fn keep_if_garbled(&self, path: &Path) -> Result<Option<PathBuf>, Error> {
        original::keep_if_garbled(path)
    }

    fn save_scene(
        &self,
        scene: &Scene,
        path: &Path,
        leave_alone: &[LinkId],
        came_from: Option<&Path>,
    ) -> Result<Saved, Error> {
        scene_writer::save(scene, path, leave_alone, came_from)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok()?;
        if !metadata.is_file() {
            return None;
        }
        let mut hasher = DefaultHasher::new();
        if metadata.len() <= MAX_HASHED_BYTES {
            fs::read(path).ok()?.hash(&mut hasher);
        } else {
            metadata.len().hash(&mut hasher);
            metadata.modified().ok()?.hash(&mut hasher);
        }
        Some(Stamp(hasher.finish()))
    }

    fn file_beside(&self, origin: &Origin, name: &str) -> Option<PathBuf> {
        origin.beside(name).ok()
    }

    fn page_origin(&self, lesson: &Origin, name: &str) -> Option<Origin> {
        lesson.of_page(name).ok()
    }

    fn full_path(&self, path: &Path) -> PathBuf {
        // Only a file that exists has a canonical path. The standard one begins with `\\?\` on Windows.
        dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
    }

    fn entry_kind(&self, path: &Path) -> Option<EntryKind> {
        let metadata = path.metadata().ok()?;
        Some(if metadata.is_dir() {
            EntryKind::Folder
        } else if metadata.is_file() {
            EntryKind::File
        } else {
            EntryKind::Special
        })
    }

    fn list_folder(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let unreadable = |error| Error::new(ErrorKind::Unreadable, error).about(folder.display());
        let mut paths = Vec::new();
        for entry in folder.read_dir().map_err(unreadable)? {
            paths.push(entry.map_err(unreadable)?.path());
        }
        Ok(paths)
    }

    fn home_folder(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    #[cfg(windows)]
    fn drives(&self) -> Vec<PathBuf> {
        super::windows::drives::roots()
    }

    #[cfg(windows)]
    fn is_marked_hidden(&self, path: &Path) -> bool {
        super::windows::drives::is_marked_hidden(path)
    }
}

/// Replaces a file whole, without waiting for the disk: quick enough to do in every frame.
pub fn replace_quickly(path: &Path, text: &str) -> std::io::Result<()> {
    let draft = path.with_extension("part");
    fs::write(&draft, text)?;
    fs::rename(draft, path)
}
