//! Turns the frames' uneven time into whole steps.

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// After a stall, no more than this many seconds are made up.
const LONGEST_DEBT: f64 = 0.12;

pub struct Clock {
    pub paused: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    /// The mean seconds from one frame to the next.
    pub frame_time: f64,
    /// Simulated seconds that are due and not yet stepped.
    owed: f64,
    /// Recent sums of the simulated seconds wanted, and of those that came about.
    wanted: f64,
    achieved: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { paused: false, speed: 3, frame_time: 0.0, owed: 0.0, wanted: 0.0, achieved: 0.0 }
    }
}

impl Clock {
    pub fn pass(&mut self, seconds: f64) {
        self.frame_time += (seconds - self.frame_time) * 0.1;
        if self.paused {
            (self.wanted, self.achieved) = (0.0, 0.0);
            return;
        }
        let (due, fade) = (seconds * SPEEDS[self.speed], (-seconds / 1.5).exp());
        self.owed = (self.owed + due).min(LONGEST_DEBT * SPEEDS[self.speed].max(1.0));
        (self.wanted, self.achieved) = (self.wanted * fade + due, self.achieved * fade);
    }

    pub fn take_steps(&mut self, dt: f32) -> u32 {
        let steps = if self.paused { 0.0 } else { (self.owed / f64::from(dt) + 1e-3).floor() };
        self.owed -= steps * f64::from(dt);
        steps as u32
    }

    pub fn account(&mut self, simulated: f64) {
        self.achieved += simulated;
    }

    /// How far behind the last step to draw, so that motion is smooth between steps.
    pub fn lag(&self, dt: f32) -> f32 {
        if self.paused { 0.0 } else { (dt - self.owed as f32).clamp(0.0, dt) }
    }

    /// The speed at which time really runs, if that is well below the chosen one.
    pub fn slowed_to(&self) -> Option<f64> {
        let speed = SPEEDS[self.speed];
        (self.wanted > speed && self.achieved + 0.1 < 0.85 * self.wanted)
            .then(|| speed * self.achieved / self.wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_is_sixty_steps_at_any_frame_rate() {
        for frames in [24, 60, 144] {
            let mut clock = Clock::default();
            let frame = |_| {
                clock.pass(1.0 / f64::from(frames));
                clock.take_steps(1.0 / 60.0)
            };
            assert_eq!((0..frames).map(frame).sum::<u32>(), 60);
        }
    }

    #[test]
    fn a_stalled_frame_is_not_made_up() {
        let mut clock = Clock::default();
        clock.pass(30.0);
        assert_eq!(clock.take_steps(1.0 / 60.0), 7);
    }
}
