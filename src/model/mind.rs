//! Which of its group's states a vehicle is in, and how it came to be.

use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Mind {
    /// The state's place in its group's list.
    pub state: usize,
    /// When it went into that state, in seconds since the run last began.
    pub since: f64,
    /// The state that it was in before, unless that has been removed.
    pub before: Option<usize>,
    /// Why it changed, as in "it came within 150 px of thief". There is none for the state it began in.
    pub reason: Option<Arc<str>>,
}

impl Mind {
    pub fn changed_to(&self, state: usize, reason: Arc<str>, time: f64) -> Self {
        Self { state, since: time, before: Some(self.state), reason: Some(reason) }
    }
}
