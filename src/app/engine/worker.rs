//! The engine's own end: it owns the session, carries out commands, and takes the steps that are due.

use std::mem;
use std::sync::Arc;

use super::frame::FrameBuilder;
use super::left_alone::LeftAloneTimer;
use super::protocol::{
    Command, EngineEvents, FieldFailure, Frame, FrameQuery, Setup, Turn, TurnResult, Unattended,
};
use super::restore::ReplacedRuns;
use crate::app::platform::clock::Clock;
use crate::behaviours::support::output::ScriptError;
use crate::history::session::Session;
use crate::scene::data::Scene;
use crate::sim::cancel::{Cancel, Progress};
use crate::sim::edit::Edit;
use crate::sim::solver::StepError;
use crate::teaching::lesson::Cue;

/// After this many seconds it shows what it has, and drops the steps still due. So time slows, and the
/// step never grows.
const LONGEST_TURN: f64 = 0.04;

pub struct Worker {
    session: Session,
    replaced: ReplacedRuns,
    /// Where the last `StepBy` was going, if it was cancelled and nothing else has happened since.
    unreached_step: Option<u64>,
    cue: Option<Cue>,
    left_alone: LeftAloneTimer,
    seconds_a_step: f64,
    events: EngineEvents,
    frames: FrameBuilder,
    clock: Arc<dyn Clock>,
}

/// A turn, and how far it has got.
pub struct Assignment {
    commands: std::vec::IntoIter<Command>,
    steps_due: u32,
    query: FrameQuery,
    unattended: Option<Unattended>,
    /// Nothing, until the commands have been carried out.
    stepping: Option<Stepping>,
}

#[derive(Default)]
struct Stepping {
    steps_taken: u32,
    /// Without the pauses.
    seconds: f64,
    /// Whether the step under way is a new one, and not a replay.
    is_live: bool,
}

impl From<Turn> for Assignment {
    fn from(Turn { commands, steps, query, unattended }: Turn) -> Self {
        Self { commands: commands.into_iter(), steps_due: steps, query, unattended, stepping: None }
    }
}

impl Worker {
    pub fn new(clock: Arc<dyn Clock>) -> Self {
        Self {
            session: Session::new(Arc::new(Scene::default())),
            replaced: ReplacedRuns::default(),
            unreached_step: None,
            cue: None,
            left_alone: LeftAloneTimer::default(),
            seconds_a_step: 0.0,
            events: EngineEvents::default(),
            frames: FrameBuilder::default(),
            clock,
        }
    }

    /// Cancelling cuts stepping and seeking short. Every other command is carried out all the same.
    /// If the time runs out it gives nothing, and must be handed the same assignment again.
    pub fn work_on(&mut self, assignment: &mut Assignment, cancel: &Cancel) -> Option<TurnResult> {
        if assignment.stepping.is_none() {
            let commands = self.execute_all(assignment, cancel);
            if commands == Progress::OutOfTime {
                return None;
            }
        }
        self.session.set_trail_time(assignment.query.trail_time);
        let steps = self.take_steps(assignment, cancel);
        if steps == Progress::OutOfTime {
            return None;
        }
        self.events.printed.append(&mut self.session.main.run.solver.printed);
        Some(TurnResult { frame: self.frame(&assignment.query), events: mem::take(&mut self.events) })
    }

    fn execute_all(&mut self, assignment: &mut Assignment, cancel: &Cancel) -> Progress {
        loop {
            if self.session.is_unfinished() {
                self.session.carry_on(cancel);
            } else if let Some(command) = assignment.commands.next() {
                self.execute(command, cancel);
            } else {
                return Progress::Done;
            }
            self.revert_failed_scripts();
            if self.session.is_unfinished() {
                return Progress::OutOfTime;
            }
        }
    }

    pub fn frame(&mut self, query: &FrameQuery) -> Frame {
        let mut frame = self.frames.build(&mut self.session, query, self.seconds_a_step);
        frame.can_undo |= self.replaced.can_undo();
        frame.can_redo |= self.replaced.can_redo();
        frame
    }

    fn execute(&mut self, command: Command, cancel: &Cancel) {
        let unreached_step = self.unreached_step.take();
        match command {
            Command::Open(setup) => {
                self.replaced = ReplacedRuns::default();
                self.frames = FrameBuilder::default();
                self.session = session_of(&setup);
                self.run_up(setup.start_at, setup.cue, cancel);
            }
            Command::Restore(setup) => {
                self.replaced.replace(&mut self.session, session_of(&setup));
                self.run_up(setup.start_at, setup.cue, cancel);
            }
            Command::Point(pointer) => self.session.point(pointer),
            Command::Click(at) => self.session.log_without_undo(Edit::Click(at)),
            Command::Change(change, gesture) => match self.session.change(change, gesture) {
                Ok(()) => self.replaced.forget_redos(),
                Err(refusal) => self.events.refusals.push(refusal),
            },
            Command::Seek(step) => self.seek(step.min(self.session.main.run.log.end), cancel),
            Command::StepBy(steps) => {
                // A second press cancels the first, and must still count from where that was going.
                let from = unreached_step.unwrap_or(self.session.main.world().step);
                self.seek(from.saturating_add_signed(steps), cancel);
                if cancel.is_set() {
                    self.unreached_step = Some(from.saturating_add_signed(steps));
                }
            }
            Command::Undo => self.undo(cancel),
            Command::Redo => self.redo(cancel),
            Command::GoLive(gesture) => self.session.go_live(gesture),
            Command::Restart { keep_ghost } => self.restart(keep_ghost, cancel),
            Command::RestartFrom { scene, keep_ghost } => {
                self.keep_run_for_undo();
                self.session.restart_from(scene, keep_ghost, cancel);
            }
            Command::RunUp { start_at, cue } => self.run_up(start_at, cue, cancel),
            Command::Compare => self.session.fork(cancel),
            Command::EndComparison => self.session.end_comparison(),
            Command::CopySession(receive) => receive(self.session.clone()),
        }
    }

    /// A restart begins a new log, so a run with changes in it is kept for Undo.
    fn restart(&mut self, keep_ghost: bool, cancel: &Cancel) {
        if self.session.main.run.log.last_gesture().is_some() {
            self.keep_run_for_undo();
        }
        self.session.restart(keep_ghost, cancel);
    }

    fn keep_run_for_undo(&mut self) {
        let copy = self.session.clone();
        self.replaced.replace(&mut self.session, copy);
    }

    fn run_up(&mut self, start_at: f32, cue: Option<Cue>, cancel: &Cancel) {
        self.cue = cue;
        self.seek(self.session.main.run.steps_in(start_at.into()), cancel);
    }

    fn seek(&mut self, step: u64, cancel: &Cancel) {
        match self.session.seek(step, cancel) {
            // It stands at an earlier step of the same run, which the frame will show.
            Ok(()) | Err(StepError::Cancelled | StepError::OutOfTime) => {}
            Err(StepError::Script { .. }) => self.revert_failed_scripts(),
            Err(StepError::Field { field, error }) => self.note_field_failure(field, error),
        }
    }

    fn undo(&mut self, cancel: &Cancel) {
        if self.session.main.run.log.last_gesture().is_some() {
            self.session.undo(cancel);
        } else if self.replaced.can_undo() {
            self.replaced.undo(&mut self.session);
            self.note_swap();
        }
    }

    fn redo(&mut self, cancel: &Cancel) {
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

    fn take_steps(&mut self, assignment: &mut Assignment, cancel: &Cancel) -> Progress {
        let stepping = assignment.stepping.get_or_insert_default();
        let began = self.clock.now() - stepping.seconds;
        loop {
            let has_fields = self.work_on_fields(began + LONGEST_TURN, cancel);
            if !has_fields || stepping.steps_taken == assignment.steps_due {
                break;
            }
            match self.step(stepping, cancel) {
                Ok(()) => {
                    stepping.steps_taken += 1;
                    self.unreached_step = None;
                }
                Err(StepError::Cancelled | StepError::Script { .. }) => break,
                Err(StepError::Field { field, error }) => {
                    self.note_field_failure(field, error);
                    break;
                }
                Err(StepError::OutOfTime) => {
                    stepping.seconds = self.clock.now() - began;
                    return Progress::OutOfTime;
                }
            }
            let world = self.session.main.world();
            self.events.simulated_seconds += f64::from(world.scene.dt());
            if self.cue.is_some_and(|cue| cue.has_come(world)) {
                self.cue = None;
                self.events.cue_came = true;
                break;
            }
            if let Some(unattended) = assignment.unattended
                && stepping.is_live
            {
                self.act_if_left_alone(unattended);
            }
            if self.clock.now() - began > LONGEST_TURN || cancel.is_set() {
                break;
            }
        }
        // Sorting the vehicles is part of the next step, and is done now since the picture needs it too.
        let run = &mut self.session.main.run;
        run.solver.update_perception(&run.world);
        if stepping.steps_taken > 0 {
            self.seconds_a_step = (self.clock.now() - began) / f64::from(stepping.steps_taken);
        }
        Progress::Done
    }

    /// Gives whether they are all finished. If not, a later turn carries on, and no command has to wait.
    fn work_on_fields(&mut self, until: f64, cancel: &Cancel) -> bool {
        // A step that is half done must go on, and sees to its own fields.
        if self.session.is_unfinished() {
            return true;
        }
        for timeline in self.session.timelines_mut() {
            while let Some(field) = timeline.world().unfinished_field() {
                field.work_a_spell();
                if self.clock.now() > until || cancel.is_set() || cancel.is_time_up() {
                    return false;
                }
            }
        }
        self.frames.note_finished_fields(&mut self.session);
        true
    }

    /// In a comparison, a step counts once both runs have taken it.
    fn step(&mut self, stepping: &mut Stepping, cancel: &Cancel) -> Result<(), StepError> {
        let outcome = if self.session.is_unfinished() {
            self.session.carry_on(cancel);
            Ok(())
        } else {
            stepping.is_live = !self.session.main.is_replaying();
            self.session.step(cancel)
        };
        self.revert_failed_scripts();
        if self.session.is_unfinished() { Err(StepError::OutOfTime) } else { outcome }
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

    fn note_field_failure(&mut self, index: usize, error: ScriptError) {
        let field = &self.session.main.world().scene.fields[index];
        let message = format!("{}, {error}", field.name);
        self.events.field_failure =
            Some(FieldFailure { source: field.source.clone(), message, line: error.line });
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
