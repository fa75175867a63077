//! One line of the log: an edit, when it was made, and by whom.

use crate::params::Value;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::scene::link::LinkId;
use crate::sim::edit::Edit;

/// The edits of one drag or click share a gesture, and are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(u64);

impl Gesture {
    pub const FIRST: Self = Self(1);

    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Who made an edit, which decides what undo does to it.
#[derive(Clone, Debug, PartialEq)]
pub enum Author {
    /// The pointer's movement, what a scene does when left alone, or a recording. Undo leaves it alone.
    MouseOrRecording,
    /// Undo takes it back with the rest of its gesture.
    User(Gesture),
    /// It answers a script's failure, and stays only as long as its cause does.
    Repair(Box<FailedScript>),
}

/// A link, and the text with which it failed.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedScript {
    pub link: LinkId,
    /// Empty for a registered behaviour that has panicked.
    pub source: String,
}

impl FailedScript {
    /// Whether its link has the text that failed.
    pub fn is_still_in(&self, scene: &Scene) -> bool {
        scene.script_text(self.link).unwrap_or_default() == self.source
    }
}

/// Tells entries apart, and counts up in the order in which they were made.
pub type Serial = u64;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub step: u64,
    /// The simulated time at which it was made. If the step rate changes before it, its step follows this.
    pub(super) time: f64,
    /// Keeps the order within a step when an entry is undone and redone.
    pub(super) serial: Serial,
    pub(super) author: Author,
    pub edit: Edit,
}

impl Entry {
    pub fn change(&self) -> Option<&Change> {
        match &self.edit {
            Edit::Change(change) => Some(change),
            Edit::Pointer(_) | Edit::Hop(_) | Edit::StartOver | Edit::Click(_) => None,
        }
    }

    /// Roughly the memory that it holds beyond its own size.
    pub(super) fn heap_bytes(&self) -> usize {
        let repair = match &self.author {
            Author::Repair(failed) => size_of::<FailedScript>() + failed.source.len(),
            Author::MouseOrRecording | Author::User(_) => 0,
        };
        repair + self.change().map_or(0, change_bytes)
    }
}

fn change_bytes(change: &Change) -> usize {
    let held = match change {
        Change::Set { key, value, .. } | Change::Append { key, item: value, .. } => {
            key.len() + value_bytes(value)
        }
        Change::Add { values, .. } => values.iter().map(|(key, value)| key.len() + value_bytes(value)).sum(),
        Change::Remove(_)
        | Change::MoveLink { .. }
        | Change::AddVehicle { .. }
        | Change::PlaceVehicle { .. }
        | Change::RemoveVehicle { .. }
        | Change::DragTarget(_) => 0,
    };
    size_of::<Change>() + held
}

fn value_bytes(value: &Value) -> usize {
    /// What an allocator typically adds to each block.
    const BLOCK_OVERHEAD: usize = 16;
    let held = match value {
        Value::Switch(_) | Value::Number(_) => 0,
        Value::Text(text) => BLOCK_OVERHEAD + text.len(),
        Value::List(items) => BLOCK_OVERHEAD + items.iter().map(value_bytes).sum::<usize>(),
    };
    size_of::<Value>() + held
}
