//! What the world is made of: vehicles, the stage that they move on, and the search for neighbours.

pub mod bounds;
pub mod field;
pub mod geometry;
mod grid;
pub mod lanes;
pub mod neighbours;
pub mod noise;
pub mod path;
pub mod solids;
pub mod stage;
pub mod tally;
mod terrain;
pub mod vehicle;

/// Below this many vehicles, waking other threads costs more than it saves.
pub const WORTH_THREADS: usize = 2048;
