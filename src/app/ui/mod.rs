//! Everything that is drawn with egui. It reads the state and returns actions, and changes nothing.
//! `layout.rs` lists the panels.

mod input;
pub mod keys;
mod layout;
mod panels;
pub mod screen;
pub mod style;
pub mod viewport;
pub mod widgets;

pub use input::read_input;
pub use layout::draw;
