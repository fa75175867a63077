//! The runs that a restore has replaced, kept so that it can be undone.

use std::mem;

use crate::history::session::Session;

/// Each holds a whole log of edits, so only the last few are kept.
const MAX_KEPT_RUNS: usize = 8;

#[derive(Default)]
pub struct ReplacedRuns {
    /// The latest last.
    earlier: Vec<Session>,
    /// Those that Undo has left.
    later: Vec<Session>,
}

impl ReplacedRuns {
    pub fn replace(&mut self, present: &mut Session, fresh: Session) {
        self.earlier.push(swap_in(present, fresh));
        if self.earlier.len() > MAX_KEPT_RUNS {
            self.earlier.remove(0);
        }
        self.forget_redos();
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn undo(&mut self, present: &mut Session) {
        if let Some(earlier) = self.earlier.pop() {
            self.later.push(swap_in(present, earlier));
        }
    }

    pub fn redo(&mut self, present: &mut Session) {
        if let Some(later) = self.later.pop() {
            self.earlier.push(swap_in(present, later));
        }
    }

    pub fn forget_redos(&mut self) {
        self.later.clear();
    }
}

/// Gives the run that was there, without the keyframes that the history's budget has no room for.
fn swap_in(present: &mut Session, new: Session) -> Session {
    let mut old = mem::replace(present, new);
    old.forget_keyframes();
    old
}
