//! Puts Rhai's errors into a student's words, and finds a line for those that come without one.

use rhai::{EvalAltResult, ParseError};

use super::budget::MAX_OPERATIONS;
use crate::behaviours::script::stopwatch::{self, MAX_SECONDS_A_CALL};
use crate::behaviours::support::output::ScriptError;

/// The lines to blame when Rhai names none.
#[derive(Debug)]
pub struct Landmarks {
    /// Where `steer` begins.
    pub steer: usize,
    /// Where `sliders` begins.
    pub sliders: usize,
    /// Where the likeliest runaway loop begins. Rhai gives no place when it stops a script at a limit.
    runaway: usize,
}

impl Landmarks {
    pub fn of(source: &str) -> Self {
        let steer = line_with(source, &["steer"]).unwrap_or(1);
        let sliders = line_with(source, &["sliders"]).unwrap_or(1);
        let open_loop = line_with(source, &["loop", "while", "until"]);
        let counted_loop = line_with(source, &["for"]);
        Self { steer, sliders, runaway: open_loop.or(counted_loop).unwrap_or(steer) }
    }
}

/// The first line that has one of the words outside a comment, counted from 1.
fn line_with(source: &str, wanted: &[&str]) -> Option<usize> {
    for (index, line) in source.lines().enumerate() {
        let code = line.split_once("//").map_or(line, |(code, _comment)| code);
        let mut words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        if words.any(|word| wanted.contains(&word)) {
            return Some(index + 1);
        }
    }
    None
}

pub fn compile_error(error: &ParseError) -> ScriptError {
    ScriptError::on_line(error.position().line().unwrap_or(1), error.err_type().to_string())
}

pub fn run_error(mut error: EvalAltResult, landmarks: &Landmarks) -> ScriptError {
    // The cause is wrapped once for each function that was running.
    while let EvalAltResult::ErrorInFunctionCall(.., cause, _) = error {
        error = *cause;
    }
    let hit_a_limit =
        matches!(error, EvalAltResult::ErrorTerminated(..) | EvalAltResult::ErrorDataTooLarge(..));
    let likely_line = if hit_a_limit { landmarks.runaway } else { landmarks.steer };
    // Taken out, or Rhai's own wording would repeat it.
    let position = error.take_position();
    ScriptError::on_line(position.line().unwrap_or(likely_line), in_plain_words(&error))
}

fn in_plain_words(error: &EvalAltResult) -> String {
    match error {
        EvalAltResult::ErrorTerminated(..) if stopwatch::is_call_too_long() => {
            format!("still running after {MAX_SECONDS_A_CALL} s for one vehicle, which would freeze the page")
        }
        EvalAltResult::ErrorTerminated(..) => {
            format!("still running after {MAX_OPERATIONS} operations: is there a loop that never ends?")
        }
        EvalAltResult::ErrorStackOverflow(_) => {
            "functions call each other too deeply: does one call itself?".into()
        }
        EvalAltResult::ErrorDataTooLarge(what, _) => format!("{} has grown too large", what.to_lowercase()),
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            format!("there is no `{}`: check the spelling and the arguments", plain_types(call))
        }
        EvalAltResult::ErrorRuntime(message, _) => message.to_string(),
        other => plain_types(&other.to_string()),
    }
}

/// Replaces the names of Rust's types.
pub fn plain_types(text: &str) -> String {
    text.replace("f32", "number")
        .replace("i64", "whole number")
        .replace("&str | ImmutableString | String", "text")
}
