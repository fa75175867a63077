//! Every change to a running world is an [`Edit`]. Rewind, undo, replay and comparison all follow.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::target::Pointer;
use crate::scene::change::Change;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Pointer(Pointer),
    /// Boxed, since nearly all of a long log is small pointer moves.
    Change(Box<Change>),
    /// The window, left alone, moves the target there. No hand holds it afterward.
    Hop(Vec2),
    /// The window, left alone, puts everyone back where they began. The clock runs on.
    StartOver,
    /// The stage is clicked there, for the sources that add at a click.
    Click(Vec2),
}
