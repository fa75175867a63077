//! One file for each thing on the stage. A layer knows nothing of the others, or of their order.

pub mod annotations;
pub mod arrows;
pub mod construction;
pub mod legend;
pub mod scenery;
pub mod vehicles;
