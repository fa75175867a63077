//! What only a browser can do, and what it does in place of folders.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use super::storage::{EntryKind, Fill, Stamp, Storage};
use crate::error::{Error, ErrorKind};
use crate::files::document::Document;
use crate::files::origin::Origin;
use crate::files::packet::PackedFile;
use crate::files::writers::atomic;
use crate::files::writers::scene_writer::{self, Saved};
use crate::scene::data::Scene;
use crate::scene::link::LinkId;

/// The page that the app runs in. Each call returns at once, and any answer comes later as an action.
pub trait Page: Send + Sync {
    /// Opens the browser's own chooser.
    fn choose_files(&self);

    fn download(&self, name: &str, bytes: &[u8]);

    /// Puts the page's address on the clipboard, with this after its `#`. The notice that it has
    /// done so ends in the `remark`.
    fn copy_address(&self, fragment: &str, remark: &str);

    /// Downloads a copy of the page that opens on the fragment.
    fn download_page(&self, name: &str, fragment: &str);

    /// Whether the browser still has this recovery copy.
    fn has_copy(&self, path: &Path) -> bool;
}

/// Stands in for a disk: it remembers the documents that came in or were saved, each by its name, and
/// whatever is written to it is downloaded.
pub struct Browser {
    pub page: Box<dyn Page>,
    /// The latest last. A document's place in this list is its stamp.
    documents: Mutex<Vec<PackedFile>>,
}

impl Browser {
    pub fn new(page: Box<dyn Page>) -> Arc<Self> {
        Arc::new(Self { page, documents: Mutex::default() })
    }

    fn documents(&self) -> MutexGuard<'_, Vec<PackedFile>> {
        self.documents.lock().expect("nothing panics under the lock")
    }

    /// From now on it can be opened by its name, as a file.
    pub fn keep(&self, file: PackedFile) {
        let is_known = self.kept(Path::new(file.name())).is_some_and(|kept| kept.files() == file.files());
        if !is_known {
            self.documents().push(file);
        }
    }

    pub fn kept(&self, path: &Path) -> Option<PackedFile> {
        self.documents().iter().rfind(|file| Path::new(file.name()) == path).cloned()
    }

    fn kept_or_error(&self, path: &Path) -> Result<PackedFile, Error> {
        let missing =
            || Error::new(ErrorKind::Unreadable, "has not been opened in this tab").about(path.display());
        self.kept(path).ok_or_else(missing)
    }

    fn download(&self, path: &Path, bytes: &[u8]) {
        self.page.download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
    }
}

impl Storage for Browser {
    fn load(&self, origin: &Origin) -> Result<Document, Error> {
        let Origin::File(path) = origin else { return Document::load(origin) };
        let document = Document::load_or_import(&Origin::Packed(self.kept_or_error(path)?))?;
        Ok(Document { origin: origin.clone(), ..document })
    }

    fn read_text(&self, path: &Path) -> Result<String, Error> {
        Ok(self.kept_or_error(path)?.decoded()?.text)
    }

    fn write(&self, path: &Path, fill: Fill) -> Result<(), Error> {
        let mut bytes = Vec::new();
        fill(&mut bytes).map_err(|error| atomic::unwritable(path, error))?;
        self.download(path, &bytes);
        Ok(())
    }

    /// A download writes over nothing.
    fn keep_if_garbled(&self, _: &Path) -> Result<Option<PathBuf>, Error> {
        Ok(None)
    }

    fn save_scene(
        &self,
        scene: &Scene,
        path: &Path,
        _: &[LinkId],
        came_from: Option<&Path>,
    ) -> Result<Saved, Error> {
        let old_text = match came_from {
            Some(source) => self.read_text(source)?,
            None => String::new(),
        };
        let (text, saved) = scene_writer::to_one_file(scene, &old_text);
        self.download(path, text.as_bytes());
        self.keep(PackedFile::alone(&path.to_string_lossy(), text.as_bytes()));
        Ok(saved)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let place = self.documents().iter().rposition(|file| Path::new(file.name()) == path)?;
        Some(Stamp(place as u64))
    }

    /// What came with a document cannot change by itself, so there is nothing to follow.
    fn file_beside(&self, _: &Origin, _: &str) -> Option<PathBuf> {
        None
    }

    fn page_origin(&self, _: &Origin, _: &str) -> Option<Origin> {
        None
    }

    fn full_path(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// A document is no entry, since a download never replaces one.
    fn entry_kind(&self, path: &Path) -> Option<EntryKind> {
        self.page.has_copy(path).then_some(EntryKind::File)
    }

    fn list_folder(&self, _: &Path) -> Result<Vec<PathBuf>, Error> {
        Ok(Vec::new())
    }

    fn home_folder(&self) -> Option<PathBuf> {
        None
    }
}
