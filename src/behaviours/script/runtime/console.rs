//! What the present call has printed. Rhai's `print` is told nothing of who called it, so the caller
//! collects from here.

use std::cell::RefCell;

/// A script runs for every vehicle at every step, so a few lines a call are already a flood.
const MAX_LINES: usize = 20;

thread_local! {
    static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub fn print(text: &str) {
    LINES.with_borrow_mut(|lines| {
        if lines.len() < MAX_LINES {
            lines.push(text.to_owned());
        } else if lines.len() == MAX_LINES {
            lines.push(format!("… only the first {MAX_LINES} lines of one call are shown"));
        }
    });
}

pub fn take_lines() -> Vec<String> {
    LINES.take()
}
