//! The simulation, run so that the window never waits for a slow step. It takes commands and gives
//! back frames, and knows nothing of the app's state or of egui.

mod background;
pub mod client;
pub mod export;
mod export_writer;
mod frame;
pub mod judging;
mod left_alone;
pub mod marking;
pub mod protocol;
mod restore;
pub mod runner;
mod stand_ins;
pub mod sweeping;
mod worker;

#[cfg(all(test, feature = "script"))]
mod tests;
