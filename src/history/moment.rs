//! A point in a run, by its step or by its time.

use crate::sim::world::World;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Step(u64),
    Time(f64),
}

impl Moment {
    /// How many steps the world has yet to go, to the nearest.
    pub(super) fn steps_from(self, world: &World) -> f64 {
        match self {
            Self::Step(step) => step as f64 - world.step as f64,
            Self::Time(time) => ((time - world.time) * f64::from(world.scene.world.rate)).round(),
        }
    }
}
