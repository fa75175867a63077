//! The stage: the part of the window that shows the world. It knows nothing of the panels round it.

mod pointer;
mod stage;

pub use pointer::read_pointer;
pub use stage::{StageRects, show};
