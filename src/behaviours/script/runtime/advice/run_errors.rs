//! What went wrong as a script ran.

use glam::Vec2;
use rhai::{Dynamic, EvalAltResult};

use super::{habits, names};
use crate::behaviours::script::runtime::budget::{self, MAX_ITEMS_HANDLED, MAX_OPERATIONS, Overspent};
use crate::behaviours::script::runtime::source::outline::Outline;
use crate::behaviours::script::runtime::values::{MAX_ITEMS, as_vector, in_plain_words, sort_of};
use crate::behaviours::support::output::ScriptError;
use crate::text::{shorten, thousands};

/// The fields of what `trace`, `solid_near` and `path_near` give.
const RECORD_FIELDS: &str = ". A solid that was found has point, normal and distance, and a place on a path has point, direction, radius and along";

const MAX_KEYS_LISTED: usize = 40;

/// What a message may need to know of the script.
#[derive(Debug)]
pub struct ScriptInfo {
    functions: Vec<Signature>,
    record_keys: Vec<String>,
    /// Whether it calls a function that gives a record.
    finds_records: bool,
}

#[derive(Debug)]
struct Signature {
    name: String,
    parameters: Vec<String>,
    line: usize,
    /// Where its last statement begins.
    last_line: usize,
}

impl ScriptInfo {
    pub fn of(outline: &Outline) -> Self {
        let mut functions = Vec::new();
        for function in outline.functions() {
            functions.push(Signature {
                name: function.name.to_owned(),
                parameters: function.parameters.iter().map(|&name| name.to_owned()).collect(),
                line: function.line,
                last_line: function.last_line(),
            });
        }
        let record_keys = outline.record_keys().into_iter().take(MAX_KEYS_LISTED).map(shorten).collect();
        Self {
            functions,
            record_keys,
            finds_records: outline.mentions(&["trace", "solid_near", "path_near"]),
        }
    }

    pub fn has_function(&self, name: &str, parameters: usize) -> bool {
        self.functions.iter().any(|function| function.name == name && function.parameters.len() == parameters)
    }

    fn function(&self, name: &str) -> Option<&Signature> {
        self.functions.iter().find(|function| function.name == name)
    }

    /// The first line, if there is no such function.
    pub fn line_of(&self, name: &str) -> usize {
        self.function(name).map_or(1, |function| function.line)
    }
}

/// The vector that `function` had to give.
pub fn vector_from(function: &str, result: &Dynamic, info: &ScriptInfo) -> Result<Vec2, ScriptError> {
    let message = match as_vector(result) {
        Some(vector) if vector.is_finite() => return Ok(vector),
        Some(vector) => {
            format!("`{function}` gave {vector}, which is not finite: was something divided by zero?")
        }
        None if result.is_unit() => format!(
            "`{function}` gave nothing: end it with a vector, such as `vec(0, 0)`, and give its last `if` an `else`"
        ),
        None => format!(
            "`{function}` must give a vector, not {}: write `vec(x, y)` or `direction(degrees)`",
            sort_of(result)
        ),
    };
    Err(ScriptError::on_line(info.function(function).map_or(1, |known| known.last_line), message))
}

/// `first_line` is where the function that was called begins.
pub fn run_error(mut error: EvalAltResult, info: &ScriptInfo, first_line: usize) -> ScriptError {
    let mut line = first_line;
    // The cause is wrapped once for each function that was running.
    while let EvalAltResult::ErrorInFunctionCall(.., cause, position) = error {
        line = position.line().unwrap_or(line);
        error = *cause;
    }
    if matches!(error, EvalAltResult::ErrorTerminated(..) | EvalAltResult::ErrorDataTooLarge(..)) {
        line = budget::busiest_loop().unwrap_or(line);
    }
    // Taken out, or Rhai's own wording would repeat it.
    let position = error.take_position();
    ScriptError::on_line(position.line().unwrap_or(line), message_for(&error, info))
}

fn message_for(error: &EvalAltResult, info: &ScriptInfo) -> String {
    match error {
        EvalAltResult::ErrorTerminated(..) if budget::overspent() == Some(Overspent::Items) => format!(
            "too much work for one vehicle: it has copied or searched {} items. Passing or assigning a list copies it",
            thousands(MAX_ITEMS_HANDLED as usize)
        ),
        EvalAltResult::ErrorTerminated(..) => format!(
            "still running after {} operations: is there a loop that never ends?",
            thousands(MAX_OPERATIONS as usize)
        ),
        EvalAltResult::ErrorStackOverflow(_) => {
            "functions call each other too deeply: does one call itself?".into()
        }
        EvalAltResult::ErrorDataTooLarge(..) => {
            format!("a list, a record or a text has grown too large: a list may hold {MAX_ITEMS} items")
        }
        EvalAltResult::ErrorFunctionNotFound(call, _) => unknown_call(call, info),
        EvalAltResult::ErrorDotExpr(words, _) => unknown_property(words),
        EvalAltResult::ErrorPropertyNotFound(name, _) => unknown_field(name, info),
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => mismatch(wanted, found),
        EvalAltResult::ErrorArrayBounds(length, index, _) => {
            format!(
                "there is no item {index} in a list of {length}: the first is 0, and `list.len` says how many"
            )
        }
        EvalAltResult::ErrorIndexingType(types, _) => {
            let sort = in_plain_words(types.split(' ').next().unwrap_or_default());
            format!("{sort} has no items in square brackets: a vector has `.x` and `.y`")
        }
        EvalAltResult::ErrorFor(_) => {
            "`for` needs a list or a range, as in `for i in 0..10` or `for key in record.keys()`".into()
        }
        EvalAltResult::ErrorUnboundThis(_) => {
            format!("there is no `this`: {}", habits::for_name("this").unwrap_or_default())
        }
        EvalAltResult::ErrorAssignmentToConstant(..)
        | EvalAltResult::ErrorNonPureMethodCallOnConstant(..) => {
            "a constant cannot change: make a variable with `let`".into()
        }
        EvalAltResult::ErrorVariableNotFound(name, _) => {
            format!("`{name}` is used before it has a value: move its `const` further up")
        }
        EvalAltResult::ErrorRuntime(message, _) => message.to_string(),
        other => other.to_string(),
    }
}

/// Rhai gives the call only as words: `name (type, type)`.
fn unknown_call(call: &str, info: &ScriptInfo) -> String {
    let (name, types) = call.split_once(" (").unwrap_or((call, ")"));
    let types = types.strip_suffix(')').unwrap_or(types).split(", ");
    let sorts: Vec<&str> = types.filter(|name| !name.is_empty()).map(in_plain_words).collect();
    if name.starts_with("anon$") {
        return "the closure has the wrong number of parameters: write `|item| …`, or `|a, b| …` to compare"
            .into();
    }
    if let Some(own) = info.function(name) {
        return format!(
            "write `{name}({})`, with no dot before it, and one value for each",
            own.parameters.join(", ")
        );
    }
    if !name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') {
        return names::unknown_operation(name, &sorts);
    }
    let own_functions: Vec<&str> = info.functions.iter().map(|function| function.name.as_str()).collect();
    names::unknown_function(name, &sorts, &own_functions)
}

/// Rhai gives the property and the type only as words, each between single quotes.
fn unknown_property(words: &str) -> String {
    let quoted: Vec<&str> = words.split('\'').skip(1).step_by(2).collect();
    match quoted[..] {
        [name, owner] => names::unknown_property(name, in_plain_words(owner), false),
        [name @ ("x" | "y"), "vector", value] => {
            format!("`{name}` must be a number, not {}", in_plain_words(value))
        }
        ["length", "vector", _] => "`length` cannot be set: write `v = unit(v) * length`".into(),
        [name, owner, _] => names::unknown_property(name, in_plain_words(owner), true),
        _ => words.to_owned(),
    }
}

fn unknown_field(name: &str, info: &ScriptInfo) -> String {
    let keys: Vec<&str> = info.record_keys.iter().map(String::as_str).collect();
    let name = shorten(name);
    let own = match keys[..] {
        [] => "the script declares no slider and no field".to_owned(),
        _ => names::choices(&name, "The script's sliders and fields are", &keys),
    };
    let found = if info.finds_records { RECORD_FIELDS } else { "" };
    format!("the record has no `{name}`: {own}. To ask first, write `\"{name}\" in record`{found}")
}

fn mismatch(wanted: &str, found: &str) -> String {
    let found = in_plain_words(found);
    let advice = match (wanted, found) {
        ("bool", "a number") => ": compare it, as in `count > 0`",
        ("bool", "a list") => ": write `list.len > 0`",
        ("bool", "a vector") => ": write `v.length > 0`",
        ("bool", _) => ": to ask whether something was found, write `found != ()`",
        (_, "a range") => ": for a part of a list, write `list.extract(first, count)`",
        ("string", "a number") => ": make a text of it with `\"\" + number`",
        _ => "",
    };
    format!("expected {}, found {found}{advice}", in_plain_words(wanted))
}
