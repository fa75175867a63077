//! What the window runs: one timeline, or two on one clock.

use std::sync::atomic::AtomicBool;

use super::log::Gesture;
use super::run::{Recording, Run};
use super::timeline::{Moment, Timeline};
use crate::error::Error;
use crate::params::{Params, Value};
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::sim::edit::Edit;
use crate::sim::solver::StepError;
use crate::sim::target::Pointer;

#[derive(Clone)]
pub struct Session {
    /// The run that edits go to. In a comparison it is B.
    pub main: Timeline,
    /// A, in a comparison.
    pub other: Option<Timeline>,
    /// Whether the other is a finished run, which keeps its own mouse.
    pub other_is_ghost: bool,
    /// Scripts' earlier texts to fall back on, by the address of their link.
    replaced: Vec<(String, Value)>,
}

impl Session {
    pub fn new(recording: impl Into<Recording>) -> Self {
        Self { main: Timeline::new(recording), other: None, other_is_ghost: false, replaced: Vec::new() }
    }

    fn baseline(&mut self) -> Option<&mut Timeline> {
        self.other.as_mut().filter(|_| !self.other_is_ghost)
    }

    /// A replay has a mouse of its own, so the real one counts only while live.
    pub fn point(&mut self, pointer: Pointer) {
        if !self.main.is_replaying() {
            self.main.edit(Edit::Pointer(pointer), 0, true).ok();
            self.baseline().map(|baseline| baseline.edit(Edit::Pointer(pointer), 0, true));
        }
    }

    /// In a comparison the recorded mouse stays, so that B differs from A by the change alone.
    pub fn change(&mut self, change: Change, gesture: Gesture) -> Result<(), Error> {
        let (for_both, comparing) = (matches!(change, Change::DragTarget(_)), self.baseline().is_some());
        let Run { world, log, .. } = &self.main.run;
        // Recorded changes name things by their number, and would then fall on the wrong ones.
        if comparing && change.renumbers() && log.change_steps.range(world.step + 1..).next().is_some() {
            return Err("A recorded change lies ahead. Play past it, or press L, before adding or removing things in B.".into());
        }
        if let Change::Set { part, key, .. } = &change
            && let Some(old) =
                world.scene.part(*part).and_then(|link| link.get(key)).filter(|_| key == "source")
        {
            self.replaced.push((world.scene.name_of(*part), old));
        }
        let edit = Edit::Change(Box::new(change));
        if for_both {
            self.baseline().map(|baseline| baseline.edit(edit.clone(), gesture, false));
        }
        self.main.edit(edit, gesture, comparing && !for_both)
    }

    pub fn step(&mut self, cancel: &AtomicBool) -> Result<(), StepError> {
        self.main.step(cancel)?;
        self.keep_time(cancel);
        Ok(())
    }

    pub fn seek(&mut self, step: u64, cancel: &AtomicBool) -> Result<(), StepError> {
        let outcome = self.main.seek(Moment::Step(step), cancel);
        self.keep_time(cancel);
        outcome
    }

    /// By time and not by step, since the two may differ in their step rate.
    fn keep_time(&mut self, cancel: &AtomicBool) {
        if let Some(other) = &mut self.other {
            other.seek(Moment::Time(self.main.world().time), cancel).ok();
        }
    }

    pub fn go_live(&mut self, gesture: Gesture) {
        self.main.go_live(gesture);
        self.baseline().into_iter().for_each(|baseline| baseline.go_live(gesture));
    }

    pub fn undo(&mut self, cancel: &AtomicBool) {
        let last = |timeline: &Timeline| timeline.run.log.last_gesture().map(|(gesture, _)| gesture);
        let gesture = last(&self.main);
        self.main.undo(cancel);
        self.baseline().filter(|baseline| last(baseline) == gesture).map(|baseline| baseline.undo(cancel));
        self.keep_time(cancel);
    }

    pub fn redo(&mut self, cancel: &AtomicBool) {
        let gesture = self.main.run.log.next_gesture();
        self.main.redo(cancel);
        self.baseline()
            .filter(|baseline| baseline.run.log.next_gesture() == gesture)
            .into_iter()
            .for_each(|baseline| baseline.redo(cancel));
        self.keep_time(cancel);
    }

    /// Begins a comparison. Changes just made at this very step, or the last one if it was made in the
    /// past, go to B alone, and give back the future that they set aside. So changing a number and
    /// then comparing works like the other order.
    pub fn fork(&mut self, cancel: &AtomicBool) {
        let now = self.main.world().step;
        let step = self.main.run.log.last_branch().unwrap_or(now);
        self.main.seek(Moment::Step(step), cancel).ok();
        let mut fresh = Vec::new();
        while let Some((gesture, _)) = self.main.run.log.last_gesture().filter(|&(_, made)| made == step) {
            fresh.push((gesture, self.main.undo(cancel)));
        }
        self.other = Some(self.main.clone());
        self.other_is_ghost = false;
        self.baseline().into_iter().for_each(|baseline| baseline.run.log.forget_undos());
        for (gesture, edits) in fresh.into_iter().rev() {
            for edit in edits {
                if let Edit::Change(change) = edit {
                    self.change(*change, gesture).ok();
                }
            }
        }
        self.seek(now, cancel).ok();
    }

    /// Starts again with the sliders as they are.
    pub fn restart(&mut self, keep_ghost: bool, cancel: &AtomicBool) {
        let afresh = |old: &mut Timeline| {
            let mut new = Timeline::new(old.world().scene.clone());
            new.trail_time = old.trail_time;
            std::mem::replace(old, new)
        };
        let last_run = afresh(&mut self.main);
        if self.baseline().map(afresh).is_none() {
            (self.other, self.other_is_ghost) = (keep_ghost.then_some(last_run), true);
        }
        self.keep_time(cancel);
    }

    /// After a script's mistake: back to its last text that has not gone wrong, or else silence it.
    pub fn revert_script(&mut self, group: usize, link: usize) {
        let (scene, part) = (&self.main.world().scene, Part::Link(group, link));
        let (name, failed) = (scene.name_of(part), scene.groups[group].chain[link].get("source"));
        self.replaced.retain(|(other, text)| *other != name || Some(text) != failed.as_ref());
        let changes = match self.replaced.iter().rposition(|(other, _)| *other == name) {
            Some(index) => {
                vec![Change::Set { part, key: "source".into(), value: self.replaced.remove(index).1 }]
            }
            None => vec![Change::set(part, "muted", &true), Change::set(part, "solo", &false)],
        };
        for change in changes {
            self.main.edit(Edit::Change(Box::new(change)), 0, true).ok();
        }
    }
}
