//! The settings and the recovery copies, in the browser's local storage.
//!
//! Each is the same text as on a desktop. A copy's key is `steerlab/FOLDER/TAB-NUMBER/SCENE`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::bridge::{self, Request};
use crate::app::platform::recovery::{Importance, MAX_TUNED_COPIES, RecoveryCopy};
use crate::app::platform::settings::Settings;
use crate::app::platform::storage::UserData;
use crate::error::{Error, ErrorKind};

const SETTINGS: &str = "steerlab/settings";

pub struct LocalStorage {
    pub tab: String,
}

/// The page leaves out those of other tabs that are still open.
#[derive(Deserialize)]
struct Listed {
    key: String,
    age: u64,
}

impl UserData for LocalStorage {
    fn load_settings(&self) -> Result<Settings, Error> {
        match read(SETTINGS) {
            Some(text) => Settings::parse("The settings that this browser keeps", &text),
            None => Ok(Settings::default()),
        }
    }

    fn save_settings(&self, settings: &Settings) -> Result<(), Error> {
        write(SETTINGS, &settings.to_toml()?)
    }

    fn write_copy(
        &mut self,
        name: &str,
        number: u64,
        importance: Importance,
        text: &str,
    ) -> Result<PathBuf, Error> {
        let key = format!("{}{}-{number}/{name}", prefix_of(importance), self.tab);
        let path = PathBuf::from(&key);
        // First, since there is little room.
        if importance == Importance::Tuning {
            let others = copies_of(Importance::Tuning).into_iter().filter(|copy| copy.path != path);
            for oldest in others.skip(MAX_TUNED_COPIES - 1) {
                self.delete_copy(&oldest.path)?;
            }
        }
        write(&key, text)?;
        Ok(path)
    }

    fn read_copy(&self, copy: &RecoveryCopy) -> Result<String, Error> {
        let Some(text) = read(&copy.path.to_string_lossy()) else {
            return Err(Error::new(ErrorKind::Unreadable, "is gone; another tab may have opened it")
                .about(&copy.name));
        };
        Ok(text)
    }

    fn delete_copy(&self, path: &Path) -> Result<(), Error> {
        bridge::tell(&Request::Remove { key: &path.to_string_lossy() });
        Ok(())
    }

    fn copies(&self) -> Vec<RecoveryCopy> {
        let mut copies = copies_of(Importance::Work);
        copies.extend(copies_of(Importance::Tuning));
        copies.sort_by_key(|copy| copy.age_in_seconds);
        copies
    }
}

fn prefix_of(importance: Importance) -> &'static str {
    match importance {
        Importance::Work => "steerlab/unsaved/",
        Importance::Tuning => "steerlab/tuned/",
    }
}

/// The latest first.
fn copies_of(importance: Importance) -> Vec<RecoveryCopy> {
    let prefix = prefix_of(importance);
    let mut copies = Vec::new();
    for Listed { key, age } in bridge::ask::<Vec<Listed>>(&Request::List { prefix }) {
        if let Some((_, name)) = key[prefix.len()..].split_once('/') {
            copies.push(RecoveryCopy {
                name: name.to_owned(),
                path: PathBuf::from(&key),
                importance,
                age_in_seconds: age,
            });
        }
    }
    copies.sort_by_key(|copy| copy.age_in_seconds);
    copies
}

fn read(key: &str) -> Option<String> {
    bridge::ask(&Request::Read { key })
}

fn write(key: &str, text: &str) -> Result<(), Error> {
    if bridge::ask(&Request::Write { key, text }) {
        return Ok(());
    }
    let message = "The browser's storage is full. Save the scene, or discard some under File → Unsaved work.";
    Err(Error::new(ErrorKind::Unwritable, message))
}
