//! What behaviours are written with. It knows no behaviour but the simplest.

pub mod escort;
pub mod prelude;
#[cfg(test)]
pub mod rig;
pub mod senses;
pub mod steer;
pub mod target;
