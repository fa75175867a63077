//! Everything that the window knows. `State`, in `whole.rs`, gathers the parts, and each part guards
//! its own fields. Nothing here knows egui, reads a clock or touches the disk.

mod capture;
pub mod commentary;
pub mod document;
pub mod documents;
pub mod drafts;
pub mod file_dialog;
pub mod file_watch;
pub mod lesson;
pub mod marks;
pub mod notices;
pub mod panels;
pub mod picking;
pub mod playback;
pub mod script_editor;
pub mod script_links;
pub mod sliders;
pub mod sweep;
pub mod target;
pub mod tools;
pub mod tuning;
mod upkeep;
pub mod verdicts;
mod whole;

pub use upkeep::Closing;
pub use whole::State;
