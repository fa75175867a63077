//! A claim says what must come out of a run, so that no caption or lesson tells a lie.

use std::sync::Arc;

use super::measure::Measure;
use super::run::Run;
use super::scene::Scene;
use crate::params::{Choice, GroupName, Value, choice, params};

choice! {
    pub enum Take {
        Last = "last",
        Mean = "mean",
        Least = "least",
        Most = "most",
    }
}

params! {
    /// A measure, and the bounds that it must keep to.
    pub struct Claim {
        /// The claim in words.
        says: String = String::new();
        /// What to measure.
        measure: Measure = Measure::Speed;
        /// Whom to measure; everyone if left out.
        group: GroupName = GroupName::default();
        /// How long to run.
        seconds: f32 = 10.0, "s", valid 0.0..=600.0;
        /// The value at the end, or the mean, least or most of all steps since `from`.
        take: Take = Take::Last;
        /// When to begin taking values.
        from: f32 = 0.0, "s", valid 0.0..=600.0;
        /// The figure must be at least this.
        min: Option<f32> = None;
        /// The figure must be at most this.
        max: Option<f32> = None;
        /// It must hold for this many seeds, counting up from the scene's.
        seeds: usize = 1, valid 1.0..=100.0;
    }
    with {
        /// Values to set first, by address.
        set: Vec<(String, Value)>,
    }
}

pub struct Verdict {
    pub holds: bool,
    /// Of the first seed that failed, or else of the first seed.
    pub figure: Option<f32>,
}

impl Claim {
    pub fn describe(&self) -> String {
        let bounds = match (self.min, self.max) {
            (Some(min), Some(max)) => format!("from {min} to {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, max) => format!("at most {}", max.unwrap_or_default()),
        };
        let formal = format!("{} {bounds}", self.measure.word());
        if self.says.is_empty() { formal } else { format!("{} ({formal})", self.says) }
    }

    /// The scene that it is about, and the group that it measures.
    pub fn subject(&self, scene: &Scene) -> Result<(Scene, Option<usize>), String> {
        if self.min.is_none() && self.max.is_none() {
            return Err("a claim needs a `min` or a `max`".into());
        }
        if self.from > self.seconds {
            return Err("a claim's `from` must not be later than its `seconds`".into());
        }
        let group = (!self.group.0.is_empty()).then(|| scene.group_named(&self.group.0)).transpose()?;
        Ok((scene.with(&self.set)?, group))
    }

    pub fn judge(&self, scene: &Scene) -> Result<Verdict, String> {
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

    fn figure(&self, mut run: Run, group: Option<usize>) -> Result<Option<f32>, String> {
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
