//! Which of a scene's experiments fit it.

use super::claim::Take;
use super::data::Scene;
use super::experiment::Experiment;
use crate::error::Error;

/// More would not be told apart on a plot.
const MAX_POINTS: usize = 200;

impl Experiment {
    /// Whether all that it names is in the scene. If not, gives the key that is at fault.
    pub fn check(&self, scene: &Scene) -> Result<(), (&'static str, Error)> {
        scene.resolve(&self.vary).map_err(|error| ("vary", error))?;
        scene.check_quantity(&self.measure).map_err(|error| ("measure", error))?;
        if let Some(against) = &self.against {
            scene.check_quantity(against).map_err(|error| ("against", error))?;
        }
        if !self.group.0.is_empty() {
            scene.group_named(&self.group.0).map_err(|error| ("group", error))?;
        }
        if self.take != Take::Last && self.from > self.seconds {
            return Err(("from", Error::invalid("must not be after `seconds`")));
        }
        for (key, count) in [("values", self.values.len()), ("published", self.published.len())] {
            if count > MAX_POINTS {
                return Err((key, Error::invalid(format!("is over the limit of {MAX_POINTS} points"))));
            }
        }
        Ok(())
    }
}

impl Scene {
    /// Those that still fit it, after whatever has been removed.
    pub fn usable_experiments(&self) -> impl Iterator<Item = &Experiment> {
        self.experiments.iter().filter(|experiment| experiment.check(self).is_ok())
    }

    /// The index of each of the others, and why it does not fit.
    pub fn unfit_experiments(&self) -> Vec<(usize, Error)> {
        let mut unfit = Vec::new();
        for (index, experiment) in self.experiments.iter().enumerate() {
            if let Err((_, reason)) = experiment.check(self) {
                unfit.push((index, reason));
            }
        }
        unfit
    }

    /// Those of one slider, however its address is spelt.
    pub fn experiments_on(&self, address: &str) -> impl Iterator<Item = &Experiment> {
        let slider = self.resolve(address);
        self.usable_experiments().filter(move |experiment| self.resolve(&experiment.vary) == slider)
    }
}
