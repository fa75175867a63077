//! One file for each thing in the picture. A layer knows nothing of the others, or of their order.

pub mod annotations;
pub mod arrows;
pub mod construction;
pub mod force_diagram;
pub mod grid;
pub mod scenery;
pub mod target;
pub mod trails;
pub mod vehicles;
pub mod velocities;
