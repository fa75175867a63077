//! The parts that panels are made of. A widget knows nothing of which panel it is in.

pub mod address_menu;
pub mod buttons;
pub mod choice;
pub mod code_field;
pub mod dialog;
pub mod fitted;
pub mod help;
mod indentation;
pub mod labels;
pub mod menu;
pub mod painter;
pub mod parameter;
pub mod prose;
pub mod rects;
pub mod scroll;
pub mod slider;
mod swarm_bitmap;
#[cfg_attr(
    target_arch = "wasm32",
    expect(dead_code, reason = "a browser's flocks are small enough for a bitmap")
)]
pub mod swarm_queue;
pub mod text_field;
pub mod value_field;
