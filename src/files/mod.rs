//! Reading and writing scenes, lessons and recordings. Start at `document.rs`. It knows nothing of pictures.

pub mod bundled;
pub mod document;
pub mod encoding;
mod foreign;
pub mod format;
#[cfg(feature = "gui")]
pub mod fragment;
mod garbling;
#[cfg(feature = "export")]
pub mod hand_ins;
pub mod import;
pub mod origin;
pub mod overrides;
pub mod packet;
pub mod readers;
#[cfg(feature = "gui")]
pub mod upload;
#[cfg(feature = "export")]
pub mod writers;

#[cfg(all(test, feature = "export", feature = "script"))]
mod tests;
