//! From text to scenes, lessons and recordings, with errors that name the line. It knows nothing of writing.

pub mod lesson_reader;
mod migration;
pub mod page_files;
pub mod recording;
mod recording_check;
pub mod scene_reader;
pub mod script_loader;
pub mod set_aside_claims;
mod toml_hints;
pub mod toml_precheck;
mod toml_sizes;
pub mod toml_syntax;
pub mod toml_table;
