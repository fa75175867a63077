//! The kinds of fault that users have reported against other steering tools.

mod crowds;
mod fields;
mod obstacles;
mod paths;
mod settling;
mod symmetry;
