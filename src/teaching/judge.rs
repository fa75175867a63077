//! Judging a claim, by running its scene.

use std::sync::Arc;

use crate::error::Error;
use crate::history::run::Run;
use crate::scene::claim::{Claim, Take};
use crate::scene::data::Scene;

pub struct Verdict {
    pub holds: bool,
    /// Of the first seed that failed, or else of the first seed.
    pub figure: Option<f32>,
}

impl Claim {
    pub fn judge(&self, scene: &Scene) -> Result<Verdict, Error> {
        let (scene, group) = self.subject(scene)?;
        let mut first = None;
        for offset in 0..self.seeds as u64 {
            let mut seeded = scene.clone();
            seeded.world.seed += offset;
            let figure = self.figure(Run::new(Arc::new(seeded)), group)?;
            let within =
                |it: f32| self.min.is_none_or(|min| it >= min) && self.max.is_none_or(|max| it <= max);
            if !figure.is_some_and(within) {
                return Ok(Verdict { holds: false, figure });
            }
            first = first.or(figure);
        }
        Ok(Verdict { holds: true, figure: first })
    }

    fn figure(&self, mut run: Run, group: Option<usize>) -> Result<Option<f32>, Error> {
        let last = run.steps_in(self.seconds.into());
        let first = if self.take == Take::Last { last } else { run.steps_in(self.from.into()) };
        let mut values = Vec::new();
        for step in first..=last {
            run.play_to(step)?;
            values.extend(run.gauge(group).read(self.measure));
        }
        let count = values.len() as f32;
        let values = values.into_iter();
        Ok(match self.take {
            Take::Last | Take::Mean => values.reduce(|a, b| a + b).map(|sum| sum / count),
            Take::Least => values.reduce(f32::min),
            Take::Most => values.reduce(f32::max),
        })
    }
}
