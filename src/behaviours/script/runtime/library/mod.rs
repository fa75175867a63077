//! All that a script can call. `vocabulary.rs`, two folders up, lists it in words.

pub mod bindings;
pub mod chance;
pub mod comparisons;
pub mod guards;
pub mod lists;
pub mod maths;
pub mod neighbours;
pub mod numbers;
pub mod showing;
pub mod states;
pub mod vectors;
