//! What goes to standard error: warnings, progress, and what scripts print.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::history::run::Run;
use crate::text::printable;

/// Like `eprintln!`, but it lets no control character from a file reach the terminal.
pub fn warn(message: impl Display) {
    // A closed standard error is no reason to panic, and there is nowhere left to report it.
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Passes on what scripts have printed.
pub fn relay_prints(run: &mut Run) {
    for line in run.solver.printed.drain(..) {
        warn(line);
    }
}

/// Says so if a recording did not replay as it was made.
pub fn warn_if_diverged(run: &Run) {
    if let Some((step, error)) = &run.skipped_edit {
        warn(format_args!("warning: the replay skips an edit at step {step}: {error}"));
    }
    if let Some(step) = run.diverged {
        warn(format_args!("warning: the replay diverges from the recording at step {step}"));
    }
}

/// Drawn only if standard error is a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent}%, {eta} to go").expect("the template is valid");
    ProgressBar::new(length).with_finish(ProgressFinish::AndClear).with_style(style)
}
