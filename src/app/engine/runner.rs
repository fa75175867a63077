//! Where the [`Worker`] works: on a thread of its own, or, in a browser, for part of each frame.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::protocol::{Turn, TurnResult};
use super::worker::{Assignment, Worker};
use crate::app::platform::clock::Clock;
use crate::sim::cancel::Cancel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Threading {
    OwnThread,
    /// Long work shares the window's thread, and pauses after this many seconds of each frame.
    Sliced(f64),
}

impl Threading {
    /// How many workers a background job may have.
    pub fn worker_count(self) -> usize {
        match self {
            Self::OwnThread => rayon::current_num_threads(),
            Self::Sliced(_) => 1,
        }
    }
}

pub trait Runner {
    /// The last turn must have been finished.
    fn begin(&mut self, turn: Turn);

    /// Cuts the turn under way short.
    fn cancel(&mut self);

    /// The result, if it is ready within `wait` seconds, or else within this frame's slice.
    fn result(&mut self, wait: f64) -> Option<TurnResult>;
}

pub fn start(worker: Worker, threading: Threading, clock: Arc<dyn Clock>) -> Box<dyn Runner> {
    match threading {
        Threading::OwnThread => Box::new(OwnThread::spawn(worker)),
        Threading::Sliced(seconds) => {
            Box::new(Sliced { worker, clock, seconds, assignment: None, is_cancelled: false })
        }
    }
}

/// Its time is up this many seconds from now.
pub fn slice(clock: &Arc<dyn Clock>, seconds: f64) -> Cancel {
    let clock = clock.clone();
    let end = clock.now() + seconds;
    Cancel::with_timer(move || clock.now() >= end)
}

struct OwnThread {
    turns: Sender<Turn>,
    results: Receiver<TurnResult>,
    cancel: Arc<Cancel>,
}

impl OwnThread {
    fn spawn(mut worker: Worker) -> Self {
        let (turns, turns_to_take) = channel::<Turn>();
        let (finished, results) = channel();
        let cancel = Arc::new(Cancel::default());
        let cancelled = cancel.clone();
        std::thread::spawn(move || {
            for turn in turns_to_take {
                let result = worker.work_on(&mut turn.into(), &cancelled).expect("it has no timer");
                let Ok(()) = finished.send(result) else { break };
            }
        });
        Self { turns, results, cancel }
    }
}

impl Runner for OwnThread {
    fn begin(&mut self, turn: Turn) {
        self.cancel.set(false);
        self.turns.send(turn).expect("the engine's thread runs as long as the window");
    }

    fn cancel(&mut self) {
        self.cancel.set(true);
    }

    fn result(&mut self, wait: f64) -> Option<TurnResult> {
        match self.results.recv_timeout(Duration::from_secs_f64(wait)) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("the engine's thread has stopped"),
        }
    }
}

impl Drop for OwnThread {
    fn drop(&mut self) {
        self.cancel.set(true);
    }
}

struct Sliced {
    worker: Worker,
    clock: Arc<dyn Clock>,
    seconds: f64,
    assignment: Option<Assignment>,
    is_cancelled: bool,
}

impl Runner for Sliced {
    fn begin(&mut self, turn: Turn) {
        self.is_cancelled = false;
        self.assignment = Some(turn.into());
    }

    fn cancel(&mut self) {
        self.is_cancelled = true;
    }

    fn result(&mut self, _: f64) -> Option<TurnResult> {
        let cancel = slice(&self.clock, self.seconds);
        cancel.set(self.is_cancelled);
        let result = self.worker.work_on(self.assignment.as_mut()?, &cancel)?;
        self.assignment = None;
        Some(result)
    }
}
