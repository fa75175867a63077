//! A run over time: its edits, rewinding, undo and comparison. It knows nothing of clocks or files.

mod drag;
mod entry;
mod fallback;
mod keyframes;
pub mod log;
mod moment;
mod pace;
pub mod run;
pub mod series;
pub mod session;
pub mod snapshot;
pub mod timeline;
mod trail;

#[cfg(test)]
pub mod tests;

#[cfg(test)]
mod memory_tests;
