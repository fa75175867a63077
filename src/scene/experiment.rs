//! A sweep that a scene suggests, with the published figures to hold it against.

use glam::Vec2;

use super::claim::Take;
use super::data::Scene;
use super::measure::Measure;
use super::quantity::Quantity;
use crate::error::Error;
use crate::params::{GroupName, params};

/// More would not be told apart on a plot.
const MAX_POINTS: usize = 200;

params! {
    /// A sweep of one slider. **Sweep this** begins with it, and so does `sweep --plot` with no `--vary`.
    pub struct Experiment {
        /// The address of the slider.
        vary: String = String::new();
        /// The numbers to try; the whole slider if left out.
        values: Vec<f32> = Vec::new(), valid -1e9..=1e9;
        /// What to plot.
        measure: Quantity = Measure::Speed.into();
        /// A measure to put along the bottom, in place of the slider.
        against: Option<Quantity> = None;
        /// Whom to measure; everyone if left out.
        group: GroupName = GroupName::default();
        /// How long each run is.
        seconds: f32 = 10.0, "s", valid 0.0..=3600.0;
        /// The value at the end, or the mean, least or most of all steps since `from`.
        take: Take = Take::Last;
        /// When to begin taking values.
        from: f32 = 0.0, "s", valid 0.0..=3600.0;
        /// How many runs of each value, with seeds that count up from the scene's.
        seeds: usize = 3, valid 1.0..=100.0;
        /// Points [x, y] to lay over any plot of this slider and measure.
        published: Vec<Vec2> = Vec::new();
        /// Whose points they are, for the plot's key.
        source: String = String::new();
    }
}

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

    /// Those of one slider, however its address is spelt.
    pub fn experiments_on(&self, address: &str) -> impl Iterator<Item = &Experiment> {
        let slider = self.resolve(address);
        self.usable_experiments().filter(move |experiment| self.resolve(&experiment.vary) == slider)
    }
}
