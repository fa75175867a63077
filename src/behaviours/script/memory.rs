//! What a script keeps for each vehicle from step to step, and what it last showed of it.
//!
//! Its size is bounded, so that no script can make a world, or its keyframes, grow without end.

use std::fmt;
use std::sync::Arc;

use glam::Vec2;

use crate::behaviours::built_in::{BuiltIn, BuiltInState};
use crate::behaviours::navigate::NavigateState;
use crate::params::Colour;

const MAX_BUILT_INS: usize = 3;
/// In items, as [`Remembered::size`] counts them: a trail of a few seconds.
const MAX_ROOM: usize = 500;
/// Six numbers or vectors under short names, however many vehicles there are.
const MIN_ROOM: usize = 12;
/// What all of a group's vehicles may remember between them, in items.
const GROUP_ROOM: usize = 1_000_000;
/// An item, with its share of the allocations, takes no more than this. So does a text of this length.
const BYTES_AN_ITEM: usize = 64;

#[derive(Clone, Default)]
pub struct ScriptState {
    /// Shared with the earlier steps' states until it changes.
    values: Option<Arc<Vec<NamedValue>>>,
    /// One for each kind of built-in behaviour that the script has called and that keeps a state.
    /// It fills from the front.
    built_ins: [Option<BuiltInState>; MAX_BUILT_INS],
    pub shown: Shown,
}

/// What the script said of its vehicle in the last step. None of it bears on the motion.
#[derive(Clone, Default)]
pub struct Shown {
    pub has_run: bool,
    pub colour: Option<Colour>,
    pub label: Option<Arc<str>>,
    /// One for each of the script's noted measures, as far as the last that was noted.
    pub noted: Vec<Option<f32>>,
}

#[derive(Clone)]
struct NamedValue {
    name: Arc<str>,
    value: Arc<Remembered>,
    size: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Remembered {
    Nothing,
    Switch(bool),
    Whole(i64),
    Decimal(f32),
    Vector(Vec2),
    Letter(char),
    Text(String),
    List(Vec<Remembered>),
    Record(Vec<(String, Remembered)>),
}

impl Remembered {
    fn size(&self) -> usize {
        let text_size = |text: &str| text.len() / BYTES_AN_ITEM;
        match self {
            Self::Text(text) => 1 + text_size(text),
            Self::List(items) => 1 + items.iter().map(Self::size).sum::<usize>(),
            Self::Record(fields) => {
                1 + fields.iter().map(|(name, value)| 1 + text_size(name) + value.size()).sum::<usize>()
            }
            Self::Nothing
            | Self::Switch(_)
            | Self::Whole(_)
            | Self::Decimal(_)
            | Self::Vector(_)
            | Self::Letter(_) => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MemoryFull {
    Values { room: usize },
    BuiltIns,
}

impl ScriptState {
    fn values(&self) -> &[NamedValue] {
        self.values.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn recall(&self, name: &str) -> Option<&Remembered> {
        let found = self.values().iter().find(|named| &*named.name == name)?;
        Some(&found.value)
    }

    /// A vehicle of a large group has less room.
    pub fn remember(&mut self, name: &str, value: Remembered, group_size: usize) -> Result<(), MemoryFull> {
        let room = (GROUP_ROOM / group_size.max(1)).clamp(MIN_ROOM, MAX_ROOM);
        let size = 1 + name.len() / BYTES_AN_ITEM + value.size();
        let others = self.values().iter().filter(|named| &*named.name != name);
        if size + others.map(|named| named.size).sum::<usize>() > room {
            return Err(MemoryFull::Values { room });
        }
        let values = Arc::make_mut(self.values.get_or_insert_default());
        match values.iter_mut().find(|named| &*named.name == name) {
            Some(named) => {
                named.value = Arc::new(value);
                named.size = size;
            }
            None => values.push(NamedValue { name: name.into(), value: Arc::new(value), size }),
        }
        Ok(())
    }

    /// How many items it remembers.
    pub fn size(&self) -> usize {
        self.values().iter().map(|named| named.size).sum()
    }

    /// At least what it holds outside itself.
    pub fn heap_bytes(&self) -> usize {
        let Shown { label, noted, .. } = &self.shown;
        let label_bytes = label.as_ref().map_or(0, |label| BYTES_AN_ITEM + label.len());
        let search = self.navigation().map_or(0, NavigateState::heap_bytes);
        2 * self.size() * BYTES_AN_ITEM + search + label_bytes + noted.capacity() * size_of::<Option<f32>>()
    }

    /// If the script has asked `navigate`.
    pub fn navigation(&self) -> Option<&NavigateState> {
        self.built_ins.iter().find_map(|state| match state {
            Some(BuiltInState::Navigate(state)) => Some(state),
            Some(_) | None => None,
        })
    }

    /// The state of a building block, or `None` if it keeps none. Its first call takes a free slot.
    pub fn state_of(&mut self, behaviour: &BuiltIn) -> Result<Option<&mut BuiltInState>, MemoryFull> {
        let Some(initial) = behaviour.initial_state() else { return Ok(None) };
        for slot in &mut self.built_ins {
            if slot.as_ref().is_none_or(|state| behaviour.owns(state)) {
                return Ok(Some(slot.get_or_insert(initial)));
            }
        }
        Err(MemoryFull::BuiltIns)
    }
}

impl fmt::Display for MemoryFull {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Values { room } => write!(
                f,
                "the memory is full: each vehicle here has room for {room} items, counting every name, number and \
                 vector. Drop the oldest of a list with `list.shift()`"
            ),
            Self::BuiltIns => write!(f, "a script may have at most {MAX_BUILT_INS} behaviours with a memory"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_the_largest_group_a_memory_holds_six_values_refuses_a_seventh_and_still_takes_an_old_name() {
        let mut state = ScriptState::default();
        let mut remember = |name, value| state.remember(name, value, 1_000_000);
        for name in ["a", "b", "c", "d", "e", "f"] {
            remember(name, Remembered::Decimal(1.0)).unwrap();
        }
        assert_eq!(remember("g", Remembered::Decimal(1.0)), Err(MemoryFull::Values { room: 12 }));
        remember("f", Remembered::Vector(Vec2::Y)).unwrap();
        assert_eq!(state.recall("f"), Some(&Remembered::Vector(Vec2::Y)));
        assert_eq!(state.recall("g"), None);
    }

    #[test]
    fn a_copy_keeps_what_it_had() {
        let mut state = ScriptState::default();
        state.remember("a", Remembered::Whole(1), 1).unwrap();
        let keyframe = state.clone();
        state.remember("a", Remembered::Whole(2), 1).unwrap();
        assert_eq!(keyframe.recall("a"), Some(&Remembered::Whole(1)));
    }
}
