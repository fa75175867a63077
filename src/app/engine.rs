//! The window's end of the line to the [`Worker`]. However long the work takes, nothing here waits
//! for more than a moment.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use super::worker::{Command, Frame, News, Watch, Worker};
use crate::scene::measure::Measure;

/// A turn that has run this long is given up when the teacher does something.
const WORTH_CANCELLING: Duration = Duration::from_millis(120);

pub struct Engine {
    pub frame: Frame,
    /// How long to wait for a turn. A small scene is done in time to be drawn in the same frame.
    pub patience: Duration,
    turns: Sender<(Vec<Command>, u32, Watch)>,
    results: Receiver<(Frame, News)>,
    cancel: Arc<AtomicBool>,
    queue: Vec<Command>,
    busy_since: Option<Instant>,
    /// Whether the turn under way has commands that its frame will be the first to show.
    busy_obeying: bool,
    watch: Watch,
}

impl Engine {
    pub fn start() -> Self {
        let ((turns, to_do), (done, results)) = (channel(), channel());
        let (cancel, mut worker) = (Arc::new(AtomicBool::new(false)), Worker::new());
        let watch = Watch { selected: 0, measure: Measure::Speed, trail_time: 1.0, whole_curve: false };
        let (frame, cancelled) = (worker.describe(watch), cancel.clone());
        std::thread::spawn(move || {
            to_do.into_iter().try_for_each(|(commands, steps, watch)| {
                done.send(worker.take_turn(commands, steps, watch, &cancelled)).ok()
            })
        });
        let patience = Duration::from_millis(6);
        Self {
            frame,
            patience,
            turns,
            results,
            cancel,
            queue: Vec::new(),
            busy_since: None,
            busy_obeying: false,
            watch,
        }
    }

    pub fn send(&mut self, command: Command) {
        // While the worker is busy, only the last word of a drag is worth carrying out.
        use crate::scene::change::Change::Set;
        use crate::sim::target::Pointer::Move;
        if matches!(command, Command::Open { .. }) {
            // Nobody will see the old run again, unless an export is waiting for it.
            let lent = self.queue.iter().rposition(|queued| matches!(queued, Command::Lend(_)));
            self.queue.truncate(lent.map_or(0, |index| index + 1));
        }
        self.queue.pop_if(|last| match (&*last, &command) {
            (Command::Seek(_), Command::Seek(_)) | (Command::Point(Move(_)), Command::Point(Move(_))) => true,
            (
                Command::Change(Set { part, key, .. }, gesture),
                Command::Change(Set { part: p, key: k, .. }, g),
            ) => (part, key, gesture) == (p, k, g),
            _ => false,
        });
        self.queue.push(command);
    }

    fn has_orders(&self) -> bool {
        self.queue.iter().any(|command| !matches!(command, Command::Point(_)))
    }

    /// Whether the frame shows the effect of every command sent.
    pub fn is_caught_up(&self) -> bool {
        !self.has_orders() && !self.busy_obeying
    }

    pub fn busy_for(&self) -> Duration {
        self.busy_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// Gives up the steps under way, if they are slow.
    pub fn interrupt(&self) {
        if self.busy_for() > WORTH_CANCELLING {
            self.cancel.store(true, Ordering::Relaxed);
        }
    }

    /// Takes in a finished turn and begins the next. `steps_due` is asked only if one can begin.
    pub fn exchange(&mut self, watch: Watch, steps_due: impl FnOnce() -> u32) -> Vec<News> {
        if self.has_orders() || (watch != self.watch && !self.busy_obeying) {
            self.interrupt();
        }
        let mut news = Vec::from_iter(self.receive(Duration::ZERO));
        // After a cue, no further step may be taken before the window has paused.
        if self.busy_since.is_some() || news.iter().any(|news| news.cue_came) {
            return news;
        }
        // An order's effect is shown before a slow step can hold it up.
        let slow = self.frame.main.world.scene.vehicle_count() > 5000;
        let opening = self.queue.iter().any(|command| matches!(command, Command::Open { .. }));
        let steps = if opening || (self.has_orders() && slow) { 0 } else { steps_due() };
        if steps > 0 || !self.queue.is_empty() || watch != self.watch {
            (self.watch, self.busy_since, self.busy_obeying) =
                (watch, Some(Instant::now()), self.has_orders());
            self.cancel.store(false, Ordering::Relaxed);
            self.turns.send((std::mem::take(&mut self.queue), steps, watch)).ok();
            news.extend(self.receive(if self.frame.step_time < self.patience {
                self.patience
            } else {
                Duration::ZERO
            }));
        }
        news
    }

    fn receive(&mut self, wait: Duration) -> Option<News> {
        self.busy_since?;
        match self.results.recv_timeout(wait) {
            Ok((frame, news)) => {
                (self.frame, self.busy_since, self.busy_obeying) = (frame, None, false);
                Some(news)
            }
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("the simulation's thread has stopped"),
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
