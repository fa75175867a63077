//! The engine's own end: it owns the session, carries out commands, and takes the steps that are due.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::frame::FrameBuilder;
use super::left_alone::LeftAloneTimer;
use super::protocol::{Command, EngineEvents, Frame, FrameQuery, Setup, Turn, TurnResult, Unattended};
use super::restore::ReplacedRuns;
use crate::app::platform::clock::Clock;
use crate::history::session::Session;
use crate::scene::data::Scene;
use crate::sim::solver::StepError;
use crate::teaching::lesson::Cue;

/// After this many seconds it shows what it has, and drops the steps still due. So time slows, and the
/// step never grows.
const LONGEST_TURN: f64 = 0.04;

pub struct Worker {
    session: Session,
    replaced: ReplacedRuns,
    cue: Option<Cue>,
    left_alone: LeftAloneTimer,
    seconds_a_step: f64,
    events: EngineEvents,
    frames: FrameBuilder,
    clock: Arc<dyn Clock>,
}

impl Worker {
    pub fn new(clock: Arc<dyn Clock>) -> Self {
        Self {
            session: Session::new(Arc::new(Scene::default())),
            replaced: ReplacedRuns::default(),
            cue: None,
            left_alone: LeftAloneTimer::default(),
            seconds_a_step: 0.0,
            events: EngineEvents::default(),
            frames: FrameBuilder::default(),
            clock,
        }
    }

    /// Cancelling cuts stepping and seeking short. Every other command is carried out all the same.
    pub fn take_turn(&mut self, turn: Turn, cancel: &AtomicBool) -> TurnResult {
        for command in turn.commands {
            self.execute(command, cancel);
            self.revert_failed_scripts();
        }
        self.session.set_trail_time(turn.query.trail_time);
        self.take_steps(turn.steps, turn.unattended, cancel);
        self.events.printed.append(&mut self.session.main.run.solver.printed);
        TurnResult { frame: self.frame(turn.query), events: mem::take(&mut self.events) }
    }

    pub fn frame(&mut self, query: FrameQuery) -> Frame {
        let mut frame = self.frames.build(&mut self.session, query, self.seconds_a_step);
        frame.can_undo |= self.replaced.can_undo();
        frame.can_redo |= self.replaced.can_redo();
        frame
    }

    fn execute(&mut self, command: Command, cancel: &AtomicBool) {
        match command {
            Command::Open(setup) => {
                self.replaced = ReplacedRuns::default();
                self.session = session_of(&setup);
                self.run_up(setup.start_at, setup.cue, cancel);
            }
            Command::Restore(setup) => {
                self.replaced.replace(&mut self.session, session_of(&setup));
                self.run_up(setup.start_at, setup.cue, cancel);
            }
            Command::Point(pointer) => self.session.point(pointer),
            Command::Change(change, gesture) => match self.session.change(change, gesture) {
                Ok(()) => self.replaced.forget_redos(),
                Err(refusal) => self.events.refusals.push(refusal),
            },
            Command::Seek(step) => self.seek(step.min(self.session.main.run.log.end), cancel),
            Command::StepBy(steps) => {
                self.seek(self.session.main.world().step.saturating_add_signed(steps), cancel)
            }
            Command::Undo => self.undo(cancel),
            Command::Redo => self.redo(cancel),
            Command::GoLive(gesture) => self.session.go_live(gesture),
            Command::Restart { keep_ghost } => self.session.restart(keep_ghost, cancel),
            Command::RunUp { start_at, cue } => self.run_up(start_at, cue, cancel),
            Command::Compare => self.session.fork(cancel),
            Command::EndComparison => self.session.end_comparison(),
            Command::Lend(borrower) => borrower(self.session.clone()),
        }
    }

    fn run_up(&mut self, start_at: f32, cue: Option<Cue>, cancel: &AtomicBool) {
        self.cue = cue;
        self.seek(self.session.main.run.steps_in(start_at.into()), cancel);
    }

    fn seek(&mut self, step: u64, cancel: &AtomicBool) {
        match self.session.seek(step, cancel) {
            // It stands at an earlier step of the same run, which the frame will show.
            Ok(()) | Err(StepError::Cancelled) => {}
            Err(StepError::Script { .. }) => self.revert_failed_scripts(),
        }
    }

    fn undo(&mut self, cancel: &AtomicBool) {
        if self.session.main.run.log.last_gesture().is_some() {
            self.session.undo(cancel);
        } else if self.replaced.can_undo() {
            self.replaced.undo(&mut self.session);
            self.note_swap();
        }
    }

    fn redo(&mut self, cancel: &AtomicBool) {
        // What was undone last comes back first, and a run is left only with nothing more to undo.
        if self.session.main.run.log.next_gesture().is_some() {
            self.session.redo(cancel);
        } else if self.replaced.can_redo() {
            self.replaced.redo(&mut self.session);
            self.note_swap();
        }
    }

    fn note_swap(&mut self) {
        self.events.swapped_runs = true;
        self.cue = None;
    }

    fn take_steps(&mut self, steps_due: u32, unattended: Option<Unattended>, cancel: &AtomicBool) {
        let began = self.clock.now();
        let mut taken = 0;
        while taken < steps_due {
            let is_live = !self.session.main.is_replaying();
            let outcome = self.session.step(cancel);
            self.revert_failed_scripts();
            if outcome.is_err() {
                break;
            }
            taken += 1;
            let world = self.session.main.world();
            self.events.simulated_seconds += f64::from(world.scene.dt());
            if self.cue.is_some_and(|cue| cue.has_come(world)) {
                self.cue = None;
                self.events.cue_came = true;
                break;
            }
            if let Some(unattended) = unattended
                && is_live
            {
                self.act_if_left_alone(unattended);
            }
            if self.clock.now() - began > LONGEST_TURN || cancel.load(Ordering::Relaxed) {
                break;
            }
        }
        // Sorting the vehicles is part of the next step, and is done now since the picture needs it too.
        let run = &mut self.session.main.run;
        run.solver.update_perception(&run.world);
        if taken > 0 {
            self.seconds_a_step = (self.clock.now() - began) / f64::from(taken);
        }
    }

    fn act_if_left_alone(&mut self, unattended: Unattended) {
        // A page's cue waits for something that a hop or a fresh start could put off for ever.
        if self.cue.is_some() {
            return;
        }
        if let Some(edit) = self.left_alone.edit_due(&self.session.main.run, unattended) {
            self.session.log_without_undo(edit);
        }
    }

    fn revert_failed_scripts(&mut self) {
        let failures = self.session.revert_failed_scripts();
        self.events.script_failures.extend(failures);
    }
}

fn session_of(setup: &Setup) -> Session {
    match &setup.compare_with {
        Some(changed) => Session::comparing(setup.recording.clone(), changed.clone()),
        None => Session::new(setup.recording.clone()),
    }
}
