//! The window. `app.rs` is one frame, and the place to start reading. It knows nothing of the command line.

mod action;
#[expect(clippy::module_inception, reason = "the file is named after its one type, `App`")]
mod app;
#[cfg(target_arch = "wasm32")]
mod browser;
mod engine;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod platform;
mod report;
mod state;
mod ui;
mod update;
#[cfg(not(target_arch = "wasm32"))]
mod window;

#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub use headless::frame_cost;
#[cfg(not(target_arch = "wasm32"))]
pub use window::open;
