//! Randomness as a pure function of who needs it and when.
//!
//! No generator is carried from step to step, so threads, rewinding, reordering a chain and adding
//! a group all leave everyone's random numbers alone.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A seed, narrowed by names and numbers until it belongs to one use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seed(pub u64);

impl Seed {
    pub fn named(self, name: &str) -> Self {
        Self(xxh3_64_with_seed(name.as_bytes(), self.0))
    }

    pub fn numbered(self, number: u64) -> Self {
        Self(xxh3_64_with_seed(&number.to_le_bytes(), self.0))
    }

    pub fn rng(self) -> Rng {
        Rng(Xoshiro256PlusPlus::seed_from_u64(self.0))
    }
}

/// A random number generator. The same seed always gives the same numbers.
#[derive(Clone)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        // Not left to `rand`, which may change how it makes a float, and every recording with it.
        let top_bits = self.0.next_u32() >> (u32::BITS - f32::MANTISSA_DIGITS);
        let share = top_bits as f32 / (1 << f32::MANTISSA_DIGITS) as f32;
        low + (high - low) * share
    }

    /// A step of a random walk: mean 0, variance 1. An even spread from −1 to 1 has variance 1/3.
    pub fn stride(&mut self) -> f32 {
        self.between(-1.0, 1.0) * 3f32.sqrt()
    }

    #[cfg(test)]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        use rand::RngExt;
        items[self.0.random_range(0..items.len())].clone()
    }
}
