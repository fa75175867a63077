//! Real time, as against the simulation's.

pub trait Clock: Send + Sync {
    /// The seconds since some fixed moment. They never run backward.
    fn now(&self) -> f64;
}
