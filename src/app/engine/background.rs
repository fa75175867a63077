//! Work that goes on beside the run and the window: on a thread of its own, or for part of each frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::runner::Threading;
use crate::sim::cancel::Progress;

/// A thread looks this often, in seconds, whether its work is still wanted.
const SECONDS_A_SPELL: f64 = 0.02;
/// Of a frame's slice, most of which the run on the stage may need.
const SHARE_OF_A_SLICE: f64 = 0.3;

/// Works for about the seconds that it is given.
type Chore = Box<dyn FnMut(f64) -> Progress + Send>;

/// Dropping it gives the work up.
pub struct Background {
    /// With its seconds a frame, if it has no thread and is not done.
    sliced: Option<(Chore, f64)>,
    is_wanted: Arc<AtomicBool>,
}

impl Background {
    pub fn start(threading: Threading, mut chore: impl FnMut(f64) -> Progress + Send + 'static) -> Self {
        let is_wanted = Arc::new(AtomicBool::new(true));
        if let Threading::Sliced(seconds) = threading {
            return Self { sliced: Some((Box::new(chore), seconds * SHARE_OF_A_SLICE)), is_wanted };
        }
        let still_wanted = is_wanted.clone();
        std::thread::spawn(move || {
            let mut progress = Progress::OutOfTime;
            while progress == Progress::OutOfTime && still_wanted.load(Ordering::Relaxed) {
                progress = chore(SECONDS_A_SPELL);
            }
        });
        Self { sliced: None, is_wanted }
    }

    /// It must be called in every frame.
    pub fn carry_on(&mut self) {
        let Some((chore, seconds)) = &mut self.sliced else { return };
        let progress = chore(*seconds);
        if progress == Progress::Done {
            self.sliced = None;
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}
