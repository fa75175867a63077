//! Keeping a drag small. Dragging a path sets its whole list of points many times a second, so a
//! later setting takes the place of an earlier one: always within a step, and from one step to the
//! next once the log is short of room.

use super::entry::{Gesture, Serial};
use super::run::Run;
use crate::params::Value;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::sim::cancel::NEVER;
use crate::sim::world::World;

/// A setting that has stood for longer than this stays, or the vehicles would be seen to jump.
const MAX_STEPS_TAKEN_BACK: u64 = 60;

/// The last change, if it set a list.
#[derive(Clone)]
pub struct ListDrag {
    part: Part,
    key: String,
    gesture: Gesture,
    serial: Serial,
    /// A change can push vehicles aside, so taking it out of the log is not enough to take it back.
    world_before: World,
}

impl ListDrag {
    pub fn may_begin_with(change: &Change) -> bool {
        matches!(change, Change::Set { value: Value::List(_), .. })
    }

    pub fn new(change: Change, gesture: Gesture, world_before: World, serial: Serial) -> Option<Self> {
        let Change::Set { part, key, .. } = change else { return None };
        Some(Self { part, key, gesture, serial, world_before })
    }

    pub fn step(&self) -> u64 {
        self.world_before.step
    }

    /// Whether a change that is made now sets the same list in the same gesture, soon after.
    pub fn is_continued_by(&self, change: &Change, gesture: Gesture, run: &Run) -> bool {
        let Change::Set { part, key, .. } = change else { return false };
        let is_recent = run.world.step - self.step() <= MAX_STEPS_TAKEN_BACK;
        is_recent && *part == self.part && *key == self.key && gesture == self.gesture
    }

    /// Leaves the run at the same step, as if the change had never been made.
    pub fn take_back(self, run: &mut Run) {
        let now = run.world.step;
        let step = self.step();
        run.world = self.world_before;
        for edit in run.log.remove(step, self.serial) {
            if let Err(error) = run.world.apply(&edit) {
                run.skipped_edit.get_or_insert((step, error));
            }
        }
        while run.world.step < now {
            let outcome = run.step(&NEVER);
            if outcome.is_err() {
                // A script fails without the change. If it still does with the next, it will be met again.
                break;
            }
        }
    }
}
