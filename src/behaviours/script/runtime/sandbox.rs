//! The engines, and the limits that make it safe to run a stranger's script.
//!
//! Rhai is built without modules, time or shared variables, and nothing that is registered here reaches
//! a file, a clock or the network.

use std::sync::LazyLock;

use rhai::{Dynamic, Engine, ImmutableString, OptimizationLevel};

use super::values::{MAX_ITEMS, Outcome, runtime_error};
use super::{budget, console, library};

/// Rhai recurses as a script does, so these two keep it within a thread's stack.
const MAX_CALL_DEPTH: usize = 16;
const MAX_EXPRESSION_DEPTH: usize = 48;
/// The calls that are written into a script make it deeper than it was typed.
const MAX_REWRITTEN_DEPTH: usize = 3 * MAX_EXPRESSION_DEPTH;
/// Of variables, and of a record's fields: far more than a behaviour needs.
const MAX_NAMES: usize = 200;

/// Only says whether a text, as it was typed, is well formed.
pub static PARSER: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    set_limits(&mut engine, MAX_EXPRESSION_DEPTH);
    engine.set_optimization_level(OptimizationLevel::None);
    // `eval` escapes the checks of compiling. `curry` is kept for the closures that are rewritten.
    engine.disable_symbol("eval");
    engine.disable_symbol("curry");
    engine
});

pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = sandboxed_engine();
    library::maths::replace_the_systems(&mut engine);
    engine
});

/// With the system's maths, which a recording of format 1 was made with, and needs in order to replay.
pub static TEXTBOOK_ENGINE: LazyLock<Engine> = LazyLock::new(sandboxed_engine);

fn sandboxed_engine() -> Engine {
    let mut engine = Engine::new();
    // A misspelt name is then an error, and not an empty value.
    engine.set_strict_variables(true);
    engine.set_fail_on_invalid_map_property(true);
    // Rhai's own 1 / 2 is 0, and its operators give way to ours only with this off.
    engine.set_fast_operators(false);
    engine.on_print(console::print);
    engine.on_debug(|text, _source, _position| console::print(text));
    set_limits(&mut engine, MAX_REWRITTEN_DEPTH);
    engine.on_progress(|_operations| {
        budget::spend(1);
        // Giving Rhai any value stops the script.
        budget::overspent().map(|_| Dynamic::UNIT)
    });
    close_loopholes(&mut engine);
    register_library(&mut engine);
    engine
}

fn register_library(engine: &mut Engine) {
    library::guards::register(engine);
    library::numbers::register(engine);
    library::maths::register(engine);
    library::vectors::register(engine);
    library::comparisons::register(engine);
    library::lists::register(engine);
    library::bindings::register(engine);
    library::neighbours::register(engine);
    library::chance::register(engine);
    library::showing::register(engine);
    library::states::register(engine);
}

fn set_limits(engine: &mut Engine, expression_depth: usize) {
    engine
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(expression_depth, expression_depth)
        .set_max_string_size(MAX_ITEMS)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_NAMES)
        .set_max_variables(MAX_NAMES);
}

fn close_loopholes(engine: &mut Engine) {
    engine.register_fn("sleep", |_: i64| refuse_to_sleep());
    engine.register_fn("sleep", |_: f32| refuse_to_sleep());
    // Padding with empty text would loop for ever inside Rhai, where no limit applies.
    engine.register_fn("pad", |_: &mut ImmutableString, _: i64, _: &str| -> Outcome<()> {
        Err(runtime_error("pad text with a character, such as ' '"))
    });
}

fn refuse_to_sleep() -> Outcome<()> {
    Err(runtime_error("a script may not sleep: compare `world.time` with a time that you remember"))
}
