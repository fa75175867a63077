//! One step of a world. It knows nothing of the past, of clocks or of files.

pub mod cancel;
pub mod chain;
pub mod contact;
pub mod edit;
pub mod motion;
pub mod solver;
pub mod spawn;
pub mod stats;
pub mod target;
pub mod world;
