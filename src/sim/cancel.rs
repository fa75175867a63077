//! Long work can be given up from outside. Where it shares a thread with the window, it also pauses in
//! time for the next frame.

use std::sync::atomic::{AtomicBool, Ordering};

/// For work that nobody will cancel.
pub static NEVER: Cancel = Cancel { flag: AtomicBool::new(false), timer: None };

/// How a spell of work ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Done,
    /// Asking again carries on from where it stopped.
    OutOfTime,
}

#[derive(Default)]
pub struct Cancel {
    flag: AtomicBool,
    /// Says whether the time is up. It is given from outside, since a simulation reads no clock.
    timer: Option<Box<dyn Fn() -> bool + Send + Sync>>,
}

impl Cancel {
    pub fn with_timer(is_time_up: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { flag: AtomicBool::new(false), timer: Some(Box::new(is_time_up)) }
    }

    #[cfg(test)]
    pub fn already_set() -> Self {
        Self { flag: AtomicBool::new(true), timer: None }
    }

    pub fn set(&self, is_cancelled: bool) {
        self.flag.store(is_cancelled, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_set(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
    }

    /// For the layers below this one.
    pub(super) fn flag(&self) -> &AtomicBool {
        &self.flag
    }

    pub(super) fn has_timer(&self) -> bool {
        self.timer.is_some()
    }

    /// Work asks this only once it has got somewhere, so that it ends however little time it is given.
    pub fn is_time_up(&self) -> bool {
        self.timer.as_ref().is_some_and(|is_time_up| is_time_up())
    }
}
