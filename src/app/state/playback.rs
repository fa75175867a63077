//! Turns the frames' uneven time into whole steps.

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const REAL_TIME: usize = 3;
/// After a stall, no more than this many seconds are made up.
const LONGEST_DEBT: f64 = 0.12;
/// Steps that are longer than this many seconds are there to be seen, and are not smoothed over.
const LONGEST_GLIDE: f32 = 0.07;
/// Running slow is judged over about this many seconds.
const JUDGING_TIME: f64 = 1.5;
/// A longer gap between frames, in seconds, is a hidden tab or a sleeping laptop, and not slowness.
const LONGEST_SLOW_FRAME: f64 = 2.0;
/// Time is running slow below this fraction of the chosen speed.
const SLOW: f64 = 0.85;

pub struct Playback {
    paused: bool,
    /// An index into [`SPEEDS`].
    speed_index: usize,
    mean_frame_time: f64,
    /// Simulated seconds that are due and not yet stepped.
    owed: f64,
    /// Recent sums of the simulated seconds wanted, and of those that came about.
    wanted: f64,
    achieved: f64,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            paused: false,
            speed_index: REAL_TIME,
            mean_frame_time: 0.0,
            owed: 0.0,
            wanted: 0.0,
            achieved: 0.0,
        }
    }
}

impl Playback {
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed_index]
    }

    pub fn speed_index(&self) -> usize {
        self.speed_index
    }

    pub fn set_speed_index(&mut self, index: usize) {
        self.speed_index = index.min(SPEEDS.len() - 1);
    }

    pub fn mean_frame_time(&self) -> f64 {
        self.mean_frame_time
    }

    pub fn pass(&mut self, seconds: f64) {
        self.mean_frame_time += (seconds - self.mean_frame_time) * 0.1;
        if self.paused {
            self.wanted = 0.0;
            self.achieved = 0.0;
            return;
        }
        let due = seconds * self.speed();
        self.owed = (self.owed + due).min(LONGEST_DEBT * self.speed().max(1.0));
        if seconds > LONGEST_SLOW_FRAME {
            return;
        }
        let fade = (-seconds / JUDGING_TIME).exp();
        self.wanted = self.wanted * fade + due;
        self.achieved *= fade;
    }

    pub fn take_steps(&mut self, dt: f32) -> u32 {
        if self.paused {
            return 0;
        }
        // Rounding must not leave a whole step owing.
        let steps = (self.owed / f64::from(dt) + 1e-3).floor();
        self.owed -= steps * f64::from(dt);
        steps as u32
    }

    pub fn note_simulated(&mut self, seconds: f64) {
        self.achieved += seconds;
    }

    /// How far behind the last step to draw, so that motion is smooth between steps.
    pub fn lag(&self, dt: f32) -> f32 {
        if self.paused || dt > LONGEST_GLIDE { 0.0 } else { (dt - self.owed as f32).clamp(0.0, dt) }
    }

    /// The speed at which time really runs, if that is well below the chosen one.
    pub fn slowed_to(&self) -> Option<f64> {
        let has_run_long_enough = self.wanted > self.speed();
        // One step, at the lowest step rate, may be under way.
        let is_slow = self.achieved + 0.1 < SLOW * self.wanted;
        (has_run_long_enough && is_slow).then(|| self.speed() * self.achieved / self.wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_is_sixty_steps_at_any_frame_rate() {
        for frames in [24, 60, 144] {
            let mut playback = Playback::default();
            let mut steps = 0;
            for _ in 0..frames {
                playback.pass(1.0 / f64::from(frames));
                steps += playback.take_steps(1.0 / 60.0);
            }
            assert_eq!(steps, 60);
        }
    }

    #[test]
    fn a_stalled_frame_is_not_made_up() {
        let mut playback = Playback::default();
        playback.pass(30.0);
        assert_eq!(playback.take_steps(1.0 / 60.0), 7);
        assert_eq!(playback.slowed_to(), None);
    }
}
