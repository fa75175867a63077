//! One run, boiled down to a figure for each of some measures. It can be done a little at a time.

use crate::error::Error;
use crate::history::run::Run;
use crate::scene::claim::Take;
use crate::scene::quantity::Quantity;
use crate::sim::cancel::{Cancel, Progress};
use crate::sim::solver::StepError;

/// Which steps of a run count, and what is made of their values.
#[derive(Clone, Copy)]
pub struct Sampling {
    pub take: Take,
    pub first_step: u64,
    pub last_step: u64,
    /// One group, or all of them.
    pub group: Option<usize>,
}

pub struct Measuring {
    pub run: Run,
    sampling: Sampling,
    /// The first step that has not been looked at.
    next_step: u64,
    accumulators: Vec<Accumulator>,
}

/// The values that one measure has had, at the steps where it had any.
struct Accumulator {
    quantity: Quantity,
    count: u64,
    /// Their sum, for a mean; and else the one that is taken.
    so_far: f64,
}

impl Accumulator {
    fn add(&mut self, value: f32, take: Take) {
        let value = f64::from(value);
        self.so_far = match take {
            _ if self.count == 0 => value,
            Take::Last => value,
            Take::Mean => self.so_far + value,
            Take::Least => self.so_far.min(value),
            Take::Most => self.so_far.max(value),
        };
        self.count += 1;
    }

    fn figure(&self, take: Take) -> Option<f32> {
        let divisor = if take == Take::Mean { self.count as f64 } else { 1.0 };
        (self.count > 0).then(|| (self.so_far / divisor) as f32)
    }
}

impl Measuring {
    pub fn begin(run: Run, sampling: Sampling, quantities: &[Quantity]) -> Self {
        let empty = |quantity: &Quantity| Accumulator { quantity: quantity.clone(), count: 0, so_far: 0.0 };
        Self { run, sampling, next_step: 0, accumulators: quantities.iter().map(empty).collect() }
    }

    pub fn work_on(&mut self, cancel: &Cancel) -> Result<Progress, Error> {
        let Sampling { take, first_step, last_step, group } = self.sampling;
        let first_step = if take == Take::Last { last_step } else { first_step };
        while self.next_step <= last_step {
            if self.run.world.step < self.next_step {
                match self.run.step(cancel) {
                    Ok(()) => {}
                    Err(StepError::OutOfTime) => return Ok(Progress::OutOfTime),
                    Err(error) => return Err(error.to_error(&self.run.world)),
                }
            }
            if self.next_step >= first_step {
                let gauge = self.run.gauge(group);
                for accumulator in &mut self.accumulators {
                    if let Some(value) = gauge.read_any(&accumulator.quantity) {
                        accumulator.add(value, take);
                    }
                }
            }
            self.next_step += 1;
            if cancel.is_time_up() {
                return Ok(Progress::OutOfTime);
            }
        }
        Ok(Progress::Done)
    }

    /// One for each measure; nothing, for one that never had a value.
    pub fn figures(&self) -> Vec<Option<f32>> {
        self.accumulators.iter().map(|accumulator| accumulator.figure(self.sampling.take)).collect()
    }
}
