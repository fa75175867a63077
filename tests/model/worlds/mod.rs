//! Behaviours with their default numbers, in worlds that nobody chose. Each family of worlds has a quick
//! form, and a long one that `--ignored` runs.

mod avoidance;
mod chases;
mod context;
mod crowds;
mod escorts;
mod family;
mod fields;
mod heaps;
mod hiding;
mod nearest;
mod orca;
mod paths;
mod shapes;
mod ties;
mod wall_following;
