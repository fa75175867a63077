//! The strips of words round the world. Each is measured first, so that the world gets what is left, and
//! drawn afterward. They know nothing of the camera.

pub mod board;
pub mod heading;
pub mod legend;
pub mod scoreboard;
mod state_diagram;
