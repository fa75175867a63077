//! The steering behaviours, one file each. Start with `seek.rs`, then `arrive.rs`.
//!
//! A behaviour reads the world and returns a force. It knows nothing of scenes or chains, never moves
//! the vehicle, and never sees the other behaviours' forces; only `orca` is told their sum. To add one,
//! follow "Add a behaviour" in `docs/architecture.md`.

pub mod built_in;
pub mod catalogue;
pub mod custom;
pub mod lone;
pub mod script;
pub mod shared_rule;
pub mod support;

pub mod alignment;
pub mod arrive;
pub mod avoid_collisions;
pub mod avoid_obstacles;
pub mod cohesion;
pub mod contain;
pub mod context;
pub mod cruise;
pub mod evade;
pub mod face;
pub mod face_forward;
pub mod flee;
pub mod follow_flow;
pub mod follow_leader;
pub mod follow_path;
pub mod follow_wall;
pub mod formation;
pub mod hide;
pub mod interpose;
pub mod keep_lane;
pub mod match_facing;
pub mod match_velocity;
pub mod mouse;
pub mod navigate;
pub mod orca;
pub mod pursue;
pub mod queue;
pub mod seek;
pub mod separation;
pub mod social_force;
pub mod thrust;
pub mod wander;
