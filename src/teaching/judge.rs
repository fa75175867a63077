//! Judging a claim, by running its scene, and its control if it has one. It can be done a little at a time.

use std::sync::Arc;

use super::measuring::{Measuring, Sampling};
use crate::error::Error;
use crate::history::run::Run;
use crate::scene::claim::Claim;
use crate::scene::data::Scene;
use crate::scene::subject::{Subject, Trial};
use crate::sim::cancel::{Cancel, NEVER, Progress};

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
        let verdict = Judging::begin(self, scene)?.work_on(&NEVER)?;
        Ok(verdict.expect("without a timer it is never out of time"))
    }

    fn verdict(&self, own: Option<f32>, control: Option<Option<f32>>) -> Verdict {
        let Some(control) = control else {
            return Verdict { holds: self.allows(own), figure: own, compared: None };
        };
        let figure = match (own, control) {
            (Some(own), Some(control)) => self.comparison.of(own, control),
            (None, _) | (_, None) => None,
        };
        Verdict { holds: self.allows(figure), figure, compared: Some(Compared { own, control }) }
    }

    fn allows(&self, figure: Option<f32>) -> bool {
        let Some(figure) = figure else { return false };
        self.min.is_none_or(|min| figure >= min) && self.max.is_none_or(|max| figure <= max)
    }
}

/// One claim, part of the way through its seeds.
pub struct Judging {
    claim: Claim,
    subject: Subject,
    seed_offset: usize,
    own: Measuring,
    control: Option<Measuring>,
    with_first_seed: Option<Verdict>,
}

impl Judging {
    pub fn begin(claim: &Claim, scene: &Scene) -> Result<Self, Error> {
        let subject = claim.subject(scene)?;
        Ok(Self {
            own: begin_measuring(claim, &subject.own, 0),
            control: subject.control.as_ref().map(|control| begin_measuring(claim, control, 0)),
            claim: claim.clone(),
            subject,
            seed_offset: 0,
            with_first_seed: None,
        })
    }

    /// Nothing, if the time ran out. Asking again carries on.
    pub fn work_on(&mut self, cancel: &Cancel) -> Result<Option<Verdict>, Error> {
        loop {
            let Some(verdict) = self.work_on_seed(cancel)? else { return Ok(None) };
            if !verdict.holds {
                return Ok(Some(verdict));
            }
            let with_first_seed = *self.with_first_seed.get_or_insert(verdict);
            self.seed_offset += 1;
            if self.seed_offset >= self.claim.seeds {
                return Ok(Some(with_first_seed));
            }
            self.own = begin_measuring(&self.claim, &self.subject.own, self.seed_offset);
            self.control = self
                .subject
                .control
                .as_ref()
                .map(|control| begin_measuring(&self.claim, control, self.seed_offset));
        }
    }

    fn work_on_seed(&mut self, cancel: &Cancel) -> Result<Option<Verdict>, Error> {
        let claim = &self.claim;
        let progress = self.own.work_on(cancel)?;
        if progress == Progress::OutOfTime {
            return Ok(None);
        }
        if let Some(control) = &mut self.control {
            let progress = control.work_on(cancel).map_err(|error| error.about("in the control"))?;
            if progress == Progress::OutOfTime {
                return Ok(None);
            }
        }
        let figure = |measuring: &Measuring| measuring.figures()[0];
        Ok(Some(claim.verdict(figure(&self.own), self.control.as_ref().map(figure))))
    }
}

fn begin_measuring(claim: &Claim, trial: &Trial, seed_offset: usize) -> Measuring {
    let mut scene = trial.scene.clone();
    scene.world.seed += seed_offset as u64;
    let run = Run::new(Arc::new(scene));
    let sampling = Sampling {
        take: claim.take,
        first_step: run.steps_in(claim.from.into()),
        last_step: run.steps_in(claim.seconds.into()),
        group: trial.group,
    };
    Measuring::begin(run, sampling, std::slice::from_ref(&claim.measure))
}

/// All the claims of a scene, judged in turn.
pub struct Examination {
    scene: Arc<Scene>,
    verdicts: Vec<Verdict>,
    under_way: Option<Judging>,
}

impl Examination {
    pub fn of(scene: Arc<Scene>) -> Self {
        Self { scene, verdicts: Vec::new(), under_way: None }
    }

    /// Those of the claims that have been judged so far.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    pub fn work_on(&mut self, cancel: &Cancel) -> Result<Progress, Error> {
        while let Some(claim) = self.scene.claims.get(self.verdicts.len()) {
            let mut judging = match self.under_way.take() {
                Some(judging) => judging,
                None => Judging::begin(claim, &self.scene)?,
            };
            let Some(verdict) = judging.work_on(cancel)? else {
                self.under_way = Some(judging);
                return Ok(Progress::OutOfTime);
            };
            self.verdicts.push(verdict);
        }
        Ok(Progress::Done)
    }
}
