//! The simulation: a scene describes a world, the solver steps it, edits change it, and a timeline
//! remembers how. Nothing here reads a clock or the disk.

pub mod address;
pub mod chain;
pub mod claim;
mod contact;
pub mod edit;
pub mod group;
mod keyframes;
pub mod lesson;
pub mod limits;
pub mod log;
pub mod measure;
mod motion;
mod record;
pub mod run;
pub mod scene;
pub mod series;
pub mod session;
pub mod snapshot;
pub mod solver;
mod spawn;
pub mod target;
pub mod theory;
pub mod timeline;
pub mod view;
pub mod world;

#[cfg(test)]
pub mod tests;
