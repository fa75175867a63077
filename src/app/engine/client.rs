//! The window's end of the line to the [`Worker`]. It queues commands, and hands them over a turn at a time.

use std::mem;
use std::sync::Arc;

use super::protocol::{Command, EngineEvents, Frame, FrameQuery, Turn, TurnResult, Unattended};
use super::runner::{self, Runner, Threading};
use super::worker::Worker;
use crate::app::platform::clock::Clock;
use crate::scene::measure::Measure;
use crate::scene::quantity::Quantity;

/// A turn that has run for this many seconds is given up when the teacher does something.
const WORTH_CANCELLING: f64 = 0.12;
/// The seconds to wait for a turn. A small scene is done in time to be drawn in the same frame.
const USUAL_PATIENCE: f64 = 0.006;
const FIRST_QUERY: FrameQuery = FrameQuery {
    selected: 0,
    measure: Quantity::Measure(Measure::Speed),
    trail_time: 1.0,
    whole_curve: false,
    is_playing: false,
};

pub struct Engine {
    runner: Box<dyn Runner>,
    threading: Threading,
    clock: Arc<dyn Clock>,
    patience: f64,
    queue: Vec<Command>,
    under_way: Option<TurnUnderWay>,
    /// What the last turn was asked to show.
    query: FrameQuery,
    /// Whether the last turn left a field for the next to work on.
    has_field_to_finish: bool,
}

#[derive(Clone, Copy)]
struct TurnUnderWay {
    began: f64,
    has_user_commands: bool,
    begins_a_run: bool,
    moves_through_history: bool,
}

impl Engine {
    /// Gives the engine, and a frame of an empty world to show until its first turn is done.
    pub fn start(clock: Arc<dyn Clock>, threading: Threading) -> (Self, Frame) {
        let engine = Self {
            runner: runner::start(Worker::new(clock.clone()), threading, clock.clone()),
            threading,
            clock,
            patience: USUAL_PATIENCE,
            queue: Vec::new(),
            under_way: None,
            query: FIRST_QUERY,
            has_field_to_finish: false,
        };
        let empty_frame = engine.empty_frame();
        (engine, empty_frame)
    }

    pub fn empty_frame(&self) -> Frame {
        Worker::new(self.clock.clone()).frame(&FIRST_QUERY)
    }

    pub fn threading(&self) -> Threading {
        self.threading
    }

    pub fn clock(&self) -> &Arc<dyn Clock> {
        &self.clock
    }

    pub fn set_patience(&mut self, seconds: f64) {
        self.patience = seconds;
    }

    pub fn send(&mut self, command: Command) {
        if matches!(command, Command::Open(_)) {
            // Nobody will see the old run again, unless an export is waiting for it.
            let last_export = self.queue.iter().rposition(|queued| matches!(queued, Command::CopySession(_)));
            self.queue.truncate(last_export.map_or(0, |index| index + 1));
        }
        if self.queue.last().is_some_and(|last| command.supersedes(last)) {
            self.queue.pop();
        }
        self.queue.push(command);
    }

    /// Whether something deliberate is queued, and not only the mouse's movement.
    pub fn has_user_commands(&self) -> bool {
        self.queue.iter().any(|command| !matches!(command, Command::Point(_)))
    }

    /// Whether the last frame shows the effect of every command of the user's.
    pub fn is_caught_up(&self) -> bool {
        !self.has_user_commands() && !self.under_way.is_some_and(|turn| turn.has_user_commands)
    }

    /// Whether a seek, an undo or the like has been sent, and its frame has not come yet.
    pub fn is_moving_through_history(&self) -> bool {
        self.queue.iter().any(Command::moves_through_history)
            || self.under_way.is_some_and(|turn| turn.moves_through_history)
    }

    pub fn is_about_to_begin_a_run(&self) -> bool {
        self.queue.iter().any(Command::begins_a_run)
    }

    /// Whether the last frame is of a run that the window has left.
    pub fn is_opening(&self) -> bool {
        self.is_about_to_begin_a_run() || self.under_way.is_some_and(|turn| turn.begins_a_run)
    }

    pub fn is_busy(&self) -> bool {
        self.under_way.is_some()
    }

    pub fn busy_seconds(&self) -> f64 {
        self.under_way.map_or(0.0, |turn| self.clock.now() - turn.began)
    }

    /// Gives up the steps under way, if they are slow.
    pub fn interrupt(&mut self) {
        if self.busy_seconds() > WORTH_CANCELLING {
            self.runner.cancel();
        }
    }

    /// Interrupts a turn that holds up a command of the user's, or the answer to a new query.
    pub fn interrupt_if_in_the_way(&mut self, query: FrameQuery) {
        let only_stepping = self.under_way.is_some_and(|turn| !turn.has_user_commands);
        if self.has_user_commands() || (only_stepping && query != self.query) {
            self.interrupt();
        }
    }

    /// Hands over the queued commands and some steps, if there is anything to do. It must not be busy.
    pub fn begin_turn(&mut self, steps: u32, query: FrameQuery, unattended: Option<Unattended>) {
        if steps == 0 && self.queue.is_empty() && query == self.query && !self.has_field_to_finish {
            return;
        }
        self.query = query.clone();
        self.under_way = Some(TurnUnderWay {
            began: self.clock.now(),
            has_user_commands: self.has_user_commands(),
            begins_a_run: self.is_about_to_begin_a_run(),
            moves_through_history: self.is_moving_through_history(),
        });
        self.runner.begin(Turn { commands: mem::take(&mut self.queue), steps, query, unattended });
    }

    /// The result of the turn under way, if it is done.
    pub fn poll(&mut self) -> Option<TurnResult> {
        self.receive(0.0)
    }

    /// Like [`Self::poll`], but waits a moment if work that takes `likely_seconds` would be done in it.
    pub fn wait_briefly(&mut self, likely_seconds: f64) -> Option<TurnResult> {
        self.receive(if likely_seconds < self.patience { self.patience } else { 0.0 })
    }

    fn receive(&mut self, wait: f64) -> Option<TurnResult> {
        if !self.is_busy() {
            return None;
        }
        let mut result = self.runner.result(wait)?;
        self.under_way = None;
        self.has_field_to_finish = result.frame.is_waiting_for_field;
        if self.is_about_to_begin_a_run() {
            // These happened in a run that the window has already left.
            result.events = EngineEvents::default();
        }
        Some(result)
    }

    /// Waits for the turn under way, and cuts it short if it is slow.
    pub fn finish_turn(&mut self) -> Option<TurnResult> {
        while self.is_busy() {
            self.interrupt();
            let result = self.receive(USUAL_PATIENCE);
            if result.is_some() {
                return result;
            }
        }
        None
    }
}
