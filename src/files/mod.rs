//! Reading and writing scenes, lessons, recordings and settings. It knows nothing of pictures.

pub mod atomic;
pub mod bundled;
pub mod document;
pub mod encoding;
pub mod format;
pub mod lesson_reader;
pub mod origin;
pub mod overrides;
pub mod recording;
pub mod scene_reader;
pub mod scene_writer;
pub mod toml_precheck;
pub mod toml_table;

#[cfg(test)]
mod tests;
