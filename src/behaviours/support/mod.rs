//! What behaviours are written with. It knows neither the catalogue nor scripts, and of the
//! behaviours only `arrive`.

pub mod bends;
pub mod escort;
pub mod flocking;
pub mod outline;
pub mod output;
pub mod path_progress;
pub mod perception;
pub mod planning;
pub mod prelude;
#[cfg(test)]
pub mod rig;
pub mod route;
pub mod senses;
pub mod state;
pub mod steer;
pub mod target;
pub mod threats;
pub mod trace;
pub mod turning;
