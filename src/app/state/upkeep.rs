//! When the disk was last looked at and written to, and what came of it.

use crate::app::platform::settings::Settings;
use crate::error::Error;

/// Seconds between looks at the open files.
const POLL_INTERVAL: f64 = 0.5;
/// The least seconds between two recovery copies, so that a drag does not write in every frame.
const COPY_INTERVAL: f64 = 0.25;
/// On a slow disk, copying may take only one part in this many of the time.
const COPY_TIME_RATIO: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Closing {
    #[default]
    No,
    /// The user has been told that work would be lost, and may close again.
    Warned,
    Yes,
}

#[derive(Default)]
pub struct Upkeep {
    next_poll: f64,
    next_copy: f64,
    copying_fails: bool,
    /// Nothing, if the settings file could not be read, and so must not be written over.
    settings_on_disk: Option<Settings>,
    /// Why the open file cannot be loaded at present.
    load_error: Option<Error>,
}

impl Upkeep {
    pub fn is_poll_due(&self, now: f64) -> bool {
        now >= self.next_poll
    }

    pub fn note_poll(&mut self, now: f64) {
        self.next_poll = now + POLL_INTERVAL;
    }

    pub fn may_copy(&self, now: f64) -> bool {
        now >= self.next_copy
    }

    pub fn note_copying(&mut self, now: f64, seconds_taken: f64, succeeded: bool) {
        self.next_copy = now + COPY_INTERVAL.max(seconds_taken * COPY_TIME_RATIO);
        self.copying_fails = !succeeded;
    }

    pub fn copying_fails(&self) -> bool {
        self.copying_fails
    }

    pub fn must_save(&self, settings: &Settings) -> bool {
        self.settings_on_disk.as_ref().is_some_and(|on_disk| on_disk != settings)
    }

    pub fn note_settings_on_disk(&mut self, settings: &Settings) {
        self.settings_on_disk = Some(settings.clone());
    }

    pub fn load_error(&self) -> Option<&Error> {
        self.load_error.as_ref()
    }

    pub fn set_load_error(&mut self, error: Option<Error>) {
        self.load_error = error;
    }
}
