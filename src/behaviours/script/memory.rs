//! What a script keeps for each vehicle from step to step.
//!
//! It has a fixed size, so that no script can make a world, or its keyframes, grow.

use std::fmt;

use glam::Vec2;

use crate::behaviours::built_in::{BuiltIn, BuiltInState};
use crate::math::random::Seed;

const MAX_VALUES: usize = 6;
const MAX_BUILT_INS: usize = 3;

/// Both lists fill from the front, and nothing is taken out of them.
#[derive(Clone, Copy, Default)]
pub struct ScriptState {
    values: [Option<NamedValue>; MAX_VALUES],
    /// One for each kind of built-in behaviour that the script has called and that keeps a state.
    built_ins: [Option<BuiltInState>; MAX_BUILT_INS],
}

#[derive(Clone, Copy)]
struct NamedValue {
    /// A name may be of any length, and its hash is not.
    name_hash: u64,
    value: Remembered,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remembered {
    Number(f32),
    Vector(Vec2),
}

/// Which list has no room left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MemoryFull {
    Values,
    BuiltIns,
}

impl ScriptState {
    pub fn recall(&self, name: &str) -> Option<Remembered> {
        let name_hash = hash_of(name);
        let found = self.values.iter().flatten().find(|named| named.name_hash == name_hash)?;
        Some(found.value)
    }

    pub fn remember(&mut self, name: &str, value: Remembered) -> Result<(), MemoryFull> {
        let name_hash = hash_of(name);
        for slot in &mut self.values {
            if slot.is_none_or(|named| named.name_hash == name_hash) {
                *slot = Some(NamedValue { name_hash, value });
                return Ok(());
            }
        }
        Err(MemoryFull::Values)
    }

    /// The state of a building block, or `None` if it keeps none. Its first call takes a free slot.
    pub fn state_of(&mut self, behaviour: &BuiltIn) -> Result<Option<&mut BuiltInState>, MemoryFull> {
        let Some(initial) = behaviour.initial_state() else { return Ok(None) };
        for slot in &mut self.built_ins {
            if slot.is_none_or(|state| behaviour.owns(&state)) {
                return Ok(Some(slot.get_or_insert(initial)));
            }
        }
        Err(MemoryFull::BuiltIns)
    }
}

fn hash_of(name: &str) -> u64 {
    Seed(0).named(name).0
}

impl fmt::Display for MemoryFull {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Values => write!(f, "a script may have at most {MAX_VALUES} remembered values"),
            Self::BuiltIns => write!(f, "a script may have at most {MAX_BUILT_INS} behaviours with a memory"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_memory_refuses_a_new_name_and_still_takes_an_old_one() {
        let mut state = ScriptState::default();
        for name in ["a", "b", "c", "d", "e", "f"] {
            state.remember(name, Remembered::Number(1.0)).unwrap();
        }
        assert_eq!(state.remember("g", Remembered::Number(1.0)), Err(MemoryFull::Values));
        state.remember("f", Remembered::Vector(Vec2::Y)).unwrap();
        assert_eq!(state.recall("f"), Some(Remembered::Vector(Vec2::Y)));
        assert_eq!(state.recall("g"), None);
    }
}
