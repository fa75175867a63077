//! A run that remembers: it can go back to any step, be edited there, and undo.

use std::collections::VecDeque;
use std::sync::Arc;

use super::drag::ListDrag;
use super::entry::{Author, FailedScript, Gesture, Serial};
use super::fallback::{EarlierTexts, ScriptFailure};
use super::keyframes::Keyframes;
use super::log::Rewrite;
pub use super::moment::Moment;
use super::pace::new_rate;
use super::run::{Recording, Run};
use super::series::Series;
pub use super::trail::Footprint;
use super::trail::{self, MAX_TRAILED};
use crate::error::{Error, ErrorKind};
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::sim::cancel::Cancel;
use crate::sim::edit::Edit;
use crate::sim::solver::StepError;
use crate::sim::world::World;
use crate::text::thousands;

/// All that the window keeps of the past. A comparison has two timelines, so each gets half.
pub const HISTORY_BYTES: usize = 256_000_000;
const STEPS_A_KEYFRAME: u64 = 60;
/// Up to this far ahead, stepping there is about as quick as going by way of a keyframe.
const MAX_STEPS_WITHOUT_JUMP: f64 = 2.0 * STEPS_A_KEYFRAME as f64;

/// What a change in the past does to the recorded future.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordedFuture {
    Keep,
    Drop,
}

#[derive(Clone)]
pub struct Timeline {
    pub run: Run,
    pub series: Series,
    pub trail: VecDeque<Footprint>,
    pub trail_time: f32,
    /// More vehicles than this leave no trails.
    max_trailed: usize,
    pub budget: usize,
    keyframes: Keyframes,
    /// The scene at the end, if it has been worked out since the changes in the log last changed.
    latest_scene: Option<Arc<Scene>>,
    drag: Option<ListDrag>,
    /// Where a seek was going when its time ran out.
    unreached: Option<Moment>,
    earlier_texts: EarlierTexts,
    /// The last failure of a script, and its message, until it is repaired.
    failure: Option<(FailedScript, Error)>,
}

impl Timeline {
    pub fn new(recording: impl Into<Recording>) -> Self {
        Self::of_run(Run::new(recording))
    }

    pub fn of_run(run: Run) -> Self {
        let mut timeline = Self {
            trail_time: run.start.view.trail_time,
            max_trailed: MAX_TRAILED,
            run: Run { keeps_hashes: true, ..run },
            series: Series::default(),
            trail: VecDeque::new(),
            budget: HISTORY_BYTES / 2,
            keyframes: Keyframes::default(),
            latest_scene: None,
            drag: None,
            unreached: None,
            earlier_texts: EarlierTexts::default(),
            failure: None,
        };
        timeline.remember();
        timeline
    }

    /// Starts again, and gives the run so far.
    pub fn restart_from(&mut self, scene: Arc<Scene>) -> Self {
        let mut fresh = Self::new(scene);
        fresh.trail_time = self.trail_time;
        fresh.earlier_texts = self.earlier_texts.clone();
        std::mem::replace(self, fresh)
    }

    pub fn world(&self) -> &World {
        &self.run.world
    }

    /// The scene at the end, whichever step is on show.
    pub fn latest_scene(&mut self) -> Arc<Scene> {
        let Run { world, log, .. } = &self.run;
        if !log.has_change_after(world.step) {
            self.latest_scene = Some(world.scene.clone());
        }
        let latest = self.latest_scene.get_or_insert_with(|| {
            let mut scene = (*world.scene).clone();
            for change in log.after(world.step).iter().filter_map(|entry| entry.change()) {
                scene.change_if_possible(change);
            }
            Arc::new(scene)
        });
        latest.clone()
    }

    pub fn is_replaying(&self) -> bool {
        self.run.world.step < self.run.log.end
    }

    pub fn bytes(&self) -> usize {
        let hashes = self.run.hashes.capacity() * size_of::<(u64, u32)>();
        self.keyframes.bytes() + self.run.log.bytes() + self.series.bytes + hashes
    }

    /// Frees what can be simulated again.
    pub fn forget_keyframes(&mut self) {
        self.keyframes = Keyframes::default();
        self.trail = VecDeque::new();
        self.drag = None;
    }

    pub fn step(&mut self, cancel: &Cancel) -> Result<(), StepError> {
        // In case it had to wait for a field.
        self.keep_keyframe_if_due();
        if let Err(error) = self.run.step(cancel) {
            self.note_failure(&error);
            return Err(error);
        }
        self.remember();
        Ok(())
    }

    fn remember(&mut self) {
        self.series.sample(&mut self.run);
        self.keep_keyframe_if_due();
        trail::extend(&mut self.trail, &self.run.world, self.trail_time, self.max_trailed);
    }

    fn keep_keyframe_if_due(&mut self) {
        // The size of a field is not known until it is finished.
        if self.run.world.step.is_multiple_of(STEPS_A_KEYFRAME) && self.world().unfinished_field().is_none() {
            self.keyframes.keep(&self.run.world, self.room_for_keyframes());
        }
    }

    fn room_for_keyframes(&self) -> usize {
        let the_rest = self.bytes() - self.keyframes.bytes();
        self.budget.saturating_sub(the_rest)
    }

    /// Goes to a moment. If that is cut short, it stands at some earlier step of the same run.
    pub fn seek(&mut self, moment: Moment, cancel: &Cancel) -> Result<(), StepError> {
        let steps_to_go = moment.steps_from(self.world());
        if steps_to_go < 0.0 {
            self.jump_back_before(moment);
        } else if steps_to_go > MAX_STEPS_WITHOUT_JUMP {
            self.jump_ahead_toward(moment);
        }
        let outcome = self.step_to(moment, cancel);
        self.unreached = (outcome == Err(StepError::OutOfTime)).then_some(moment);
        outcome
    }

    fn step_to(&mut self, moment: Moment, cancel: &Cancel) -> Result<(), StepError> {
        while moment.steps_from(self.world()) > 0.0 {
            self.step(cancel)?;
            if cancel.is_time_up() && moment.steps_from(self.world()) > 0.0 {
                return Err(StepError::OutOfTime);
            }
        }
        Ok(())
    }

    /// Like [`Self::seek`], for a caller who can do with an earlier step.
    pub fn seek_as_far_as_possible(&mut self, moment: Moment, cancel: &Cancel) {
        match self.seek(moment, cancel) {
            // Whoever cancelled knows of it, and the next step will meet the others again.
            Ok(())
            | Err(
                StepError::Cancelled
                | StepError::OutOfTime
                | StepError::Script { .. }
                | StepError::Field { .. },
            ) => {}
        }
    }

    pub fn unreached(&self) -> Option<Moment> {
        self.unreached
    }

    fn jump_back_before(&mut self, moment: Moment) {
        match self.keyframe_before(moment) {
            Some(keyframe) => self.run.world = keyframe.clone(),
            None => self.run.rewind_to_start(),
        }
        self.after_jump();
    }

    /// For a figure, which may show far more trails, and longer ones, than a window could in time.
    pub fn keep_every_trail(&mut self, seconds: f32) -> Result<(), Error> {
        self.max_trailed = trail::room_for(seconds, self.world().scene.world.rate);
        if self.world().vehicle_count() > self.max_trailed {
            let message = format!(
                "trails of {seconds:.0} s are kept for up to {} vehicles: draw shorter ones",
                thousands(self.max_trailed)
            );
            return Err(Error::new(ErrorKind::OverLimit, message));
        }
        self.trail_time = seconds;
        self.after_jump();
        Ok(())
    }

    fn jump_ahead_toward(&mut self, moment: Moment) {
        if let Some(keyframe) = self.keyframe_before(moment)
            && keyframe.step > self.run.world.step
        {
            self.run.world = keyframe.clone();
            self.after_jump();
        }
    }

    fn keyframe_before(&self, moment: Moment) -> Option<&World> {
        // Starting a trail's length early draws the trail again, where steps are cheap.
        let scene = &self.world().scene;
        let is_cheap = self.world().vehicle_count() <= MAX_TRAILED && !scene.is_scripted();
        let run_up = if is_cheap { f64::from(self.trail_time * scene.world.rate) } else { 0.0 };
        self.keyframes.latest(|keyframe| moment.steps_from(keyframe) >= run_up || keyframe.step == 0)
    }

    fn after_jump(&mut self) {
        self.run.solver.forget_paused_step();
        self.drag = None;
        self.trail.clear();
        self.remember();
    }

    /// Makes any edit but a change now, and leaves the future as it is.
    pub(super) fn log_without_undo(&mut self, edit: Edit) {
        self.run.world.apply(&edit).expect("a world refuses only changes");
        if edit == Edit::StartOver {
            self.trail.clear();
            trail::extend(&mut self.trail, &self.run.world, self.trail_time, self.max_trailed);
        }
        self.record(Author::MouseOrRecording, edit);
    }

    /// Makes a change now, or refuses it and changes nothing.
    pub fn change(&mut self, change: Change, gesture: Gesture, future: RecordedFuture) -> Result<(), Error> {
        self.take_back_drag(&change, gesture)?;
        let scene_before = self.run.world.scene.clone();
        let world_before = ListDrag::may_begin_with(&change).then(|| self.run.world.clone());
        let edit = Edit::Change(Box::new(change.clone()));
        self.run.world.apply(&edit)?;
        self.earlier_texts.note(&scene_before, &change);

        let step = self.run.world.step;
        if future == RecordedFuture::Drop {
            self.go_live(gesture);
        }
        self.run.log.begin(gesture, step);
        let changes_rate = new_rate(&edit).is_some();
        let serial = self.record(Author::User(gesture), edit);
        self.drag = world_before.and_then(|before| ListDrag::new(change, gesture, before, serial));
        if self.is_replaying() {
            self.update_later_entries(changes_rate);
        }
        Ok(())
    }

    /// If a change carries on a drag, removes the drag's last entry where [`ListDrag`] allows that.
    fn take_back_drag(&mut self, change: &Change, gesture: Gesture) -> Result<(), Error> {
        let Some(drag) = self.drag.take() else { return Ok(()) };
        let is_short_of_room = self.run.log.bytes() > self.budget / 2;
        let is_same_step = drag.step() == self.run.world.step;
        if drag.is_continued_by(change, gesture, &self.run) && (is_same_step || is_short_of_room) {
            // A change that is refused must leave the one before it in place.
            self.run.world.scene.changed(change)?;
            self.invalidate(drag.step());
            drag.take_back(&mut self.run);
        }
        Ok(())
    }

    /// Logs an edit that has just been applied.
    fn record(&mut self, author: Author, edit: Edit) -> Serial {
        let step = self.run.world.step;
        if matches!(edit, Edit::Change(_)) {
            self.latest_scene = None;
            self.drag = None;
        }
        let serial = self.run.log.insert(step, self.run.world.time, author, edit);
        self.invalidate(step);
        // The present is still good, and a long drag would otherwise leave no keyframes behind it.
        self.keep_keyframe_if_due();
        self.keyframes.shrink_to(self.room_for_keyframes(), step);
        serial
    }

    /// Sets the recorded future aside, as a change would.
    pub fn go_live(&mut self, gesture: Gesture) {
        if self.is_replaying() {
            self.run.log.begin_new_future(gesture, self.run.world.step, self.run.world.time);
            self.latest_scene = None;
            self.drag = None;
            self.invalidate(self.run.world.step);
        }
    }

    /// Afterward the run is as if the last gesture had never been made. Gives that gesture's edits.
    pub fn undo(&mut self, cancel: &Cancel) -> Vec<Edit> {
        let Some(rewrite) = self.run.log.undo() else { return Vec::new() };
        self.resimulate(&rewrite, cancel);
        rewrite.edits
    }

    pub fn redo(&mut self, cancel: &Cancel) {
        if let Some(rewrite) = self.run.log.redo() {
            self.resimulate(&rewrite, cancel);
        }
    }

    fn resimulate(&mut self, rewrite: &Rewrite, cancel: &Cancel) {
        self.update_later_entries(rewrite.changes_rate());
        let Run { world, log, .. } = &self.run;
        let now = if rewrite.changes_rate() {
            Moment::Time(world.time.min(log.end_time()))
        } else {
            Moment::Step(world.step.min(log.end))
        };
        self.run.forget_skipped_edit_from(rewrite.first_step);
        self.invalidate(rewrite.first_step);
        self.jump_back_before(now);
        self.seek_as_far_as_possible(now, cancel);
    }

    /// After a change to the past: a new step rate moves the later entries to other steps, and a link
    /// that has moved takes its script's repairs with it.
    fn update_later_entries(&mut self, rate_has_changed: bool) {
        if rate_has_changed {
            self.run.log.retime(&self.run.start);
        }
        self.run.log.retarget_script_repairs(&self.run.start);
        self.latest_scene = None;
    }

    /// Forgets what was worked out from a step whose edits have changed.
    fn invalidate(&mut self, step: u64) {
        self.run.solver.forget_paused_step();
        self.keyframes.forget_from(step);
        self.series.forget_after(step);
        let still_good = self.run.hashes.partition_point(|&(hashed_step, _)| hashed_step <= step);
        self.run.hashes.truncate(still_good);
        self.run.forget_skipped_edit_from(step + 1);
    }

    fn note_failure(&mut self, error: &StepError) {
        let StepError::Script { group, link, .. } = error else { return };
        let link = &self.world().scene.groups[*group].chain[*link];
        let source = link.script().map(|script| script.source.clone()).unwrap_or_default();
        self.failure = Some((FailedScript { link: link.id, source }, error.to_error(self.world())));
    }

    /// Reverts or mutes the script that failed last, unless its text has been replaced meanwhile.
    pub fn repair_failed_script(&mut self) -> Option<ScriptFailure> {
        let (failed, error) = self.failure.take()?;
        let part = self.world().scene.part_of_link(failed.link)?;
        if !failed.is_still_in(&self.world().scene) {
            return None;
        }
        let earlier_text = self.earlier_texts.instead_of(failed.link, &failed.source);
        let changes = match &earlier_text {
            Some(text) => vec![Change::set(part, "source", text)],
            None => vec![Change::set(part, "muted", &true), Change::set(part, "solo", &false)],
        };
        for change in changes {
            let edit = Edit::Change(Box::new(change));
            if let Err(error) = self.run.world.apply(&edit) {
                self.run.skipped_edit = Some((self.run.world.step, error));
                continue;
            }
            self.record(Author::Repair(Box::new(failed.clone())), edit);
        }
        Some(ScriptFailure {
            link: failed.link,
            source: failed.source,
            message: error.to_string(),
            line: error.script_line(),
            muted: earlier_text.is_none(),
        })
    }
}
