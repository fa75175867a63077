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

// Their random scenes have scripts in them.
#[cfg(all(test, feature = "script"))]
pub mod tests;

#[cfg(test)]
mod memory_tests;
