//! Compiles and runs scripts. It is the only part of the crate that knows Rhai, and it knows nothing
//! of files, scenes or chains.

mod bindings;
mod budget;
mod call;
mod console;
mod maths;
mod messages;
mod program;
mod sandbox;
mod sliders;
mod syntax;
mod values;
mod vectors;

pub use program::Program;
