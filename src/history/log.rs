//! The edits of a run, each stamped with its step, and the undoing of them.

use crate::sim::edit::Edit;

/// The edits of one drag or click share a gesture, and are undone together.
pub type Gesture = u32;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub step: u64,
    /// Keeps the order within a step when an entry is undone and redone.
    serial: u32,
    /// Zero for what cannot be undone: the pointer's movement, and a recording's edits.
    gesture: Gesture,
    pub edit: Edit,
}

#[derive(Clone, Debug)]
struct Undoable {
    gesture: Gesture,
    step: u64,
    /// The gesture's own entries, while it is undone.
    taken: Vec<Entry>,
    /// If the gesture began a new future: the entries and end of the future that is not in use.
    other_future: Option<(Vec<Entry>, u64)>,
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    entries: Vec<Entry>,
    /// The last step that has been lived through. Before it, playing is replaying.
    pub end: u64,
    /// The steps that have a deliberate edit.
    pub change_steps: std::collections::BTreeSet<u64>,
    serials: u32,
    done: Vec<Undoable>,
    undone: Vec<Undoable>,
}

/// Undo reaches back this many gestures.
const MAX_UNDOS: usize = 200;

impl Log {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn after(&self, step: u64) -> usize {
        self.entries.partition_point(|entry| entry.step <= step)
    }

    pub fn at(&self, step: u64) -> &[Entry] {
        &self.entries[self.entries.partition_point(|entry| entry.step < step)..self.after(step)]
    }

    /// Adds an edit after the others of its step, leaving the future as it is.
    pub fn insert(&mut self, step: u64, gesture: Gesture, edit: Edit) {
        self.serials += 1;
        self.change_steps.extend(matches!(edit, Edit::Change(_)).then_some(step));
        self.entries.insert(self.after(step), Entry { step, serial: self.serials, gesture, edit });
    }

    /// Opens a gesture unless it is open already. With `new_future`, whatever follows `step` is set aside.
    pub fn begin(&mut self, gesture: Gesture, step: u64, new_future: bool) {
        let cuts = new_future && step < self.end;
        if self.last_gesture().is_some_and(|(last, _)| last == gesture) && !cuts {
            return;
        }
        let other_future =
            cuts.then(|| (self.entries.split_off(self.after(step)), std::mem::replace(&mut self.end, step)));
        if cuts {
            self.change_steps.split_off(&(step + 1));
        }
        self.done.push(Undoable { gesture, step, taken: Vec::new(), other_future });
        self.done.drain(..self.done.len().saturating_sub(MAX_UNDOS));
        self.undone.clear();
    }

    /// The gesture that undo would take back, and its step.
    pub fn last_gesture(&self) -> Option<(Gesture, u64)> {
        self.done.last().map(|last| (last.gesture, last.step))
    }

    /// The step at which the last gesture changed the past, if it did.
    pub fn last_branch(&self) -> Option<u64> {
        let branched = self
            .done
            .last()
            .filter(|last| last.other_future.is_some() && self.change_steps.contains(&last.step));
        branched.map(|last| last.step)
    }

    pub fn next_gesture(&self) -> Option<Gesture> {
        self.undone.last().map(|next| next.gesture)
    }

    /// Takes back the last gesture. Gives the first step that this changes, and the edits taken.
    pub fn undo(&mut self) -> Option<(u64, Vec<Edit>)> {
        let mut last = self.done.pop()?;
        last.taken = self.entries.extract_if(.., |entry| entry.gesture == last.gesture).collect();
        self.swap_futures(&mut last);
        let first = last.taken.first().map_or(last.step, |entry| entry.step.min(last.step));
        let edits = last.taken.iter().map(|entry| entry.edit.clone()).collect();
        self.undone.push(last);
        self.list_changes();
        Some((first, edits))
    }

    pub fn redo(&mut self) -> Option<u64> {
        let mut next = self.undone.pop()?;
        self.swap_futures(&mut next);
        let first = next.taken.first().map_or(next.step, |entry| entry.step.min(next.step));
        self.entries.append(&mut next.taken);
        self.entries.sort_by_key(|entry| (entry.step, entry.serial));
        self.done.push(next);
        self.list_changes();
        Some(first)
    }

    fn list_changes(&mut self) {
        self.change_steps =
            self.entries.iter().filter(|it| matches!(it.edit, Edit::Change(_))).map(|it| it.step).collect();
    }

    pub fn forget_undos(&mut self) {
        self.done.clear();
        self.undone.clear();
    }

    fn swap_futures(&mut self, undoable: &mut Undoable) {
        if let Some((entries, end)) = &mut undoable.other_future {
            let ours = self.entries.split_off(self.after(undoable.step));
            self.entries.append(&mut std::mem::replace(entries, ours));
            std::mem::swap(&mut self.end, end);
        }
    }

    pub fn bytes(&self) -> usize {
        let aside = self.done.iter().chain(&self.undone).filter_map(|it| it.other_future.as_ref());
        (self.entries.capacity() + aside.map(|(entries, _)| entries.len()).sum::<usize>())
            * size_of::<Entry>()
    }
}
