//! The panels, one file each. A panel is a function `show`, which takes `&State` and returns actions.
//! It knows nothing of the engine or the disk. `../layout.rs` says where each one goes.

mod all_settings;
pub mod bars;
mod chain;
mod controls;
pub mod file_dialog;
mod force_list;
mod inspector;
pub mod key_list;
pub mod large_pointer;
pub mod licences;
pub mod marks;
mod menus;
pub mod messages;
pub mod page_list;
pub mod plots;
mod readings;
pub mod recovery_list;
mod scene_sliders;
pub mod script_editor;
pub mod side_panel;
mod side_width;
pub mod slide;
mod small_plot;
pub mod source_window;
pub mod state_editor;
mod status_line;
pub mod sweep;
mod task;
pub mod task_editor;
pub mod top_bar;
pub mod transport;
mod working;
