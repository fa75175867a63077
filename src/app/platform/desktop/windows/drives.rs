//! What a list of files must know on Windows.

use std::os::windows::fs::MetadataExt;
use std::path::{Path, PathBuf};

use windows_sys::Win32::Storage::FileSystem::{FILE_ATTRIBUTE_HIDDEN, GetLogicalDrives};

/// None is touched, since an empty or distant one can take seconds to answer.
pub fn roots() -> Vec<PathBuf> {
    let present = unsafe { GetLogicalDrives() };
    let letters = ('A'..='Z').enumerate().filter(|(bit, _)| present & (1 << bit) != 0);
    letters.map(|(_, letter)| format!("{letter}:\\").into()).collect()
}

pub fn is_marked_hidden(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0)
}
