//! A second connection to the X server, which listens in on miniquad's window.

mod dead_keys;
mod drops;
mod heartbeat;
mod own_window;
mod system;

pub use system::X11;
