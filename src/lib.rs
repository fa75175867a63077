//! Steerlab is a teaching simulator of Craig Reynolds' steering behaviours. As a library, it loads a
//! scene, steps it and reads its state.
//!
//! ```
//! let mut run = steerlab::Simulation::load("arrive")?;
//! run.set("car.arrive.slowing_radius", "250")?;
//! run.step(600)?;
//! assert!(run.measure("distance")?.unwrap() < 1.0);
//! # Ok::<(), steerlab::Error>(())
//! ```

// A smaller build leaves out the callers of some of the lower layers. The full build finds what is unused.
#![cfg_attr(not(all(feature = "cli", feature = "gui", feature = "script")), allow(dead_code))]

// From the bottom layer up. Each uses only those before it.
mod text;

#[cfg(any(feature = "cli", feature = "gui"))]
mod licences;

mod error;

mod pasted;

mod math;

mod params;

mod explain;

mod model;

mod behaviours;

mod scene;

mod sim;

mod analysis;

mod history;

mod teaching;

mod files;

#[cfg(feature = "export")]
#[allow(clippy::disallowed_methods, reason = "what is only drawn may use the system's maths")]
mod picture;

#[cfg(feature = "export")]
mod export;

#[cfg(feature = "gui")]
#[allow(clippy::disallowed_methods, reason = "what is only drawn may use the system's maths")]
mod app;

#[cfg(feature = "cli")]
mod cli;

mod simulation;

#[cfg(feature = "cli")]
pub use cli::command_line;
pub use error::{Error, ErrorKind};
pub use simulation::{Simulation, VehicleState};
