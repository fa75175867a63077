//! Reading and writing scenes, lessons, recordings and settings. It knows nothing of pictures.

pub mod atomic;
pub mod bundled;
mod claim_toml;
pub mod document;
pub mod encoding;
pub mod format;
mod lesson_reader;
pub mod origin;
pub mod overrides;
pub mod recording;
mod recording_check;
pub mod scene_reader;
mod scene_toml;
pub mod scene_writer;
pub mod script_loader;
mod script_saver;
mod set_aside;
mod table_editing;
mod table_lists;
mod table_matching;
mod toml_precheck;
pub mod toml_table;

#[cfg(test)]
mod tests;
