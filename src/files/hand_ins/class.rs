//! Marks a class. Any number of [`Worker`]s share the hand-ins: on threads, or one in slices of each frame.
//!
//! Each hand-in has a budget of time, so that none can hold up the rest.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::hand_in::HandIn;
use crate::error::{Error, ErrorKind};
use crate::scene::data::Scene;
use crate::sim::cancel::{Cancel, Progress};
use crate::teaching::judge::Examination;
use crate::teaching::marking::{Entry, Mark, Marker};
use crate::text::brief;

/// Unless the teacher says otherwise, a hand-in has this many seconds, or if the task itself is slow, this
/// many times what that takes.
const LEAST_SECONDS: f64 = 5.0;
const TIMES_THE_TASK: f64 = 20.0;

/// Gives the time in seconds.
pub type Now = Arc<dyn Fn() -> f64 + Send + Sync>;

pub struct Class {
    marker: Marker,
    hand_ins: Vec<HandIn>,
    /// One for each hand-in.
    marks: Vec<OnceLock<Mark>>,
    /// The first hand-in that no worker has taken.
    next: AtomicUsize,
    /// In seconds. The task is timed only once some hand-in has used up the least budget.
    budget: OnceLock<f64>,
    now: Now,
}

impl Class {
    pub fn new(marker: Marker, hand_ins: Vec<HandIn>, budget: Option<f64>, now: Now) -> Arc<Self> {
        Arc::new(Self {
            marker,
            marks: hand_ins.iter().map(|_| OnceLock::new()).collect(),
            hand_ins,
            next: AtomicUsize::new(0),
            budget: budget.map_or_else(OnceLock::new, OnceLock::from),
            now,
        })
    }

    pub fn marker(&self) -> &Marker {
        &self.marker
    }

    /// Each hand-in's name, and its mark once it has one.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&str, Option<&Mark>)> {
        self.hand_ins.iter().zip(&self.marks).map(|(hand_in, mark)| (hand_in.name.as_str(), mark.get()))
    }

    pub fn count_marked(&self) -> usize {
        self.marks.iter().filter_map(OnceLock::get).count()
    }

    fn finish(&self, index: usize, mark: Mark) {
        self.marks[index].get_or_init(|| mark);
    }
}

/// The judging of one scene, and the seconds that it has taken.
struct Timed {
    examination: Examination,
    seconds: f64,
}

impl Timed {
    fn new(scene: Arc<Scene>) -> Self {
        Self { examination: Examination::of(scene), seconds: 0.0 }
    }

    fn work_until(&mut self, end: f64, now: &Now) -> Result<Progress, Error> {
        let began = now();
        let clock = now.clone();
        let outcome = self.examination.work_on(&Cancel::with_timer(move || clock() >= end));
        self.seconds += now() - began;
        outcome
    }
}

struct UnderWay {
    index: usize,
    entry: Entry,
    timed: Timed,
}

pub struct Worker {
    class: Arc<Class>,
    under_way: Option<UnderWay>,
    starter: Option<Timed>,
}

impl Worker {
    pub fn new(class: Arc<Class>) -> Self {
        Self { class, under_way: None, starter: None }
    }

    /// It is done once no hand-in is left to take, though other workers may still be at theirs.
    pub fn work_for(&mut self, seconds: f64) -> Progress {
        let end = (self.class.now)() + seconds;
        loop {
            if let Some(under_way) = self.under_way.take() {
                self.carry_on(under_way, end);
            } else {
                let index = self.class.next.fetch_add(1, Ordering::Relaxed);
                if index >= self.class.hand_ins.len() {
                    return Progress::Done;
                }
                self.begin(index);
            }
            if (self.class.now)() >= end {
                return Progress::OutOfTime;
            }
        }
    }

    fn begin(&mut self, index: usize) {
        let Class { marker, hand_ins, .. } = &*self.class;
        let entry = match hand_ins[index].read(marker.is_restricted()).and_then(|work| marker.enter(work)) {
            Ok(entry) => entry,
            Err(error) => return self.class.finish(index, Mark { entry: None, verdicts: Err(error) }),
        };
        match marker.check_size(&entry) {
            Ok(()) => {
                self.under_way = Some(UnderWay { index, timed: Timed::new(entry.scene.clone()), entry })
            }
            Err(error) => self.class.finish(index, Mark { entry: Some(entry), verdicts: Err(error) }),
        }
    }

    fn carry_on(&mut self, mut under_way: UnderWay, end: f64) {
        let class = self.class.clone();
        let known_budget = class.budget.get().copied();
        let seconds_left = known_budget.unwrap_or(LEAST_SECONDS) - under_way.timed.seconds;
        let outcome = if seconds_left > 0.0 {
            under_way.timed.work_until(end.min((class.now)() + seconds_left), &class.now)
        } else if let Some(budget) = known_budget {
            let message = format!("over budget: it was stopped after {} s", brief(budget as f32));
            Err(Error::new(ErrorKind::OverLimit, message))
        } else {
            self.time_the_task(end)
        };
        let verdicts = match outcome {
            Ok(Progress::OutOfTime) => {
                self.under_way = Some(under_way);
                return;
            }
            Ok(Progress::Done) => Ok(under_way.timed.examination.verdicts().to_vec()),
            Err(error) => Err(error),
        };
        class.finish(under_way.index, Mark { entry: Some(under_way.entry), verdicts });
    }

    /// It never finishes the hand-in that is waiting for it.
    fn time_the_task(&mut self, end: f64) -> Result<Progress, Error> {
        let mut starter = match self.starter.take() {
            Some(starter) => starter,
            None => Timed::new(Arc::new(with_every_seed_run(self.class.marker.starter()?))),
        };
        // A starter's script may be unfinished, and fail at once.
        let outcome = starter.work_until(end, &self.class.now);
        if matches!(outcome, Ok(Progress::OutOfTime)) {
            self.starter = Some(starter);
        } else {
            self.class.budget.get_or_init(|| (starter.seconds * TIMES_THE_TASK).max(LEAST_SECONDS));
        }
        Ok(Progress::OutOfTime)
    }
}

/// A claim is given up at the first seed that fails, and a starter is meant to fail.
fn with_every_seed_run(mut scene: Scene) -> Scene {
    for claim in scene.claims.iter_mut() {
        claim.min = Some(f32::NEG_INFINITY);
        claim.max = None;
    }
    scene
}
