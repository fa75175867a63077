//! All that differs between a desktop and a browser: a trait for each thing, and the desktop's answer
//! in `desktop/`. It knows nothing of the app's state.

pub mod clock;
pub mod desktop;
pub mod keyboard;
pub mod recovery;
pub mod settings;
pub mod storage;
