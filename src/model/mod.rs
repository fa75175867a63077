//! What the world is made of: vehicles, their environment, and the search for neighbours.
//! It knows nothing of behaviours or scenes.

pub mod body;
pub mod build;
pub mod chassis;
pub mod environment;
pub mod mind;
pub mod neighbours;
pub mod pausable;
pub mod roll;
pub mod threads;
pub mod vehicle;
