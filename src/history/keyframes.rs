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

    /// The latest one that is `early_enough`.
    pub fn latest(&self, early_enough: impl Fn(&World) -> bool) -> Option<&World> {
        self.frames[..self.frames.partition_point(early_enough)].last()
    }

    pub fn keep(&mut self, world: &World, budget: usize) {
        let Err(index) = self.frames.binary_search_by_key(&world.step, |frame| frame.step) else { return };
        self.bytes -= self.cost(index);
        self.frames.insert(index, world.clone());
        self.bytes += self.cost(index) + self.cost(index + 1);
        while self.bytes > budget && !self.frames.is_empty() {
            self.remove(self.least_missed(world.step));
        }
    }

    pub fn forget_from(&mut self, step: u64) {
        while self.frames.last().is_some_and(|frame| frame.step >= step) {
            self.remove(self.frames.len() - 1);
        }
    }

    /// A frame pays for what it does not share with the one before it.
    fn cost(&self, index: usize) -> usize {
        self.frames.get(index).map_or(0, |frame| frame.bytes_beyond(self.frames[..index].last()))
    }

    fn remove(&mut self, index: usize) {
        self.bytes -= self.cost(index) + self.cost(index + 1);
        self.frames.remove(index);
        self.bytes += self.cost(index);
    }

    /// The one whose loss leaves the smallest gap for its age, so that gaps grow with age.
    fn least_missed(&self, now: u64) -> usize {
        let missed = |index: usize| {
            let earlier = self.frames[..index].last().map_or(0, |frame| frame.step);
            let later = self.frames.get(index + 1).unwrap_or(&self.frames[index]).step;
            (later - earlier) as f64 / (self.frames[index].step.abs_diff(now) + 1) as f64
        };
        (0..self.frames.len())
            .map(|index| (missed(index), index))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(0, |it| it.1)
    }
}
