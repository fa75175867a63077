#![doc = include_str!("../docs/library.md")]
#![warn(missing_docs)]
// A smaller build leaves out the callers of some of the lower layers. The full build finds what is unused.
#![cfg_attr(not(all(feature = "cli", feature = "gui", feature = "script")), allow(dead_code))]

// From the bottom layer up. Each uses only those before it.
mod text;

#[cfg(any(feature = "cli", feature = "gui"))]
mod licences;

mod error;

mod pasted;

mod math;

#[allow(missing_docs, reason = "its items are public only for the macro")]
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

mod library;

#[cfg(feature = "cli")]
pub use cli::command_line;
pub use error::{Error, ErrorKind};
pub use glam::Vec2;

pub use behaviours::support::senses::{Seen, Senses};
pub use behaviours::support::steer::Steer;
pub use behaviours::support::target::{Quarry, Target};
pub use explain::Explain;
pub use library::events::Event;
#[cfg(all(feature = "gui", not(target_arch = "wasm32")))]
pub use library::extension::open_window;
pub use library::extension::register;
pub use library::roster::VehicleId;
pub use library::simulation::{LinkForce, Simulation, VehicleState};
pub use library::steering;
pub use model::vehicle::Vehicle;

/// What [`params!`] expands to. It is no part of the interface, and may change.
#[doc(hidden)]
pub mod for_macros {
    pub use crate::params::{Described, ParamType, Params, Spec, Value, unknown_key};
}
