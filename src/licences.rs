//! Steerlab's licence, and the notices of all that this build links. `build/main.rs` gathers them.

pub const TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/licences.txt"));
