//! Reading a world: measures, results on paper, and the breakdown of a force. It changes nothing.

pub mod breakdown;
mod crowding;
mod crowds;
pub mod gauge;
pub mod neighbour_grid;
pub mod reason;
pub mod sentence;
pub mod theory;
