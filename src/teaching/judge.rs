//! Judging a claim, by running its scene, and its control if it has one.

use std::sync::Arc;

use crate::error::Error;
use crate::history::run::Run;
use crate::scene::claim::{Claim, Take};
use crate::scene::data::Scene;
use crate::scene::subject::{Subject, Trial};

/// How a claim came out: with the first seed that failed, or else with the first seed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub holds: bool,
    /// What the claim's bounds were held against. Without one, the claim fails.
    pub figure: Option<f32>,
    /// What that figure was made of, if the claim has a control.
    pub compared: Option<Compared>,
}

/// The two figures of a claim with a control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compared {
    pub own: Option<f32>,
    pub control: Option<f32>,
}

impl Claim {
    pub fn judge(&self, scene: &Scene) -> Result<Verdict, Error> {
        let subject = self.subject(scene)?;
        let first = self.judge_seed(&subject, 0)?;
        if !first.holds {
            return Ok(first);
        }
        for seed_offset in 1..self.seeds as u64 {
            let verdict = self.judge_seed(&subject, seed_offset)?;
            if !verdict.holds {
                return Ok(verdict);
            }
        }
        Ok(first)
    }

    fn judge_seed(&self, subject: &Subject, seed_offset: u64) -> Result<Verdict, Error> {
        let own = self.measure_run(&subject.own, seed_offset)?;
        let Some(control) = &subject.control else {
            return Ok(Verdict { holds: self.allows(own), figure: own, compared: None });
        };
        let control =
            self.measure_run(control, seed_offset).map_err(|error| error.about("in the control"))?;
        let figure = match (own, control) {
            (Some(own), Some(control)) => self.comparison.of(own, control),
            (None, _) | (_, None) => None,
        };
        Ok(Verdict { holds: self.allows(figure), figure, compared: Some(Compared { own, control }) })
    }

    fn allows(&self, figure: Option<f32>) -> bool {
        let Some(figure) = figure else { return false };
        self.min.is_none_or(|min| figure >= min) && self.max.is_none_or(|max| figure <= max)
    }

    /// Nothing, if the measure applied at none of the steps that count.
    fn measure_run(&self, trial: &Trial, seed_offset: u64) -> Result<Option<f32>, Error> {
        let mut scene = trial.scene.clone();
        scene.world.seed += seed_offset;
        let mut run = Run::new(Arc::new(scene));

        let last_step = run.steps_in(self.seconds.into());
        let first_step = if self.take == Take::Last { last_step } else { run.steps_in(self.from.into()) };
        let mut values = Vec::new();
        for step in first_step..=last_step {
            run.play_to(step)?;
            if let Some(value) = run.gauge(trial.group).read(self.measure) {
                values.push(value);
            }
        }
        Ok(self.take.of(&values))
    }
}
