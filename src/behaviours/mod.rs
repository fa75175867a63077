//! The steering behaviours, one file each. Start with `seek.rs`, then `arrive.rs`.
//!
//! A behaviour reads the world and returns a force. It never moves the vehicle, and never sees what
//! the other behaviours asked for. To add one, write its file, add its line to the catalogue below,
//! give it a colour in `assets/themes.toml`, and show it in a scene.

pub mod catalogue;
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
pub mod script;
mod seek;
mod separation;
mod thrust;
mod wander;
