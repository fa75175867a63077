//! Windows' own calls. Each is unsafe only in being foreign, unless a comment says more.

pub mod drives;
mod messages;
mod placement;
mod system;

pub use system::Windows;
