//! What a chain gives besides its forces: turns, changes of state, memories and printed lines.

use super::link_memory::MemoryUpdate;
use crate::behaviours::support::output::{Output, ScriptError};
use crate::model::chassis::Turn;
use crate::model::neighbours::view::Member;

/// The turn that one link wants of one vehicle.
#[derive(Clone, Copy, Debug)]
pub struct LinkTurn {
    /// The vehicle's, in its group.
    pub place: usize,
    /// The link's place in the chain.
    pub link: usize,
    pub weight: f32,
    pub turn: Turn,
}

/// What a run of the chain leaves besides its forces. None of it has touched the world yet, so a chain
/// can be run only to be explained. Each `usize` is a link's place in the chain.
#[derive(Default)]
pub(super) struct SideEffects {
    pub memory_updates: Vec<(usize, MemoryUpdate)>,
    pub turns: Vec<LinkTurn>,
    /// A vehicle's place, and that of the state that a script puts it in.
    pub new_states: Vec<(usize, usize)>,
    pub printed: Vec<String>,
    /// The script that failed, and so cut the run short.
    pub failure: Option<(usize, ScriptError)>,
}

impl SideEffects {
    /// Empties what one link gave for `members`, whose group's ids begin at `first_id`.
    /// `weight_in` gives the link's weight for a row of them.
    pub fn take_in(
        &mut self,
        output: &mut Output,
        link: usize,
        members: &[Member],
        first_id: u32,
        weight_in: impl Fn(usize) -> f32,
    ) {
        let place_of = |id: u32| (id - first_id) as usize;
        let mut row = 0;
        for (id, turn) in output.turns.drain(..) {
            while members[row].id != id {
                row += 1;
            }
            self.turns.push(LinkTurn { place: place_of(id), link, weight: weight_in(row), turn });
        }
        self.new_states.extend(output.new_states.drain(..).map(|(id, state)| (place_of(id), state)));
        self.printed.append(&mut output.printed);
    }
}
