//! Long work watches a flag, so that the window can give it up.

use std::sync::atomic::AtomicBool;

/// For work that nobody will cancel.
pub static NEVER: AtomicBool = AtomicBool::new(false);
