//! The command line: one file a command. It reads arguments and prints, and leaves the work to the
//! layers below.

mod bench;
mod check;
#[cfg(windows)]
mod console;
mod copy;
mod explain;
mod figure;
mod import;
mod list;
mod mark;
mod notes;
mod options;
mod program;
mod run;
mod sweep;
mod terminal;
mod vary;

pub use program::command_line;
