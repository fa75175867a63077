//! Draws the worlds of a family from seeds, and counts those in which the steering fails.

use std::fmt::Write;

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;
use steerlab::Simulation;

/// A family may fail in one of this many worlds.
const WORLDS_A_FAILURE: u64 = 100;
/// Of the failures, this many are printed as scene files.
const SCENES_SHOWN: usize = 3;
/// The default step rate.
pub const STEPS_A_SECOND: u64 = 60;

/// A world in which the steering failed.
pub struct Failure {
    pub what: String,
    /// The text of a scene file, to open in the window.
    pub scene: String,
}

pub type Outcome = Result<(), Failure>;

/// Turns `fn claim(draw: &mut Draw) -> Outcome` into the tests `claim::quick` and `claim::long`.
macro_rules! family {
    ($claim:ident, quick $quick:literal, long $long:literal) => {
        mod $claim {
            #[test]
            fn quick() {
                crate::worlds::family::holds(super::$claim, $quick);
            }

            #[test]
            #[ignore = "slow"]
            fn long() {
                crate::worlds::family::holds(super::$claim, $long);
            }
        }
    };
}
pub(crate) use family;

pub fn holds(trial: fn(&mut Draw) -> Outcome, worlds: u64) {
    let failure_of = |seed| trial(&mut Draw::new(seed)).err().map(|failure| (seed, failure));
    let failures: Vec<(u64, Failure)> = (0..worlds).into_par_iter().filter_map(failure_of).collect();

    let mut report = format!("{} of {worlds} worlds succeed\n", worlds - failures.len() as u64);
    for (seed, failure) in &failures {
        writeln!(report, "draw {seed}: {}", failure.what).unwrap();
    }
    for (seed, failure) in failures.iter().take(SCENES_SHOWN) {
        writeln!(report, "\n# draw {seed}\n{}", failure.scene).unwrap();
    }
    assert!(failures.len() as u64 <= worlds / WORLDS_A_FAILURE, "{report}");
    println!("{report}");
}

/// The random choices that make one world.
pub struct Draw {
    /// Also good as the world's own `seed`.
    pub seed: u64,
    rng: Xoshiro256PlusPlus,
}

impl Draw {
    fn new(seed: u64) -> Self {
        Self { seed, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let share = self.rng.next_u64() as f64 / u64::MAX as f64;
        low + (high - low) * share as f32
    }

    /// Both ends are included.
    pub fn whole(&mut self, low: usize, high: usize) -> usize {
        low + (self.rng.next_u64() % (high - low + 1) as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.whole(0, items.len() - 1)]
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f32::consts::TAU))
    }

    pub fn point(&mut self, min: Vec2, max: Vec2) -> Vec2 {
        Vec2::new(self.between(min.x, max.x), self.between(min.y, max.y))
    }
}

/// A drawn world, running.
pub struct Trial {
    pub run: Simulation,
    scene: String,
}

impl Trial {
    pub fn of(scene: String) -> Self {
        let run = Simulation::from_toml(&scene).unwrap_or_else(|error| panic!("{error}\n{scene}"));
        Self { run, scene }
    }

    pub fn play(&mut self, seconds: u64) {
        self.run.step(seconds * STEPS_A_SECOND).unwrap();
    }

    /// `what` says what went wrong, if it does not hold.
    pub fn require(&self, holds: bool, what: impl Into<String>) -> Outcome {
        if holds { Ok(()) } else { Err(Failure { what: what.into(), scene: self.scene.clone() }) }
    }
}

/// As a scene file writes `points`.
pub fn list_of(points: &[Vec2]) -> String {
    let points: Vec<String> = points.iter().map(Vec2::to_string).collect();
    format!("[{}]", points.join(", "))
}
