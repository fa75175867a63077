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
mod text;

mod error;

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

mod picture;

mod export;

mod app;

mod cli;

mod simulation;

pub use cli::command_line;
pub use error::Error;
pub use simulation::{Simulation, VehicleState};
