//! Puts Rhai's errors into a student's words: the line, what was probably meant, and what there is.

mod habits;
pub mod names;
pub mod run_errors;
pub mod syntax_errors;
