//! The folder that holds the settings and the recovery copies.
//!
//! A copy is called `SCENE.WINDOW-NUMBER.toml`. Its window holds a lock on `windows/WINDOW.lock`, which
//! the system lifts however the window ends. That tells live work from work that was left behind.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::app::platform::recovery::{Importance, MAX_TUNED_COPIES, RecoveryCopy};
use crate::app::platform::settings::Settings;
use crate::app::platform::storage::UserData;
use crate::error::{Error, ErrorKind};
use crate::files::encoding;
use crate::files::writers::atomic;

/// With the window and the number, a longer name could be more than a file system takes.
const MAX_NAME_LETTERS: usize = 50;
/// A lock file that is younger than this may be about to be locked.
const LOCK_GRACE_SECONDS: u64 = 60;

pub struct ConfigDir {
    folder: PathBuf,
    /// Taken with the first copy.
    lock: Option<NamedTempFile>,
}

impl ConfigDir {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, lock: None }
    }

    /// The platform's usual place, unless `STEERLAB_HOME` names another.
    pub fn find() -> Option<Self> {
        if let Some(folder) = std::env::var_os("STEERLAB_HOME") {
            return Some(Self::at(folder.into()));
        }
        let usual = directories::ProjectDirs::from("", "", "steerlab")?;
        Some(Self::at(usual.config_dir().to_owned()))
    }

    fn folder_for(&self, importance: Importance) -> PathBuf {
        match importance {
            Importance::Work => self.folder.join("unsaved"),
            Importance::Tuning => self.folder.join("tuned"),
        }
    }

    fn lock_folder(&self) -> PathBuf {
        self.folder.join("windows")
    }

    /// This window's name among the others, which is that of its lock.
    fn claim_window_name(&mut self) -> io::Result<String> {
        if let Some(lock) = &self.lock {
            return Ok(stem_of(lock.path()));
        }
        fs::create_dir_all(self.lock_folder())?;
        self.delete_stale_locks();
        let lock = tempfile::Builder::new()
            .prefix("")
            .rand_bytes(10)
            .suffix(".lock")
            .tempfile_in(self.lock_folder())?;
        // Some network drives have no locks. Copies must still be kept there.
        let _ = lock.as_file().lock();
        Ok(stem_of(self.lock.insert(lock).path()))
    }

    /// A window that was killed leaves its lock file behind.
    fn delete_stale_locks(&self) {
        for path in files_in(&self.lock_folder()) {
            if age_in_seconds(&path) > LOCK_GRACE_SECONDS && !is_locked(&path) {
                // One that stays does no harm.
                let _ = fs::remove_file(path);
            }
        }
    }

    fn is_another_open_window(&self, window: &str) -> bool {
        let is_ours = self.lock.as_ref().is_some_and(|lock| stem_of(lock.path()) == window);
        !is_ours && is_locked(&self.lock_folder().join(format!("{window}.lock")))
    }

    fn copies_of(&self, importance: Importance) -> Vec<RecoveryCopy> {
        let mut copies = Vec::new();
        for path in files_in(&self.folder_for(importance)) {
            if path.extension().is_none_or(|extension| extension != "toml") {
                continue;
            }
            let stem = stem_of(&path);
            let (name, window_and_number) = stem.rsplit_once('.').unwrap_or((&stem, ""));
            let (window, _) = window_and_number.split_once('-').unwrap_or_default();
            if !self.is_another_open_window(window) {
                let age_in_seconds = age_in_seconds(&path);
                copies.push(RecoveryCopy { name: name.to_owned(), path, importance, age_in_seconds });
            }
        }
        copies.sort_by_key(|copy| copy.age_in_seconds);
        copies
    }
}

impl UserData for ConfigDir {
    fn load_settings(&self) -> Result<Settings, Error> {
        let path = self.folder.join("settings.toml");
        if !path.exists() {
            return Ok(Settings::default());
        }
        Settings::parse(&path.display().to_string(), &encoding::read(&path)?)
    }

    fn save_settings(&self, settings: &Settings) -> Result<(), Error> {
        write_in(&self.folder, "settings.toml", &settings.to_toml()?)?;
        Ok(())
    }

    fn write_copy(
        &mut self,
        name: &str,
        number: u64,
        importance: Importance,
        text: &str,
    ) -> Result<PathBuf, Error> {
        let window = self.claim_window_name().map_err(|error| unwritable(&self.folder, error))?;
        let name: String = name.chars().take(MAX_NAME_LETTERS).collect();
        let file_name = format!("{name}.{window}-{number}.toml");
        let path = write_in(&self.folder_for(importance), &file_name, text)?;
        if importance == Importance::Tuning {
            let others = self.copies_of(Importance::Tuning).into_iter().filter(|copy| copy.path != path);
            for oldest in others.skip(MAX_TUNED_COPIES - 1) {
                self.delete_copy(&oldest.path)?;
            }
        }
        Ok(path)
    }

    fn read_copy(&self, copy: &RecoveryCopy) -> Result<String, Error> {
        encoding::read(&copy.path)
    }

    fn delete_copy(&self, path: &Path) -> Result<(), Error> {
        match fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(unwritable(path, error)),
            _ => Ok(()),
        }
    }

    fn copies(&self) -> Vec<RecoveryCopy> {
        let mut copies = self.copies_of(Importance::Work);
        copies.extend(self.copies_of(Importance::Tuning));
        copies.sort_by_key(|copy| copy.age_in_seconds);
        copies
    }
}

fn write_in(folder: &Path, file_name: &str, text: &str) -> Result<PathBuf, Error> {
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, error))?;
    let path = folder.join(file_name);
    atomic::write(&path, text.as_bytes())?;
    Ok(path)
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    Error::new(ErrorKind::Unwritable, format!("cannot be written: {error}")).about(path.display())
}

/// The look is by a shared lock, so that two windows that look at once do not mislead each other.
fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// A folder that has not been made yet has none.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).collect()
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A file from the future, after the clock was set back, counts as new.
fn age_in_seconds(path: &Path) -> u64 {
    let Ok(modified) = path.metadata().and_then(|metadata| metadata.modified()) else { return 0 };
    modified.elapsed().map_or(0, |age| age.as_secs())
}
