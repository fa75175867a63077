//! Compiles and runs a script within limits, and words its mistakes for a student.
//!
//! The engine is built without modules, time or closures, and nothing that is registered here
//! reaches a file, a clock or the network.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use glam::Vec2;
use rhai::{
    AST, CallFnOptions, Dynamic, Engine, EvalAltResult, FuncArgs, ImmutableString, Map, Position, Scope,
};

use super::senses::{Me, World};
use super::vectors::{Outcome, number};
use super::{senses, vectors};
use crate::params::{Spec, spelling};

const MAX_BYTES: usize = 64 * 1024;
const MAX_OPERATIONS: u64 = 100_000;
const MAX_PRINTED: usize = 20;
/// Keys that the link has already, and that a slider would hide.
const TAKEN: [&str; 10] =
    ["kind", "name", "weight", "muted", "solo", "colour", "file", "source", "target", "label"];

thread_local! {
    /// Rhai's `print` is told nothing of who called it, so the caller collects from here.
    static PRINTED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    /// The work of the present call. Rhai's own count starts again in every callback.
    static SPENT: Cell<u64> = const { Cell::new(0) };
}

/// Counts work against the present call, and gives whether that has now done too much.
pub fn spend(operations: u64) -> bool {
    SPENT.set(SPENT.get() + operations);
    SPENT.get() > MAX_OPERATIONS
}

pub fn take_printed() -> Vec<String> {
    PRINTED.take()
}

fn print(text: &str) {
    PRINTED.with_borrow_mut(|lines| {
        if lines.len() < MAX_PRINTED {
            lines.push(text.to_owned());
        }
    });
}

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new();
    engine
        .set_strict_variables(true)
        .set_fail_on_invalid_map_property(true)
        .on_progress(|_| spend(1).then_some(Dynamic::UNIT))
        .set_max_call_levels(16)
        .set_max_expr_depths(48, 48)
        .set_max_string_size(2000)
        .set_max_array_size(2000)
        .set_max_map_size(200)
        .set_max_variables(200)
        .on_print(print)
        .on_debug(|text, _, _| print(text));
    // `curry` can double a value's size unseen by the limits, and `eval` escapes the checks of compiling.
    engine.disable_symbol("eval").disable_symbol("curry");
    let no_sleep = || -> Outcome<()> { Err("a script may not sleep".into()) };
    engine.register_fn("sleep", move |_: i64| no_sleep()).register_fn("sleep", move |_: f32| no_sleep());
    // Padding with empty text would loop for ever inside Rhai, where no limit applies.
    engine.register_fn("pad", |_: &mut ImmutableString, _: i64, _: &str| -> Outcome<()> {
        Err("pad text with a character, such as ' '".into())
    });
    vectors::register(&mut engine);
    senses::register(&mut engine);
    engine
});

#[derive(Debug)]
pub struct Program {
    ast: AST,
    takes_sliders: bool,
    /// Where `steer` begins, for mistakes that have no place of their own.
    line: usize,
    /// Where the likeliest runaway loop begins. Rhai gives no place when it stops a script at a limit.
    loop_line: usize,
    pub sliders: Vec<Spec>,
}

/// A program follows from its text, which the script compares.
impl PartialEq for Program {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Program {
    pub fn compile(source: &str) -> Result<Self, String> {
        if source.len() > MAX_BYTES {
            return Err("a script is limited to 64 KB".into());
        }
        let ast =
            ENGINE.compile(source).map_err(|error| at(error.position(), 1, &error.err_type().to_string()))?;
        let takes =
            |name: &str, count| ast.iter_functions().any(|it| it.name == name && it.params.len() == count);
        if !takes("steer", 2) && !takes("steer", 3) {
            return Err("line 1: a script needs `fn steer(me, world) { … }`".into());
        }
        let (takes_sliders, declares) = (takes("steer", 3), takes("sliders", 0));
        let line = line_with(source, &["steer"]).unwrap_or(1);
        let loop_line =
            line_with(source, &["loop", "while", "until"]).or(line_with(source, &["for"])).unwrap_or(line);
        let mut program = Self { ast, takes_sliders, line, loop_line, sliders: Vec::new() };
        if declares {
            let declared = program.call("sliders", ());
            take_printed();
            let line = line_with(source, &["sliders"]).unwrap_or(1);
            program.sliders = sliders(declared?).map_err(|fault| format!("line {line}: {fault}"))?;
        }
        Ok(program)
    }

    fn call(&self, name: &str, arguments: impl FuncArgs) -> Result<Dynamic, String> {
        SPENT.set(0);
        let options = CallFnOptions::new().eval_ast(false);
        let outcome = ENGINE.call_fn_with_options(options, &mut Scope::new(), &self.ast, name, arguments);
        outcome.map_err(|error| self.in_plain_words(&error))
    }

    pub fn steer(&self, me: Me, world: World, values: &[f32]) -> Result<Vec2, String> {
        let result = if self.takes_sliders {
            let sliders =
                self.sliders.iter().zip(values).map(|(spec, &value)| ((*spec.key).into(), value.into()));
            self.call("steer", (me, world, sliders.collect::<Map>()))?
        } else {
            self.call("steer", (me, world))?
        };
        let fault = match result.clone().try_cast::<Vec2>() {
            Some(force) if force.is_finite() => return Ok(force),
            Some(force) => {
                format!("`steer` gave {force}, which is not finite: was something divided by zero?")
            }
            None if result.is_unit() => {
                "`steer` gave nothing: end it with a vector, such as vec(0, 0)".into()
            }
            None => format!(
                "`steer` must give a vector, not {}",
                plain_types(ENGINE.map_type_name(result.type_name()))
            ),
        };
        Err(at(Position::NONE, self.line, &fault))
    }

    fn in_plain_words(&self, error: &EvalAltResult) -> String {
        let error = error.unwrap_inner();
        let words = match error {
            EvalAltResult::ErrorTerminated(..) => {
                format!("still running after {MAX_OPERATIONS} operations: is there a loop that never ends?")
            }
            EvalAltResult::ErrorStackOverflow(_) => {
                "functions call each other too deeply: does one call itself?".into()
            }
            EvalAltResult::ErrorDataTooLarge(what, _) => {
                format!("{} has grown too large", what.to_lowercase())
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                format!("there is no `{}`: check the spelling and the arguments", plain_types(call))
            }
            EvalAltResult::ErrorRuntime(message, _) => message.to_string(),
            other => plain_types(other.to_string().split(" (line ").next().unwrap_or_default()),
        };
        let runaway =
            matches!(error, EvalAltResult::ErrorTerminated(..) | EvalAltResult::ErrorDataTooLarge(..));
        at(error.position(), if runaway { self.loop_line } else { self.line }, &words)
    }
}

/// The first line that has one of the words outside a comment.
fn line_with(source: &str, words: &[&str]) -> Option<usize> {
    let code = source.lines().map(|line| line.split("//").next().unwrap_or_default());
    let found = code
        .map(|code| code.split(|it: char| !it.is_alphanumeric() && it != '_'))
        .position(|mut own| own.any(|word| words.contains(&word)));
    found.map(|index| index + 1)
}

fn at(position: Position, or_line: usize, words: &str) -> String {
    format!("line {}: {words}", position.line().unwrap_or(or_line))
}

fn plain_types(text: &str) -> String {
    text.replace("f32", "number")
        .replace("i64", "whole number")
        .replace("&str | ImmutableString | String", "text")
}

fn sliders(declared: Dynamic) -> Result<Vec<Spec>, String> {
    let form = "`sliders` must give #{ name: [default, least, most] }";
    let slider = |(key, value): (_, Dynamic)| {
        let key = String::from(key);
        let numbers = value
            .into_array()
            .ok()
            .and_then(|all| all.iter().map(|it| number(it).ok()).collect::<Option<Vec<_>>>());
        let Some(&[default, least, most]) = numbers.as_deref() else { return Err(form.to_owned()) };
        if !(least < most && (least..=most).contains(&default) && least >= -1e7 && most <= 1e7) {
            return Err(format!("the slider `{key}` needs least ≤ default ≤ most, all within ±10⁷"));
        }
        if TAKEN.contains(&&*spelling::fold(&key)) || !key.chars().all(|it| it.is_alphanumeric() || it == '_')
        {
            return Err(format!("a slider cannot be called `{key}`"));
        }
        Ok(Spec {
            slider: Some(least.into()..=most.into()),
            ..Spec::new(key, "Declared by the script.", &default)
        })
    };
    declared.try_cast::<Map>().ok_or(form)?.into_iter().map(slider).collect()
}
