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

// From the bottom layer up. Each uses only those before it.
mod params;

mod explain;

mod model;

mod behaviours;

mod sim;

mod picture;

mod files;

mod app;

mod cli;

mod simulation;

pub use cli::command_line;
pub use files::Error;
pub use simulation::{Simulation, VehicleState};
