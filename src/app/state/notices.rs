//! Words that appear under the stage for a moment.

use std::fmt::Display;

use crate::error::Error;

const NEWS_SECONDS: f64 = 3.0;
const EXPLAINING_SECONDS: f64 = 8.0;
const ERROR_SECONDS: f64 = 12.0;
const KEY_SECONDS: f64 = 1.2;

#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    News,
    Error,
}

pub struct Notice {
    pub text: String,
    pub severity: Severity,
    until: f64,
}

struct KeyPress {
    name: String,
    time: f64,
}

#[derive(Default)]
pub struct Notices {
    now: f64,
    notice: Option<Notice>,
    /// One that was too long for its band, and has been opened. It stays until it is dismissed.
    being_read: Option<String>,
    last_key: Option<KeyPress>,
}

impl Notices {
    pub fn advance_to(&mut self, now: f64) {
        self.now = now;
        if self.notice.as_ref().is_some_and(|notice| now > notice.until) {
            self.notice = None;
        }
    }

    pub fn notify(&mut self, text: impl Display) {
        let until = self.now + NEWS_SECONDS;
        self.notice = Some(Notice { text: text.to_string(), severity: Severity::News, until });
    }

    /// News that takes longer to read.
    pub fn explain(&mut self, text: impl Display) {
        let until = self.now + EXPLAINING_SECONDS;
        self.notice = Some(Notice { text: text.to_string(), severity: Severity::News, until });
    }

    pub fn notify_error(&mut self, text: impl Display) {
        let until = self.now + ERROR_SECONDS;
        self.notice = Some(Notice { text: text.to_string(), severity: Severity::Error, until });
    }

    /// Shows them after any error that was given in this frame.
    pub fn add_warnings(&mut self, warnings: &[String]) {
        if warnings.is_empty() {
            return;
        }
        let mut sentences = warnings.to_vec();
        if let Some(notice) = self.new_error() {
            sentences.insert(0, notice.text.clone());
        }
        self.notify_error(sentences.join(" "));
    }

    /// Shows the error, if there was one.
    pub fn report(&mut self, outcome: Result<(), Error>) {
        if let Err(error) = outcome {
            self.notify_error(error);
        }
    }

    pub fn current(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// For when news such as "Saved" has stopped being true. An error stays.
    pub fn dismiss_news(&mut self) {
        if self.notice.as_ref().is_some_and(|notice| notice.severity == Severity::News) {
            self.notice = None;
        }
    }

    /// For when another scene opens. An error of this very frame may be about the opening, and stays.
    pub fn dismiss_all_but_a_new_error(&mut self) {
        if self.new_error().is_none() {
            self.notice = None;
        }
    }

    fn new_error(&self) -> Option<&Notice> {
        self.notice.as_ref().filter(|notice| notice.until == self.now + ERROR_SECONDS)
    }

    pub fn begin_reading(&mut self) {
        self.being_read = self.notice.take().map(|notice| notice.text);
    }

    pub fn being_read(&self) -> Option<&str> {
        self.being_read.as_deref()
    }

    pub fn dismiss(&mut self) {
        self.notice = None;
        self.being_read = None;
    }

    pub fn note_key(&mut self, name: String) {
        self.last_key = Some(KeyPress { name, time: self.now });
    }

    /// The name of a key that was pressed a moment ago.
    pub fn recent_key(&self) -> Option<&str> {
        let key = self.last_key.as_ref()?;
        (self.now - key.time < KEY_SECONDS).then_some(&key.name)
    }

    pub fn was_key_pressed_in_this_frame(&self) -> bool {
        self.last_key.as_ref().is_some_and(|key| key.time == self.now)
    }
}
