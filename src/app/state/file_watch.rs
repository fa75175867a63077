//! Notices that files have changed. Editors save by renaming, which looking again sees and the
//! system's own watch may not.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::app::platform::storage::Stamp;

/// Some files, as they were when they were last read or written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileWatch {
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
}

impl FileWatch {
    pub fn add(&mut self, path: &Path, stamp: Option<Stamp>) {
        self.stamps.insert(path.to_owned(), stamp);
    }

    /// The same files as they are now. It equals this watch if none has changed.
    pub fn look_again(&self, stamp_of: impl Fn(&Path) -> Option<Stamp>) -> Self {
        Self { stamps: self.stamps.keys().map(|path| (path.clone(), stamp_of(path))).collect() }
    }
}
