//! Shapes, colours, type and the camera. They know nothing of snapshots or layers.

pub mod arrow;
pub mod axis;
pub mod camera;
pub mod canvas;
mod car;
mod clipping;
mod colour_distance;
pub mod font;
pub mod label;
pub mod label_memory;
mod label_spots;
pub mod labels;
pub mod shape;
pub mod swarm;
pub mod theme;
pub mod typeset;
