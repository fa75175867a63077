//! A run over time: its edits, rewinding, undo and comparison. It knows nothing of clocks or files.

pub mod keyframes;
pub mod log;
pub mod run;
pub mod series;
pub mod session;
pub mod snapshot;
pub mod timeline;

#[cfg(test)]
pub mod tests;
