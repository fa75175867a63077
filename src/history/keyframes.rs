//! Copies of the world to rewind to, kept under a budget of bytes.
//!
//! Losing one loses no history, only time: any step can be simulated again from an earlier one.

use crate::sim::world::World;

#[derive(Clone, Default)]
pub struct Keyframes {
    /// In step order.
    frames: Vec<World>,
    bytes: usize,
}

impl Keyframes {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The latest one that is early enough.
    pub fn latest(&self, is_early_enough: impl Fn(&World) -> bool) -> Option<&World> {
        self.before(self.frames.partition_point(is_early_enough))
    }

    fn before(&self, index: usize) -> Option<&World> {
        self.frames[..index].last()
    }

    pub fn keep(&mut self, world: &World, budget: usize) {
        let Err(index) = self.frames.binary_search_by_key(&world.step, |frame| frame.step) else { return };
        self.bytes -= self.cost(index);
        self.frames.insert(index, world.clone());
        self.bytes += self.cost(index) + self.cost(index + 1);
        self.shrink_to(budget, world.step);
    }

    pub fn shrink_to(&mut self, budget: usize, now: u64) {
        while self.bytes > budget
            && let Some(index) = self.least_missed(now)
        {
            self.remove(index);
        }
    }

    pub fn forget_from(&mut self, step: u64) {
        while self.frames.last().is_some_and(|frame| frame.step >= step) {
            self.remove(self.frames.len() - 1);
        }
    }

    /// A frame pays for what it does not share with the one before it.
    fn cost(&self, index: usize) -> usize {
        match self.frames.get(index) {
            Some(frame) => frame.bytes_beyond(self.before(index)),
            None => 0,
        }
    }

    fn remove(&mut self, index: usize) {
        self.bytes -= self.cost(index) + self.cost(index + 1);
        self.frames.remove(index);
        self.bytes += self.cost(index);
    }

    /// The one whose loss leaves the smallest gap for its age, so that gaps grow with age.
    fn least_missed(&self, now: u64) -> Option<usize> {
        let gap_for_age = |index: usize| {
            let step = self.frames[index].step;
            let earlier = self.before(index).map_or(0, |frame| frame.step);
            let later = self.frames.get(index + 1).map_or(step, |frame| frame.step);
            let age = step.abs_diff(now) + 1;
            (later - earlier) as f64 / age as f64
        };
        (0..self.frames.len()).min_by(|&a, &b| gap_for_age(a).total_cmp(&gap_for_age(b)))
    }
}
