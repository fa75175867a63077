//! The system's steady clock, which setting the date does not move.

use std::time::{Duration, Instant};

use crate::app::platform::clock::Clock;

pub struct SystemClock {
    started: Instant,
}

impl SystemClock {
    pub fn start() -> Self {
        Self { started: Instant::now() }
    }

    pub fn sleep_until(&self, time: f64) {
        let seconds = (time - self.now()).max(0.0);
        std::thread::sleep(Duration::from_secs_f64(seconds));
    }
}

impl Clock for SystemClock {
    fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }
}
