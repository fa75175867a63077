//! A world going forward under a log of edits.

use std::sync::Arc;

use super::log::Log;
use crate::analysis::gauge::Gauge;
use crate::error::Error;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::sim::cancel::{Cancel, NEVER};
use crate::sim::edit::Edit;
use crate::sim::solver::{Solver, StepError};
use crate::sim::world::World;

/// Hashing a larger flock than this at every step would show in its speed.
const MAX_HASHED_EVERY_STEP: usize = 1000;
/// A larger flock is hashed once in this many steps.
pub const STEPS_A_HASH: u64 = 60;

/// All that it takes to live a run again.
#[derive(Clone, Debug)]
pub struct Recording {
    pub scene: Arc<Scene>,
    pub edits: Vec<(u64, Edit)>,
    pub end: u64,
    /// The state's hash on reaching some steps, before their edits; in step order.
    pub hashes: Vec<(u64, u32)>,
}

impl Recording {
    /// Its changes to the scene, each with its step.
    pub fn changes(&self) -> impl Iterator<Item = (u64, &Change)> {
        self.edits.iter().filter_map(|(step, edit)| match edit {
            Edit::Change(change) => Some((*step, &**change)),
            Edit::Pointer(_) | Edit::Hop(_) | Edit::StartOver | Edit::Click(_) => None,
        })
    }

    /// The first edit that a replay will have to skip, by its step, and why. It takes no steps.
    pub fn skipped_edit(&self) -> Option<(u64, Error)> {
        let mut scene = (*self.scene).clone();
        for (step, change) in self.changes() {
            match scene.changed(change) {
                Ok(changed) => scene = changed,
                Err(error) => return Some((step, error)),
            }
        }
        None
    }

    /// The scene as its changes leave it.
    pub fn last_scene(&self) -> Scene {
        let mut scene = (*self.scene).clone();
        for (_, change) in self.changes() {
            scene.change_if_possible(change);
        }
        scene
    }
}

impl From<Arc<Scene>> for Recording {
    fn from(scene: Arc<Scene>) -> Self {
        Self { scene, edits: Vec::new(), end: 0, hashes: Vec::new() }
    }
}

/// Its world always has the edits of its own step applied.
#[derive(Clone)]
pub struct Run {
    pub start: Arc<Scene>,
    pub world: World,
    pub solver: Solver,
    pub log: Log,
    pub hashes: Vec<(u64, u32)>,
    /// Whether to add to the hashes, for a recording.
    pub keeps_hashes: bool,
    /// The first step at which the state was not the recorded one.
    pub diverged: Option<u64>,
    /// The first edit that could not be made, by its step, and why.
    pub skipped_edit: Option<(u64, Error)>,
}

impl Run {
    pub fn new(recording: impl Into<Recording>) -> Self {
        let Recording { scene, edits, end, hashes } = recording.into();
        let log = Log::recorded(&scene, edits, end);
        Self { hashes, ..Self::under_log(scene, log) }
    }

    pub fn under_log(start: Arc<Scene>, log: Log) -> Self {
        let mut run = Self {
            world: World::new(start.clone()),
            start,
            solver: Solver::default(),
            log,
            hashes: Vec::new(),
            keeps_hashes: false,
            diverged: None,
            skipped_edit: None,
        };
        run.apply_edits();
        run
    }

    pub fn recording(&self) -> Recording {
        let edits = self.log.entries().iter().map(|entry| (entry.step, entry.edit.clone())).collect();
        Recording { scene: self.start.clone(), edits, end: self.log.end, hashes: self.hashes.clone() }
    }

    pub fn rewind_to_start(&mut self) {
        self.world = World::new(self.start.clone());
        self.apply_edits();
    }

    fn apply_edits(&mut self) {
        for entry in self.log.at(self.world.step) {
            // An edit can outlive what it was about, if that was changed earlier on in a comparison.
            if let Err(error) = self.world.apply(&entry.edit) {
                self.skipped_edit.get_or_insert((entry.step, error));
            }
        }
    }

    /// For when the edits have changed from this step on. If it is still skipped, it will be met again.
    pub fn forget_skipped_edit_from(&mut self, first_step: u64) {
        if self.skipped_edit.as_ref().is_some_and(|(step, _)| *step >= first_step) {
            self.skipped_edit = None;
        }
    }

    pub fn step(&mut self, cancel: &Cancel) -> Result<(), StepError> {
        self.solver.compute_forces(&self.world, cancel)?;
        self.integrate(cancel)
    }

    /// The second half of a step, for a caller who computed the forces first in order to read them.
    pub fn integrate(&mut self, cancel: &Cancel) -> Result<(), StepError> {
        self.solver.integrate(&mut self.world, cancel)?;
        self.log.reach(self.world.step, self.world.time);
        self.check_or_keep_hash();
        self.apply_edits();
        Ok(())
    }

    fn check_or_keep_hash(&mut self) {
        let step = self.world.step;
        match self.hashes.binary_search_by_key(&step, |&(hashed_step, _)| hashed_step) {
            Ok(index) => {
                let (_, recorded) = self.hashes[index];
                if self.diverged.is_none() && !self.world.has_hash(recorded) {
                    self.diverged = Some(step);
                }
            }
            Err(index) => {
                if self.keeps_hashes && self.hash_is_due() {
                    self.hashes.insert(index, (step, self.world.hash()));
                }
            }
        }
    }

    fn hash_is_due(&self) -> bool {
        self.world.step.is_multiple_of(STEPS_A_HASH) || self.world.vehicle_count() <= MAX_HASHED_EVERY_STEP
    }

    pub fn play_to(&mut self, step: u64) -> Result<(), Error> {
        while self.world.step < step {
            self.step(&NEVER).map_err(|error| error.to_error(&self.world))?;
        }
        Ok(())
    }

    /// Finds the present forces without moving, which is when a script's error shows.
    pub fn compute_forces(&mut self) -> Result<(), Error> {
        self.solver.compute_forces(&self.world, &NEVER).map_err(|error| error.to_error(&self.world))
    }

    pub fn steps_in(&self, seconds: f64) -> u64 {
        (seconds * f64::from(self.world.scene.world.rate)).round() as u64
    }

    pub fn gauge(&mut self, group: Option<usize>) -> Gauge<'_> {
        self.solver.update_perception(&self.world);
        Gauge { world: &self.world, solver: &self.solver, group }
    }
}
