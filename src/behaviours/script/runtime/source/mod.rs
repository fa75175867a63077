//! Reads a script that Rhai has accepted, and writes the text that is really run.
//!
//! Rhai has two kinds of number, closures that see no variable, and no word for a value that is thrown
//! away. None of that can be changed from outside, so small calls are written into the text: `a[i]`
//! becomes `a[index(i)]`. Every line stays where it was, and so errors still point at the student's own.
//! This folder knows only text, and nothing of the engine.

mod angles;
pub mod cases;
mod copies;
mod costs;
mod edits;
pub mod helper;
mod mistakes;
pub mod outline;
pub mod rewrite;
mod statements;
mod tree;
pub mod uses;
