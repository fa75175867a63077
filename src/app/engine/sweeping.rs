//! Works through a sweep's runs in the background.

use std::sync::{Arc, Mutex, MutexGuard};

use super::background::Background;
use super::client::Engine;
use super::runner;
use crate::error::Error;
use crate::sim::cancel::{Cancel, Progress};
use crate::teaching::graph::Plot;
use crate::teaching::measuring::Measuring;

/// How far the sweep has come.
#[derive(Clone, Default)]
pub struct Results {
    /// By the run's number. One that is not done has none.
    pub figures: Vec<Vec<Option<f32>>>,
    pub done: u64,
    /// Of the first run that failed. The others go on.
    pub error: Option<Error>,
    begun: u64,
}

/// Dropping it gives the work up.
pub struct SweepJob {
    results: Arc<Mutex<Results>>,
    workers: Vec<Background>,
}

impl SweepJob {
    pub fn start(plot: &Plot, engine: &Engine) -> Self {
        let figures = vec![Vec::new(); plot.sweep.run_count() as usize];
        let results = Arc::new(Mutex::new(Results { figures, ..Results::default() }));
        let mut workers = Vec::new();
        for _ in 0..engine.threading().worker_count() {
            let mut worker = Worker { plot: plot.clone(), results: Arc::clone(&results), under_way: None };
            let clock = engine.clock().clone();
            workers.push(Background::start(engine.threading(), move |seconds| {
                worker.work_on(&runner::slice(&clock, seconds))
            }));
        }
        Self { results, workers }
    }

    /// It must be asked in every frame.
    pub fn results(&mut self) -> Results {
        for worker in &mut self.workers {
            worker.carry_on();
        }
        lock(&self.results).clone()
    }
}

fn lock(results: &Mutex<Results>) -> MutexGuard<'_, Results> {
    results.lock().expect("nothing panics under the lock")
}

struct Worker {
    plot: Plot,
    results: Arc<Mutex<Results>>,
    /// With its number.
    under_way: Option<(u64, Measuring)>,
}

impl Worker {
    fn work_on(&mut self, cancel: &Cancel) -> Progress {
        let (number, begun) = match self.under_way.take() {
            Some((number, measuring)) => (number, Ok(measuring)),
            None => match self.take_next_run() {
                Some(number) => (number, self.plot.sweep.begin(number, &self.plot.quantities())),
                None => return Progress::Done,
            },
        };
        match begun.and_then(|mut measuring| Ok((measuring.work_on(cancel)?, measuring))) {
            Ok((Progress::OutOfTime, measuring)) => self.under_way = Some((number, measuring)),
            Ok((Progress::Done, measuring)) => self.report(number, measuring.figures(), None),
            Err(error) => self.report(number, vec![None], Some(error)),
        }
        Progress::OutOfTime
    }

    /// Every setting has its first seed before any has its second, so that the whole curve shows early.
    fn take_next_run(&self) -> Option<u64> {
        let sweep = &self.plot.sweep;
        let settings = sweep.run_count() / sweep.seeds;
        let mut results = lock(&self.results);
        let turn = results.begun;
        if turn == sweep.run_count() {
            return None;
        }
        results.begun += 1;
        Some(turn % settings * sweep.seeds + turn / settings)
    }

    fn report(&self, number: u64, figures: Vec<Option<f32>>, error: Option<Error>) {
        let mut results = lock(&self.results);
        results.figures[number as usize] = figures;
        results.done += 1;
        results.error = results.error.take().or(error);
    }
}
