//! Tests of the judging of claims, and of the claims that the bundled files make.

mod additions;
mod controls;
#[cfg(feature = "script")]
mod muting;
#[cfg(feature = "script")]
mod strobing;
