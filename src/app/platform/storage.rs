//! The user's files, and the app's own store of settings and recovery copies.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::recovery::{Importance, RecoveryCopy};
use super::settings::Settings;
use crate::error::Error;
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::writers::scene_writer::Saved;
use crate::scene::data::Scene;
use crate::scene::link::LinkId;

/// Differs between two looks at a file if the file has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp(pub u64);

/// In the order in which a folder is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    /// Only in a list: its path is a folder like any other.
    Drive,
    Folder,
    File,
    /// A pipe or a device.
    Special,
}

/// Writes the contents of a file.
pub type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// The files that the user opens and saves.
pub trait Storage: Send + Sync {
    fn load(&self, origin: &Origin) -> Result<Document, Error>;

    fn read_text(&self, path: &Path) -> Result<String, Error>;

    /// If it fails, whatever was at `path` is still there.
    fn write(&self, path: &Path, fill: Fill) -> Result<(), Error>;

    /// See [`crate::files::writers::original::keep_if_garbled`].
    fn keep_if_garbled(&self, path: &Path) -> Result<Option<PathBuf>, Error>;

    /// See [`crate::files::writers::scene_writer::save`].
    fn save_scene(
        &self,
        scene: &Scene,
        path: &Path,
        leave_alone: &[LinkId],
        came_from: Option<&Path>,
    ) -> Result<Saved, Error>;

    /// Nothing, if no ordinary file is there.
    fn stamp(&self, path: &Path) -> Option<Stamp>;

    /// Where the file is that a scene or a lesson names, if it may reach it.
    fn file_beside(&self, origin: &Origin, name: &str) -> Option<PathBuf>;

    /// Where the scene is that a lesson's page names.
    fn page_origin(&self, lesson: &Origin, name: &str) -> Option<Origin>;

    /// The one spelling of a path that all its other spellings share.
    fn full_path(&self, path: &Path) -> PathBuf;

    /// Likewise for an origin, so that one file is one document however it was named.
    fn full_origin(&self, origin: &Origin) -> Origin {
        match origin {
            Origin::File(path) => Origin::File(self.full_path(path)),
            Origin::Bundled(_) | Origin::Packed(_) | Origin::Nowhere => origin.clone(),
        }
    }

    fn entry_kind(&self, path: &Path) -> Option<EntryKind>;

    fn list_folder(&self, folder: &Path) -> Result<Vec<PathBuf>, Error>;

    fn home_folder(&self) -> Option<PathBuf>;

    /// The top folder of each drive, where no one folder holds them all.
    fn drives(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// By a mark of the system's, and not by its name.
    fn is_marked_hidden(&self, _: &Path) -> bool {
        false
    }
}

/// What the app keeps from one start to the next. Several windows may share it.
pub trait UserData {
    fn load_settings(&self) -> Result<Settings, Error>;

    fn save_settings(&self, settings: &Settings) -> Result<(), Error>;

    /// Writes this window's copy with that `number`, and says where it went.
    fn write_copy(
        &mut self,
        name: &str,
        number: u64,
        importance: Importance,
        text: &str,
    ) -> Result<PathBuf, Error>;

    fn read_copy(&self, copy: &RecoveryCopy) -> Result<String, Error>;

    /// A copy that is gone already is no error.
    fn delete_copy(&self, path: &Path) -> Result<(), Error>;

    /// Every copy but those of another window that is still open, the latest first.
    fn copies(&self) -> Vec<RecoveryCopy>;
}
