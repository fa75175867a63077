//! The edits of a run, each stamped with its step, and the undoing of them.

use std::collections::BTreeSet;

pub use super::entry::Gesture;
use super::entry::{Author, Entry, Serial};
use super::pace::{Pace, new_rate};
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::sim::edit::Edit;

/// Undo reaches back this many gestures.
const MAX_UNDOS: usize = 200;

/// What followed some step, while another future is in use.
#[derive(Clone, Debug)]
struct Future {
    entries: Vec<Entry>,
    end: u64,
    end_time: f64,
}

#[derive(Clone, Debug)]
struct Undoable {
    gesture: Gesture,
    step: u64,
    /// The gesture's own entries, while it is undone.
    taken: Vec<Entry>,
    /// If the gesture began a new future, the one that is not in use.
    other_future: Option<Future>,
}

impl Undoable {
    fn first_step(&self) -> u64 {
        self.taken.first().map_or(self.step, |entry| entry.step.min(self.step))
    }

    fn entries_set_aside(&self) -> impl Iterator<Item = &Entry> {
        let future = self.other_future.iter().flat_map(|future| &future.entries);
        self.taken.iter().chain(future)
    }
}

/// What an undo or a redo did to the log.
pub struct Rewrite {
    /// The run is as it was up to this step.
    pub first_step: u64,
    /// The edits of the gesture.
    pub edits: Vec<Edit>,
}

impl Rewrite {
    fn of(undoable: &Undoable) -> Self {
        let edits = undoable.taken.iter().map(|entry| entry.edit.clone()).collect();
        Self { first_step: undoable.first_step(), edits }
    }

    pub fn changes_rate(&self) -> bool {
        self.edits.iter().any(|edit| new_rate(edit).is_some())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    /// In the order in which they apply.
    entries: Vec<Entry>,
    /// The last step that has been lived through. Before it, playing is replaying.
    pub end: u64,
    end_time: f64,
    /// The steps that have a deliberate edit.
    pub change_steps: BTreeSet<u64>,
    last_serial: Serial,
    done: Vec<Undoable>,
    undone: Vec<Undoable>,
    /// All the memory but the list of entries itself.
    held_bytes: usize,
}

impl Log {
    /// The log of a recorded run, which began with the scene `start`.
    pub fn recorded(start: &Scene, edits: Vec<(u64, Edit)>, end: u64) -> Self {
        let mut log = Self::default();
        let mut pace = Pace::at_start(start);
        for (step, edit) in edits {
            pace.follow(step, &edit);
            log.insert(step, pace.time_of(step), Author::MouseOrRecording, edit);
        }
        log.reach(end, pace.time_of(end));
        log
    }

    /// What the mouse did to the target, at the same times, for a run of another scene.
    pub fn mouse_for(&self, start: &Scene) -> Self {
        let mut log = Self::default();
        for entry in &self.entries {
            if matches!(entry.change(), None | Some(Change::DragTarget(_))) {
                log.insert(entry.step, entry.time, Author::MouseOrRecording, entry.edit.clone());
            }
        }
        log.reach(self.end, self.end_time);
        log.retime(start);
        log
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn at(&self, step: u64) -> &[Entry] {
        let first = self.entries.partition_point(|entry| entry.step < step);
        &self.entries[first..self.index_after(step)]
    }

    pub fn after(&self, step: u64) -> &[Entry] {
        &self.entries[self.index_after(step)..]
    }

    fn index_after(&self, step: u64) -> usize {
        self.entries.partition_point(|entry| entry.step <= step)
    }

    pub fn has_change_after(&self, step: u64) -> bool {
        self.change_steps.last().is_some_and(|last| *last > step)
    }

    pub fn end_time(&self) -> f64 {
        self.end_time
    }

    /// Notes that the run has come this far.
    pub fn reach(&mut self, step: u64, time: f64) {
        if step > self.end {
            self.end = step;
            self.end_time = time;
        }
    }

    /// Adds an edit after the others of its step, leaving the future as it is.
    pub fn insert(&mut self, step: u64, time: f64, author: Author, edit: Edit) -> Serial {
        // Entries are sorted by time after a redo, and rounding must not put this before its elders.
        let time = self.at(step).last().map_or(time, |elder| elder.time.max(time));
        self.last_serial += 1;
        let entry = Entry { step, time, serial: self.last_serial, author, edit };
        if entry.change().is_some() {
            self.change_steps.insert(step);
        }
        self.held_bytes += entry.heap_bytes();
        self.entries.insert(self.index_after(step), entry);
        self.last_serial
    }

    /// Takes out one entry for good, and gives the edits that followed it within its step.
    pub fn remove(&mut self, step: u64, serial: Serial) -> Vec<Edit> {
        let Some(index) = self.entries.iter().rposition(|entry| entry.serial == serial) else {
            return Vec::new();
        };
        let removed = self.entries.remove(index);
        self.held_bytes -= removed.heap_bytes();
        if self.at(step).iter().all(|entry| entry.change().is_none()) {
            self.change_steps.remove(&step);
        }
        let followers = &self.entries[index..self.index_after(step)];
        followers.iter().map(|entry| entry.edit.clone()).collect()
    }

    /// Opens a gesture unless it is open already. The future stays as it is.
    pub fn begin(&mut self, gesture: Gesture, step: u64) {
        let is_open = self.done.last().is_some_and(|last| last.gesture == gesture);
        if !is_open {
            self.push_undoable(Undoable { gesture, step, taken: Vec::new(), other_future: None });
        }
    }

    /// Opens a gesture that sets aside whatever follows `step`.
    pub fn begin_new_future(&mut self, gesture: Gesture, step: u64, time: f64) {
        let mut future = Future { entries: Vec::new(), end: step, end_time: time };
        self.swap_future(step, &mut future);
        self.push_undoable(Undoable { gesture, step, taken: Vec::new(), other_future: Some(future) });
    }

    fn push_undoable(&mut self, undoable: Undoable) {
        self.done.push(undoable);
        if self.done.len() > MAX_UNDOS {
            self.done.remove(0);
        }
        self.undone.clear();
        self.recount();
    }

    /// The gesture that undo would take back, and its step.
    pub fn last_gesture(&self) -> Option<(Gesture, u64)> {
        self.done.last().map(|last| (last.gesture, last.step))
    }

    /// The step at which the last gesture changed the past, if it did.
    pub fn last_branch(&self) -> Option<u64> {
        let last = self.done.last()?;
        let branched = last.other_future.is_some() && self.change_steps.contains(&last.step);
        branched.then_some(last.step)
    }

    /// The gesture that redo would bring back.
    pub fn next_gesture(&self) -> Option<Gesture> {
        self.undone.last().map(|next| next.gesture)
    }

    /// Takes back the last gesture.
    pub fn undo(&mut self) -> Option<Rewrite> {
        let mut last = self.done.pop()?;
        let author = Author::User(last.gesture);
        last.taken = self.entries.extract_if(.., |entry| entry.author == author).collect();
        if let Some(future) = &mut last.other_future {
            self.swap_future(last.step, future);
        }
        let rewrite = Rewrite::of(&last);
        self.undone.push(last);
        self.recount();
        Some(rewrite)
    }

    pub fn redo(&mut self) -> Option<Rewrite> {
        let mut next = self.undone.pop()?;
        if let Some(future) = &mut next.other_future {
            self.swap_future(next.step, future);
        }
        let rewrite = Rewrite::of(&next);
        self.entries.append(&mut next.taken);
        // Not by step, since the gesture may change the rate at which steps are counted.
        self.entries.sort_by(|a, b| a.time.total_cmp(&b.time).then(a.serial.cmp(&b.serial)));
        self.done.push(next);
        self.recount();
        Some(rewrite)
    }

    pub fn forget_undos(&mut self) {
        self.done.clear();
        self.undone.clear();
        self.recount();
    }

    fn swap_future(&mut self, step: u64, future: &mut Future) {
        let in_use = self.entries.split_off(self.index_after(step));
        self.entries.append(&mut future.entries);
        future.entries = in_use;
        std::mem::swap(&mut self.end, &mut future.end);
        std::mem::swap(&mut self.end_time, &mut future.end_time);
    }

    /// After a change of the step rate, gives each entry and the end the step that is at its time.
    pub fn retime(&mut self, start: &Scene) {
        let mut pace = Pace::at_start(start);
        let mut step = 0;
        for entry in &mut self.entries {
            step = step.max(pace.step_at(entry.time));
            entry.step = step;
            pace.follow(step, &entry.edit);
        }
        self.end = step.max(pace.step_at(self.end_time));
        self.recount();
    }

    /// After the past has changed, points each repair at where its link now stands. A repair whose
    /// link is gone, or no longer has the text that failed, goes too.
    pub fn retarget_script_repairs(&mut self, start: &Scene) {
        if !self.entries.iter().any(|entry| matches!(entry.author, Author::Repair(_))) {
            return;
        }
        let mut scene = start.clone();
        self.entries.retain_mut(|entry| {
            let Edit::Change(change) = &mut entry.edit else { return true };
            if let Author::Repair(failed) = &entry.author
                && let Change::Set { part, .. } = &mut **change
            {
                match scene.part_of_link(failed.link) {
                    Some(found) if failed.is_still_in(&scene) => *part = found,
                    Some(_) | None => return false,
                }
            }
            scene.change_if_possible(change);
            true
        });
        self.recount();
    }

    /// Works out again what is kept about the entries as a whole.
    fn recount(&mut self) {
        let changes = self.entries.iter().filter(|entry| entry.change().is_some());
        self.change_steps = changes.map(|entry| entry.step).collect();
        self.held_bytes = self.entries.iter().map(Entry::heap_bytes).sum();
        for undoable in self.done.iter().chain(&self.undone) {
            for entry in undoable.entries_set_aside() {
                self.held_bytes += size_of::<Entry>() + entry.heap_bytes();
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>() + self.held_bytes
    }
}
