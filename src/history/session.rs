//! What the window runs: one timeline, or two on one clock.

use std::sync::Arc;

pub use super::fallback::ScriptFailure;
use super::log::Gesture;
use super::run::{Recording, Run};
use super::timeline::{Moment, RecordedFuture, Timeline};
use crate::error::Error;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::sim::cancel::Cancel;
use crate::sim::edit::Edit;
use crate::sim::solver::StepError;
use crate::sim::target::Pointer;

#[derive(Clone)]
pub struct Session {
    /// The run that edits go to. In a comparison it is B.
    pub main: Timeline,
    other: Option<Other>,
    unfinished_fork: Option<Fork>,
}

/// A comparison that begins once the main timeline is back at the step where the two runs part.
#[derive(Clone)]
struct Fork {
    /// Where both then go.
    now: Moment,
    for_b_alone: Vec<(Gesture, Vec<Edit>)>,
}

/// The run that is shown with the main one.
#[derive(Clone)]
enum Other {
    /// A, in a comparison. It shares the mouse.
    Baseline(Timeline),
    /// A finished run, which keeps its own mouse.
    Ghost(Timeline),
}

impl Session {
    pub fn new(recording: impl Into<Recording>) -> Self {
        Self { main: Timeline::new(recording), other: None, unfinished_fork: None }
    }

    /// A comparison from the start. B gets whatever mouse A has recorded.
    pub fn comparing(a: Recording, b: Arc<Scene>) -> Self {
        let baseline = Timeline::new(a);
        let mouse = baseline.run.log.mouse_for(&b);
        Self {
            main: Timeline::of_run(Run::under_log(b, mouse)),
            other: Some(Other::Baseline(baseline)),
            unfinished_fork: None,
        }
    }

    pub fn end_comparison(&mut self) {
        self.other = None;
    }

    pub fn other(&self) -> Option<&Timeline> {
        let (Other::Baseline(timeline) | Other::Ghost(timeline)) = self.other.as_ref()?;
        Some(timeline)
    }

    pub fn other_mut(&mut self) -> Option<&mut Timeline> {
        let (Other::Baseline(timeline) | Other::Ghost(timeline)) = self.other.as_mut()?;
        Some(timeline)
    }

    /// The main one, and then the other if there is one.
    pub fn timelines_mut(&mut self) -> impl Iterator<Item = &mut Timeline> {
        let other = self.other.as_mut().map(|(Other::Baseline(timeline) | Other::Ghost(timeline))| timeline);
        std::iter::once(&mut self.main).chain(other)
    }

    pub fn other_is_ghost(&self) -> bool {
        matches!(self.other, Some(Other::Ghost(_)))
    }

    fn baseline(&mut self) -> Option<&mut Timeline> {
        match &mut self.other {
            Some(Other::Baseline(baseline)) => Some(baseline),
            Some(Other::Ghost(_)) | None => None,
        }
    }

    fn is_comparing(&self) -> bool {
        matches!(self.other, Some(Other::Baseline(_)))
    }

    /// The main timeline's scene at its end, whichever step is on show.
    pub fn latest_scene(&mut self) -> Arc<Scene> {
        self.main.latest_scene()
    }

    pub fn set_trail_time(&mut self, seconds: f32) {
        self.main.trail_time = seconds;
        if let Some(other) = self.other_mut() {
            other.trail_time = seconds;
        }
    }

    /// Frees keyframes and trails, for a session that is only being kept. Every step can still be reached.
    pub fn forget_keyframes(&mut self) {
        self.main.forget_keyframes();
        if let Some(other) = self.other_mut() {
            other.forget_keyframes();
        }
    }

    /// A replay has a mouse of its own, so the real one counts only while live.
    pub fn point(&mut self, pointer: Pointer) {
        self.log_without_undo(Edit::Pointer(pointer));
    }

    /// Makes any edit but a change, in both runs of a comparison, unless the run is being replayed.
    pub fn log_without_undo(&mut self, edit: Edit) {
        if self.main.is_replaying() {
            return;
        }
        if let Some(baseline) = self.baseline() {
            baseline.log_without_undo(edit.clone());
        }
        self.main.log_without_undo(edit);
    }

    /// In a comparison the recorded mouse stays, so that B differs from A by the change alone.
    pub fn change(&mut self, change: Change, gesture: Gesture) -> Result<(), Error> {
        if self.would_renumber_recorded_changes(&change) {
            return Err(Error::invalid(
                "A recorded change lies ahead. Play past it, or press L, before adding or removing things in B.",
            ));
        }
        let Some(baseline) = self.baseline() else {
            return self.main.change(change, gesture, RecordedFuture::Drop);
        };
        if matches!(change, Change::DragTarget(_)) {
            // The target is the mouse's, which the two share.
            baseline.change(change.clone(), gesture, RecordedFuture::Drop)?;
            self.main.change(change, gesture, RecordedFuture::Drop)
        } else {
            self.main.change(change, gesture, RecordedFuture::Keep)
        }
    }

    /// Recorded changes name things by their number, and would then fall on the wrong ones.
    fn would_renumber_recorded_changes(&self, change: &Change) -> bool {
        let Run { world, log, .. } = &self.main.run;
        self.is_comparing() && change.renumbers() && log.has_change_after(world.step)
    }

    /// An error is the main timeline's. The other's failures come from [`Self::revert_failed_scripts`].
    pub fn step(&mut self, cancel: &Cancel) -> Result<(), StepError> {
        self.main.step(cancel)?;
        self.keep_time(cancel);
        Ok(())
    }

    pub fn seek(&mut self, step: u64, cancel: &Cancel) -> Result<(), StepError> {
        let outcome = self.main.seek(Moment::Step(step), cancel);
        self.keep_time(cancel);
        outcome
    }

    /// Whether the time ran out in a seek, an undo or the like. Only [`Self::carry_on`] may follow then.
    pub fn is_unfinished(&self) -> bool {
        self.main.unreached().is_some() || self.other().and_then(Timeline::unreached).is_some()
    }

    pub fn carry_on(&mut self, cancel: &Cancel) {
        if let Some(moment) = self.main.unreached() {
            self.main.seek_as_far_as_possible(moment, cancel);
        }
        if self.main.unreached().is_none()
            && let Some(fork) = self.unfinished_fork.take()
        {
            self.finish_fork(fork, cancel);
        }
        self.keep_time(cancel);
    }

    /// By time and not by step, since the two may differ in their step rate.
    fn keep_time(&mut self, cancel: &Cancel) {
        if self.main.unreached().is_some() {
            return;
        }
        let now = Moment::Time(self.main.world().time);
        if let Some(other) = self.other_mut() {
            other.seek_as_far_as_possible(now, cancel);
        }
    }

    pub fn go_live(&mut self, gesture: Gesture) {
        self.main.go_live(gesture);
        if let Some(baseline) = self.baseline() {
            baseline.go_live(gesture);
        }
    }

    pub fn undo(&mut self, cancel: &Cancel) {
        let last_gesture = |timeline: &Timeline| timeline.run.log.last_gesture().map(|(gesture, _)| gesture);
        let gesture = last_gesture(&self.main);
        self.main.undo(cancel);
        if let Some(baseline) = self.baseline()
            && last_gesture(baseline) == gesture
        {
            baseline.undo(cancel);
        }
        self.keep_time(cancel);
    }

    pub fn redo(&mut self, cancel: &Cancel) {
        let gesture = self.main.run.log.next_gesture();
        self.main.redo(cancel);
        if let Some(baseline) = self.baseline()
            && baseline.run.log.next_gesture() == gesture
        {
            baseline.redo(cancel);
        }
        self.keep_time(cancel);
    }

    /// Begins a comparison. Changes just made at this very step, or the last one if it was made in the
    /// past, go to B alone, and give back the future that they set aside. So changing a number and
    /// then comparing works like the other order.
    pub fn fork(&mut self, cancel: &Cancel) {
        let now = Moment::Time(self.main.world().time);
        let step = self.main.run.log.last_branch().unwrap_or(self.main.world().step);
        self.main.seek_as_far_as_possible(Moment::Step(step), cancel);
        let for_b_alone = self.undo_gestures_begun_at(step, cancel);
        self.main.seek_as_far_as_possible(Moment::Step(step.min(self.main.run.log.end)), cancel);
        self.unfinished_fork = Some(Fork { now, for_b_alone });
        self.carry_on(cancel);
    }

    fn finish_fork(&mut self, Fork { now, for_b_alone }: Fork, cancel: &Cancel) {
        let mut baseline = self.main.clone();
        baseline.run.log.forget_undos();
        self.other = Some(Other::Baseline(baseline));

        for (gesture, edits) in for_b_alone {
            for edit in edits {
                if let Edit::Change(change) = edit {
                    self.change_again(*change, gesture);
                }
            }
        }
        self.main.seek_as_far_as_possible(now, cancel);
    }

    /// Gives their edits, oldest first.
    fn undo_gestures_begun_at(&mut self, step: u64, cancel: &Cancel) -> Vec<(Gesture, Vec<Edit>)> {
        let mut undone = Vec::new();
        while let Some((gesture, begun_at)) = self.main.run.log.last_gesture()
            && begun_at == step
        {
            undone.push((gesture, self.main.undo(cancel)));
        }
        undone.reverse();
        undone
    }

    /// Makes in B a change that was undone for the sake of A.
    fn change_again(&mut self, change: Change, gesture: Gesture) {
        if self.would_renumber_recorded_changes(&change) {
            // The user chose this change over that future once already.
            self.go_live(gesture);
        }
        if let Err(error) = self.change(change, gesture) {
            self.main.run.skipped_edit = Some((self.main.world().step, error));
        }
    }

    /// Starts again from the latest scene.
    pub fn restart(&mut self, keep_ghost: bool, cancel: &Cancel) {
        let latest = self.latest_scene();
        self.restart_from(latest, keep_ghost, cancel);
    }

    /// In a comparison, the scene is B's.
    pub fn restart_from(&mut self, scene: Arc<Scene>, keep_ghost: bool, cancel: &Cancel) {
        let last_run = self.main.restart_from(scene);
        if let Some(baseline) = self.baseline() {
            let its_scene = baseline.latest_scene();
            baseline.restart_from(its_scene);
        } else {
            self.other = keep_ghost.then_some(Other::Ghost(last_run));
        }
        self.keep_time(cancel);
    }

    /// Takes each script that has failed since the last call back to its last text that has not, or
    /// else mutes it. If that was in the other timeline, it catches up at the next step or seek.
    pub fn revert_failed_scripts(&mut self) -> Vec<ScriptFailure> {
        let mut failures = Vec::new();
        failures.extend(self.main.repair_failed_script());
        if let Some(other) = self.other_mut() {
            failures.extend(other.repair_failed_script());
        }
        failures.dedup();
        failures
    }
}
