//! All that differs between a desktop and a browser: a trait for each thing, and the answers in
//! `desktop/` and `web/`. It knows nothing of the app's state.

#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only a page makes one"))]
pub mod browser;
pub mod clock;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
pub mod keyboard;
pub mod recovery;
pub mod settings;
pub mod storage;
#[cfg(target_arch = "wasm32")]
pub mod web;
