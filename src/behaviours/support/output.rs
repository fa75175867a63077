//! What behaviours give back besides their forces.

use std::fmt;

use crate::error::{Error, ErrorKind};
use crate::model::chassis::Turn;

#[derive(Clone, Debug, Default)]
pub struct Output {
    /// The first thing that went wrong. It stops the step.
    pub error: Option<ScriptError>,
    pub printed: Vec<String>,
    pub weights: Vec<Weighting>,
    /// Each with its vehicle's id.
    pub turns: Vec<(u32, Turn)>,
    /// A vehicle's id, and the place of the state that a script puts it in.
    pub new_states: Vec<(u32, usize)>,
}

/// A weight that a script gives a link of its chain, for one vehicle and one step.
#[derive(Clone, Copy, Debug)]
pub struct Weighting {
    pub vehicle: u32,
    /// The link's place in the chain.
    pub link: usize,
    pub weight: f32,
}

/// Why a script did not compile, or failed as it ran.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptError {
    /// Counted from 1. There is none if the error is about the whole text.
    pub line: Option<usize>,
    pub message: String,
}

impl ScriptError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    pub fn on_line(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl From<ScriptError> for Error {
    fn from(error: ScriptError) -> Self {
        Self::new(ErrorKind::Script, &error).at_script_line(error.line)
    }
}
