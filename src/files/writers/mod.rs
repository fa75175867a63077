//! From scenes and runs to text, and onto the disk without ever losing what was there. It knows nothing of
//! why something is being saved.

pub mod atomic;
mod claim_toml;
mod comments;
mod fitting;
pub mod lesson_draft;
pub mod original;
pub mod page_toml;
pub mod recording_writer;
mod scene_toml;
pub mod scene_writer;
mod script_saver;
mod set_aside;
mod table_editing;
mod table_lists;
mod table_matching;
