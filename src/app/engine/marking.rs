//! Finds and marks a class's hand-ins in the background.

use std::sync::{Arc, OnceLock};

use super::background::Background;
use super::client::Engine;
use super::runner::Threading;
use crate::error::Error;
use crate::files::hand_ins::class::{Class, Worker};
use crate::files::hand_ins::finding::Found;
use crate::sim::cancel::Progress;
use crate::teaching::marking::Marker;

/// The hand-ins, once they have been found.
pub struct FoundClass {
    pub class: Arc<Class>,
    pub litter: usize,
}

pub struct MarkingJob {
    found: Arc<OnceLock<Result<FoundClass, Error>>>,
    background: Background,
    /// How many more workers to start, once the class is found.
    helpers_due: usize,
    helpers: Vec<Background>,
    threading: Threading,
}

impl MarkingJob {
    pub fn start(
        marker: Marker,
        find: impl FnOnce() -> Result<Found, Error> + Send + 'static,
        engine: &Engine,
    ) -> Self {
        let found = Arc::new(OnceLock::new());
        let reported = Arc::clone(&found);
        let clock = engine.clock().clone();
        let mut find_class = Some(move || {
            let Found { hand_ins, litter } = find()?;
            Ok(FoundClass {
                class: Class::new(marker, hand_ins, None, Arc::new(move || clock.now())),
                litter,
            })
        });
        let mut worker = None;
        let background = Background::start(engine.threading(), move |seconds| {
            if let Some(find_class) = find_class.take()
                && let Ok(found) = reported.get_or_init(find_class)
            {
                worker = Some(Worker::new(found.class.clone()));
            }
            match &mut worker {
                Some(worker) => worker.work_for(seconds),
                None => Progress::Done,
            }
        });
        let threading = engine.threading();
        let helpers_due = threading.worker_count() - 1;
        Self { found, background, helpers_due, helpers: Vec::new(), threading }
    }

    /// Nothing, while the search goes on.
    pub fn found(&self) -> Option<&Result<FoundClass, Error>> {
        self.found.get()
    }

    pub fn class(&self) -> Option<&Arc<Class>> {
        let found = self.found()?.as_ref().ok()?;
        Some(&found.class)
    }

    /// It must be called in every frame.
    pub fn carry_on(&mut self) {
        self.background.carry_on();
        let Some(class) = self.class().cloned() else { return };
        for _ in 0..std::mem::take(&mut self.helpers_due) {
            let mut worker = Worker::new(class.clone());
            self.helpers.push(Background::start(self.threading, move |seconds| worker.work_for(seconds)));
        }
    }
}
