//! One file for each thing in the picture. A layer knows nothing of the order in which they are drawn.

pub mod annotations;
pub mod arrows;
mod cells;
pub mod chassis;
pub mod construction;
pub mod force_diagram;
pub mod grid;
pub mod neighbour_grid;
pub mod paling;
mod pen;
pub mod scenery;
pub mod search;
pub mod tags;
pub mod target;
pub mod trails;
pub mod vehicles;
pub mod velocities;
mod velocity_space;
pub mod zones;
