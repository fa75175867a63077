//! A run that remembers: it can go back to any step, be edited there, and undo.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glam::Vec2;

use super::keyframes::Keyframes;
use super::log::Gesture;
use super::run::{Recording, Run};
use super::series::Series;
use crate::error::Error;
use crate::sim::edit::Edit;
use crate::sim::solver::StepError;
use crate::sim::world::World;

/// All that the window keeps of the past. A comparison has two timelines, so each gets half.
pub const HISTORY_BYTES: usize = 256_000_000;
const STEPS_A_KEYFRAME: u64 = 60;
/// More vehicles than this leave no trails, which would only be clutter.
const MAX_TRAILED: usize = 400;

/// Everyone's position at one moment.
#[derive(Clone)]
pub struct Footprint {
    pub time: f64,
    pub positions: Arc<[Vec2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Step(u64),
    Time(f64),
}

impl Moment {
    /// How many steps the world has yet to go, to the nearest.
    fn steps_from(self, world: &World) -> f64 {
        match self {
            Self::Step(step) => step as f64 - world.step as f64,
            Self::Time(time) => ((time - world.time) * f64::from(world.scene.world.rate)).round(),
        }
    }
}

#[derive(Clone)]
pub struct Timeline {
    pub run: Run,
    pub series: Series,
    pub trail: VecDeque<Footprint>,
    pub trail_time: f32,
    pub budget: usize,
    keyframes: Keyframes,
}

impl Timeline {
    pub fn new(recording: impl Into<Recording>) -> Self {
        let run = Run { keeps_hashes: true, ..Run::new(recording) };
        let trail_time = run.start.view.trail_time;
        let (series, trail, keyframes) = Default::default();
        let mut timeline = Self { run, series, trail, trail_time, budget: HISTORY_BYTES / 2, keyframes };
        timeline.remember();
        timeline
    }

    pub fn world(&self) -> &World {
        &self.run.world
    }

    pub fn is_replaying(&self) -> bool {
        self.run.world.step < self.run.log.end
    }

    pub fn bytes(&self) -> usize {
        self.keyframes.bytes() + self.run.log.bytes() + self.series.bytes + self.run.hashes.capacity() * 16
    }

    pub fn step(&mut self, cancel: &AtomicBool) -> Result<(), StepError> {
        self.run.step(cancel)?;
        self.remember();
        Ok(())
    }

    fn remember(&mut self) {
        self.series.sample(&mut self.run);
        let world = &self.run.world;
        if world.step.is_multiple_of(STEPS_A_KEYFRAME) {
            let the_rest = self.bytes() - self.keyframes.bytes();
            self.keyframes.keep(world, self.budget.saturating_sub(the_rest));
        }
        if world.scene.vehicle_count() > MAX_TRAILED {
            self.trail.clear();
        } else if world.step.is_multiple_of((world.scene.world.rate / 60.0).ceil() as u64) {
            self.trail.push_back(Footprint {
                time: world.time,
                positions: world.bodies().map(|body| body.position).collect(),
            });
            while self
                .trail
                .front()
                .is_some_and(|oldest| world.time - oldest.time > f64::from(self.trail_time))
            {
                self.trail.pop_front();
            }
        }
    }

    /// Goes to a moment. If that is cancelled, it stands at some earlier step of the same run.
    pub fn seek(&mut self, moment: Moment, cancel: &AtomicBool) -> Result<(), StepError> {
        let to_go = moment.steps_from(self.world());
        if !(0.0..=2.0 * STEPS_A_KEYFRAME as f64).contains(&to_go) {
            self.jump_toward(moment, to_go < 0.0);
        }
        while moment.steps_from(self.world()) > 0.0 {
            self.step(cancel)?;
        }
        Ok(())
    }

    /// Takes up a keyframe before the moment, if that helps or it `must`.
    fn jump_toward(&mut self, moment: Moment, must: bool) {
        // Starting a trail's length early draws the trail again, where steps are cheap.
        let scene = &self.world().scene;
        let cheap = scene.vehicle_count() <= MAX_TRAILED && !scene.is_scripted();
        let run_up = if cheap { f64::from(self.trail_time * scene.world.rate) } else { 0.0 };
        match self.keyframes.latest(|frame| moment.steps_from(frame) >= run_up || frame.step == 0) {
            Some(frame) if must || frame.step > self.run.world.step => self.run.world = frame.clone(),
            None if must => self.run.rewind_to_start(),
            _ => return,
        }
        self.trail.clear();
        self.remember();
    }

    /// Makes an edit now. Unless it is told to `keep_future`, an edit in the past begins a new one.
    pub fn edit(&mut self, edit: Edit, gesture: Gesture, keep_future: bool) -> Result<(), Error> {
        self.run.world.apply(&edit)?;
        let step = self.run.world.step;
        if gesture != 0 {
            self.run.log.begin(gesture, step, !keep_future);
        }
        self.run.log.insert(step, gesture, edit);
        self.invalidate(step);
        // The present is still good, and a long drag would otherwise leave no keyframes behind it.
        if step.is_multiple_of(STEPS_A_KEYFRAME) {
            self.keyframes
                .keep(&self.run.world, self.budget.saturating_sub(self.bytes() - self.keyframes.bytes()));
        }
        Ok(())
    }

    /// Sets the recorded future aside, as an edit would.
    pub fn go_live(&mut self, gesture: Gesture) {
        if self.is_replaying() {
            self.run.log.begin(gesture, self.run.world.step, true);
            self.invalidate(self.run.world.step);
        }
    }

    /// Afterward the run is as if the last gesture had never been made. Gives that gesture's edits.
    pub fn undo(&mut self, cancel: &AtomicBool) -> Vec<Edit> {
        let Some((step, edits)) = self.run.log.undo() else { return Vec::new() };
        self.resimulate(step, cancel);
        edits
    }

    pub fn redo(&mut self, cancel: &AtomicBool) {
        if let Some(step) = self.run.log.redo() {
            self.resimulate(step, cancel);
        }
    }

    fn resimulate(&mut self, changed: u64, cancel: &AtomicBool) {
        let now = Moment::Step(self.run.world.step.min(self.run.log.end));
        self.invalidate(changed);
        self.jump_toward(now, true);
        // If it halts, the world is at an earlier step, and playing on meets the same halt again.
        self.seek(now, cancel).ok();
    }

    /// Forgets what was worked out from a step whose edits have changed.
    fn invalidate(&mut self, step: u64) {
        self.keyframes.forget_from(step);
        self.series.forget_after(step);
        self.run.hashes.truncate(self.run.hashes.partition_point(|&(hashed, _)| hashed <= step));
    }
}
