//! The platform's traits on Linux, Windows and macOS. Nothing else in the app reads a clock or the disk.

mod accents;
pub mod clock;
pub mod config_dir;
pub mod disk;
pub mod instancing;
pub mod keyboard;
pub mod mouse;
pub mod opening;
pub mod window_system;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;
