//! The platform's traits on Linux, Windows and macOS. Nothing else in the app reads a clock or the disk.

pub mod clock;
pub mod config_dir;
pub mod disk;
pub mod keyboard;
