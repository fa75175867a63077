//! The public face of the crate. It is small, since it must last, and only passes work to the layers below.

pub mod events;
pub mod extension;
pub mod roster;
pub mod simulation;
pub mod steering;
