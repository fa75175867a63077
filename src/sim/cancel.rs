//! Long work watches a flag, so that the window can give it up.

use std::sync::atomic::{AtomicBool, Ordering};

/// For work that nobody will cancel.
pub static NEVER: AtomicBool = AtomicBool::new(false);

#[inline]
pub(super) fn is_set(cancel: &AtomicBool) -> bool {
    cancel.load(Ordering::Relaxed)
}
