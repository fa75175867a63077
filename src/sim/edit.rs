//! Every change to a running world is an [`Edit`]. Rewind, undo, replay and comparison all follow.

use serde::{Deserialize, Serialize};

use super::target::Pointer;
use crate::scene::change::Change;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Pointer(Pointer),
    /// Boxed, since nearly all of a long log is small pointer moves.
    Change(Box<Change>),
}
