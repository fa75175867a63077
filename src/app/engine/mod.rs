//! The simulation, on a thread of its own so that the window never waits for a slow step. It takes
//! commands and gives back frames, and knows nothing of the app's state or of egui.

pub mod client;
pub mod export;
mod frame;
mod left_alone;
pub mod protocol;
mod restore;
mod worker;
