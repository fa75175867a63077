//! Compiles and runs scripts. It is the only part of the crate that knows Rhai, and it knows nothing
//! of files, scenes or chains.

mod advice;
mod budget;
mod call;
mod compiled;
mod console;
mod field_program;
mod library;
mod program;
mod registered;
mod review;
mod sandbox;
mod sliders;
mod source;
mod syntax;
mod values;

pub use budget::work_so_far;
pub use field_program::FieldProgram;
pub use program::Program;
pub use review::warnings;
