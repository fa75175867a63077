//! The engine's own thread: it owns the session, carries out commands, and describes the result.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::history::log::Gesture;
use crate::history::run::Recording;
use crate::history::session::Session;
use crate::history::snapshot::Snapshot;
use crate::history::timeline::Timeline;
use crate::params::Value;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::scene::measure::Measure;
use crate::sim::edit::Edit;
use crate::sim::solver::StepError;
use crate::sim::target::Pointer;
use crate::teaching::lesson::Cue;

/// After this long it shows what it has and drops the steps still due: time slows, and the step never grows.
const LONGEST_TURN: Duration = Duration::from_millis(40);
/// The small plot shows this many seconds.
const RECENT: f64 = 20.0;

pub enum Command {
    Open {
        recording: Recording,
        compare: Vec<(String, Value)>,
        start_at: f32,
        cue: Option<Cue>,
    },
    Point(Pointer),
    Change(Change, Gesture),
    Seek(u64),
    StepBy(i64),
    Undo,
    Redo,
    GoLive(Gesture),
    Restart {
        keep_ghost: bool,
    },
    Compare,
    EndComparison,
    /// Hands over a copy of the session, to export from.
    Lend(Box<dyn FnOnce(Session) + Send>),
}

/// What the window wants to see.
#[derive(Clone, Copy, PartialEq)]
pub struct Watch {
    pub selected: usize,
    pub measure: Measure,
    pub trail_time: f32,
    pub whole_curve: bool,
}

/// A finished state.
pub struct Frame {
    pub main: Snapshot,
    pub other: Option<Snapshot>,
    pub other_is_ghost: bool,
    pub differences: Vec<String>,
    /// The last step that has been lived through.
    pub end: u64,
    pub marks: Marks,
    /// The watched measure of the main run, and of the other.
    pub curves: [Vec<[f64; 2]>; 2],
    pub can_undo: bool,
    pub can_redo: bool,
    pub diverged: Option<u64>,
    pub step_time: Duration,

    pub history_bytes: usize,
}

/// Where on the timeline something was done, as shares of its length.
#[derive(Default)]
pub struct Marks {
    pub changes: Vec<f32>,
    pub pointer: Vec<f32>,
}

/// What happened during one turn.
#[derive(Default)]
pub struct News {
    pub simulated: f64,
    pub cue_came: bool,
    pub mistakes: Vec<String>,
    pub printed: Vec<String>,
}

pub struct Worker {
    session: Session,
    cue: Option<Cue>,
    step_time: Duration,
    /// The two scenes that were last compared, and how they differ.
    compared: Option<([std::sync::Arc<Scene>; 2], Vec<String>)>,
    news: News,
}

impl Worker {
    pub fn new() -> Self {
        let session = Session::new(std::sync::Arc::new(Scene::default()));
        Self { session, cue: None, step_time: Duration::ZERO, compared: None, news: News::default() }
    }

    /// Cancelling cuts stepping and seeking short. Every other command is carried out all the same.
    pub fn take_turn(
        &mut self,
        commands: Vec<Command>,
        steps: u32,
        watch: Watch,
        cancel: &AtomicBool,
    ) -> (Frame, News) {
        for command in commands {
            let outcome = self.obey(command, cancel);
            self.handle(outcome);
        }
        self.session.set_trail_time(watch.trail_time);
        let (began, mut taken) = (Instant::now(), 0);
        while taken < steps {
            let outcome = self.session.step(cancel);
            if !self.handle(outcome) {
                break;
            }
            taken += 1;
            self.news.simulated += f64::from(self.session.main.world().scene.dt());
            self.news.cue_came = self.cue.take_if(|cue| cue.has_come(self.session.main.world())).is_some();
            if self.news.cue_came || began.elapsed() > LONGEST_TURN || cancel.load(Ordering::Relaxed) {
                break;
            }
        }
        self.news.printed.append(&mut self.session.main.run.solver.printed);
        // The sorting for the next step is done here, since the picture needs it too.
        let run = &mut self.session.main.run;
        run.solver.update_perception(&run.world);
        self.step_time = began.elapsed().checked_div(taken).unwrap_or(self.step_time);
        (self.describe(watch), std::mem::take(&mut self.news))
    }

    /// Whether all went well.
    fn handle(&mut self, outcome: Result<(), StepError>) -> bool {
        let failures = self.session.revert_failed_scripts();
        self.news.mistakes.extend(failures.into_iter().map(|failure| failure.message));
        outcome.is_ok()
    }

    fn obey(&mut self, command: Command, cancel: &AtomicBool) -> Result<(), StepError> {
        let session = &mut self.session;
        match command {
            Command::Open { recording, compare, start_at, cue } => {
                let changed = recording.scene.with(&compare).ok().filter(|_| !compare.is_empty());
                self.cue = cue;
                *session = match changed {
                    Some(changed) => Session::comparing(recording, changed.into()),
                    None => Session::new(recording),
                };
                return session.seek(session.main.run.steps_in(start_at.into()), cancel);
            }
            Command::Point(pointer) => session.point(pointer),
            Command::Change(change, gesture) => self
                .news
                .mistakes
                .extend(session.change(change, gesture).err().map(|error| error.to_string())),
            Command::Seek(step) => return session.seek(step.min(session.main.run.log.end), cancel),
            Command::StepBy(steps) => {
                return session.seek(session.main.world().step.saturating_add_signed(steps), cancel);
            }
            Command::Undo => session.undo(cancel),
            Command::Redo => session.redo(cancel),
            Command::GoLive(gesture) => session.go_live(gesture),
            Command::Restart { keep_ghost } => session.restart(keep_ghost, cancel),
            Command::Compare => session.fork(cancel),
            Command::EndComparison => session.end_comparison(),
            Command::Lend(visitor) => visitor(session.clone()),
        }
        Ok(())
    }

    pub fn describe(&mut self, watch: Watch) -> Frame {
        let main_snapshot = Snapshot::of(&mut self.session.main, watch.selected);
        let other_snapshot = self.session.other_mut().map(|other| Snapshot::of(other, watch.selected));
        let main = &self.session.main;
        let other = self.session.other();
        let scenes = other.map(|other| [other.world().scene.clone(), main.world().scene.clone()]);
        self.compared = scenes.map(|scenes| {
            let known = self
                .compared
                .take()
                .filter(|(known, _)| known.iter().zip(&scenes).all(|(a, b)| std::sync::Arc::ptr_eq(a, b)));
            known.unwrap_or_else(|| (scenes.clone(), scenes[0].differences(&scenes[1])))
        });
        let now = main.world().time;
        let curve = |timeline: &Timeline| {
            let group = timeline.world().scene.find(watch.selected).map(|(group, _)| group);
            timeline.series.curve(
                watch.measure,
                group,
                if watch.whole_curve { [0.0, f64::MAX] } else { [now - RECENT, now + 1e-6] },
            )
        };
        Frame {
            curves: [curve(main), other.map(curve).unwrap_or_default()],
            other_is_ghost: self.session.other_is_ghost(),
            differences: self.compared.as_ref().map(|(_, lines)| lines.clone()).unwrap_or_default(),
            end: main.run.log.end,
            marks: marks(main),
            can_undo: main.run.log.last_gesture().is_some(),
            can_redo: main.run.log.next_gesture().is_some(),
            diverged: main.run.diverged,
            step_time: self.step_time,
            history_bytes: main.bytes() + other.map_or(0, Timeline::bytes),
            main: main_snapshot,
            other: other_snapshot,
        }
    }
}

/// At most one of each sort for each 200th of the run, found without reading an hour's log every frame.
fn marks(timeline: &Timeline) -> Marks {
    let log = &timeline.run.log;
    let spread = |steps: &dyn Fn(u64) -> Option<u64>| {
        let first = steps(0);
        let all = std::iter::successors(first, |step| steps(step + log.end / 200 + 1));
        all.map(|step| step as f32 / log.end.max(1) as f32).collect()
    };
    let pointer = |from: u64| {
        let later = &log.entries()[log.entries().partition_point(|entry| entry.step < from)..];
        later.iter().find(|entry| matches!(entry.edit, Edit::Pointer(_))).map(|entry| entry.step)
    };
    Marks {
        changes: spread(&|from| log.change_steps.range(from..).next().copied()),
        pointer: spread(&pointer),
    }
}
