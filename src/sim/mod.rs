//! One step of a world. It knows nothing of the past, of clocks or of files.
//!
//! Start with `chain.rs`, where behaviours are called, and then `solver.rs`, which takes the step.

pub mod cancel;
pub mod census;
pub mod chain;
pub mod collisions;
pub mod crossings;
mod decisions;
pub mod drive;
mod driver;
pub mod edit;
mod editing;
mod field_script;
pub mod group_state;
pub mod link_memory;
pub mod locomotion;
pub mod motion;
pub mod reversals;
pub mod side_effects;
pub mod solver;
pub mod stats;
pub mod target;
mod weights;
pub mod world;

mod blend;
mod builds;
mod contact;
mod dead_astern;
mod feelers;
mod followers;
mod footprint;
mod freeze;
mod lines;
mod near_pairs;
pub mod progress;
pub mod respawn;
mod sheepdog;
mod smoothing;
mod spawn;
mod step_error;
mod turnover;
