//! When work is worth sharing among threads.

/// Below this many vehicles, waking other threads costs more than it saves.
pub const WORTH_THREADS: usize = 2048;
