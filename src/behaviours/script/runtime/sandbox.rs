//! The engine, and the limits that make it safe to run a stranger's script.
//!
//! Rhai is built without modules, time or closures, and nothing that is registered here reaches a
//! file, a clock or the network.

use std::sync::LazyLock;

use rhai::{Dynamic, Engine, ImmutableString};

use super::values::{MAX_ITEMS, Outcome, runtime_error};
use super::{bindings, budget, console, maths, vectors};

/// Rhai recurses as a script does, so these two keep it within a thread's stack.
const MAX_CALL_DEPTH: usize = 16;
const MAX_EXPRESSION_DEPTH: usize = 48;
/// Of variables, and of a map's fields: far more than a behaviour needs.
const MAX_NAMES: usize = 200;

pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = sandboxed_engine();
    maths::register_the_rest(&mut engine);
    engine
});

/// With the system's maths, which a recording of format 1 was made with, and needs in order to replay.
pub static TEXTBOOK_ENGINE: LazyLock<Engine> = LazyLock::new(sandboxed_engine);

fn sandboxed_engine() -> Engine {
    let mut engine = Engine::new();
    // A misspelt name is then an error, and not an empty value.
    engine.set_strict_variables(true);
    engine.set_fail_on_invalid_map_property(true);
    engine.on_print(console::print);
    engine.on_debug(|text, _source, _position| console::print(text));
    set_limits(&mut engine);
    close_loopholes(&mut engine);
    maths::register_basics(&mut engine);
    vectors::register(&mut engine);
    bindings::register(&mut engine);
    engine
}

fn set_limits(engine: &mut Engine) {
    engine
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH)
        .set_max_string_size(MAX_ITEMS)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_NAMES)
        .set_max_variables(MAX_NAMES);
    engine.on_progress(|_operations| {
        budget::spend(1);
        // Giving Rhai any value stops the script.
        if budget::is_exceeded() { Some(Dynamic::UNIT) } else { None }
    });
}

fn close_loopholes(engine: &mut Engine) {
    // `eval` escapes the checks of compiling, and `curry` can double a value's size unseen by the limits.
    engine.disable_symbol("eval");
    engine.disable_symbol("curry");
    engine.register_fn("sleep", |_: i64| refuse_to_sleep());
    engine.register_fn("sleep", |_: f32| refuse_to_sleep());
    // Padding with empty text would loop for ever inside Rhai, where no limit applies.
    engine.register_fn("pad", |_: &mut ImmutableString, _: i64, _: &str| -> Outcome<()> {
        Err(runtime_error("pad text with a character, such as ' '"))
    });
}

fn refuse_to_sleep() -> Outcome<()> {
    Err(runtime_error("a script may not sleep"))
}
