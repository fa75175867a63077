//! The steering behaviours, one file each. Start with `seek.rs`, then `arrive.rs`.
//!
//! A behaviour reads the world and returns a force. It knows nothing of scenes or chains, never moves
//! the vehicle, and never sees the other behaviours' forces. To add one, follow "Add a behaviour"
//! in `docs/architecture.md`.

pub mod built_in;
pub mod catalogue;
pub mod script;
pub mod support;

mod alignment;
mod arrive;
mod avoid_collisions;
mod avoid_obstacles;
mod cohesion;
mod contain;
mod context;
mod cruise;
mod evade;
mod flee;
mod follow_flow;
mod follow_leader;
mod follow_path;
mod follow_wall;
mod formation;
mod hide;
mod interpose;
mod keep_lane;
mod match_velocity;
mod mouse;
mod pursue;
mod queue;
mod seek;
mod separation;
mod thrust;
mod wander;
