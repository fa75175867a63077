//! A world going forward under a log of edits.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::log::Log;
use crate::analysis::gauge::Gauge;
use crate::error::Error;
use crate::scene::data::Scene;
use crate::sim::cancel::NEVER;
use crate::sim::edit::Edit;
use crate::sim::solver::{Solver, StepError};
use crate::sim::world::World;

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
    /// The first edit that a replay will have to skip, by its step, and why. It takes no steps.
    pub fn skipped_edit(&self) -> Option<(u64, Error)> {
        let mut scene = (*self.scene).clone();
        for (step, edit) in &self.edits {
            let Edit::Change(change) = edit else { continue };
            match scene.changed(change) {
                Ok(changed) => scene = changed,
                Err(error) => return Some((*step, error)),
            }
        }
        None
    }

    /// The scene as its changes leave it.
    pub fn last_scene(&self) -> Scene {
        self.edits.iter().fold((*self.scene).clone(), |scene, (_, edit)| match edit {
            Edit::Change(change) => scene.changed(change).unwrap_or(scene),
            Edit::Pointer(_) => scene,
        })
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
        let mut log = Log::default();
        log.end = end;
        edits.into_iter().for_each(|(step, edit)| log.insert(step, 0, edit));
        let (world, solver) = (World::new(scene.clone()), Solver::default());
        let mut run = Self {
            start: scene,
            world,
            solver,
            log,
            hashes,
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
            // An edit can outlive what it was about, if that was undone or removed earlier on.
            if let Err(error) = self.world.apply(&entry.edit) {
                self.skipped_edit.get_or_insert((entry.step, error));
            }
        }
    }

    pub fn step(&mut self, cancel: &AtomicBool) -> Result<(), StepError> {
        self.solver.compute_forces(&self.world, cancel)?;
        self.integrate(cancel)
    }

    /// The second half of a step, for a caller who had the solver think in order to read its forces.
    pub fn integrate(&mut self, cancel: &AtomicBool) -> Result<(), StepError> {
        self.solver.integrate(&mut self.world, cancel)?;
        let step = self.world.step;
        self.log.end = self.log.end.max(step);
        match self.hashes.binary_search_by_key(&step, |&(step, _)| step) {
            Ok(index) if self.diverged.is_none() && self.hashes[index].1 != self.world.hash() => {
                self.diverged = Some(step)
            }
            // Hashing a large flock at every step would show in its speed.
            Err(index)
                if self.keeps_hashes
                    && (step.is_multiple_of(60) || self.world.scene.vehicle_count() <= 1000) =>
            {
                self.hashes.insert(index, (step, self.world.hash()));
            }
            _ => {}
        }
        self.apply_edits();
        Ok(())
    }

    pub fn play_to(&mut self, step: u64) -> Result<(), Error> {
        while self.world.step < step {
            self.step(&NEVER).map_err(|error| error.describe(&self.world))?;
        }
        Ok(())
    }

    /// Finds the present forces without moving, which is when a script's mistake shows.
    pub fn compute_forces(&mut self) -> Result<(), Error> {
        self.solver
            .compute_forces(&self.world, &NEVER)
            .map_err(|error| error.describe(&self.world))
            .map_err(Error::from)
    }

    pub fn steps_in(&self, seconds: f64) -> u64 {
        (seconds * f64::from(self.world.scene.world.rate)).round() as u64
    }

    pub fn gauge(&mut self, group: Option<usize>) -> Gauge<'_> {
        self.solver.update_perception(&self.world);
        Gauge { world: &self.world, solver: &self.solver, group }
    }
}
