//! Maths, done by `libm`. Rhai's own comes from the system, whose last bits differ from one machine to
//! the next, and a flock soon makes much of a last bit.

use rhai::{Dynamic, Engine};

use super::numbers::whole_power;
use crate::behaviours::script::runtime::values::{Outcome, as_vector, number, runtime_error, sort_of};

type Function = fn(f32) -> f32;
type Operation = fn(f32, f32) -> f32;

/// These are the same in every script.
const BASICS: [(&str, Function); 10] = [
    ("sqrt", f32::sqrt),
    ("sin", libm::sinf),
    ("cos", libm::cosf),
    ("exp", libm::expf),
    ("log10", libm::log10f),
    ("log2", libm::log2f),
    ("radians", f32::to_radians),
    ("to_radians", f32::to_radians),
    ("degrees", f32::to_degrees),
    ("to_degrees", f32::to_degrees),
];

/// Rhai has these for decimals, by the system's maths.
const FUNCTIONS: [(&str, Function); 12] = [
    ("tan", libm::tanf),
    ("asin", libm::asinf),
    ("acos", libm::acosf),
    ("atan", libm::atanf),
    ("sinh", libm::sinhf),
    ("cosh", libm::coshf),
    ("tanh", libm::tanhf),
    ("asinh", libm::asinhf),
    ("acosh", libm::acoshf),
    ("atanh", libm::atanhf),
    ("ln", libm::logf),
    ("log", libm::log10f),
];

/// And these.
const OPERATIONS: [(&str, Operation); 3] =
    [("atan", libm::atan2f), ("hypot", libm::hypotf), ("log", logarithm_to_base)];

pub fn register(engine: &mut Engine) {
    for (name, function) in BASICS {
        engine.register_fn(name, function);
    }
    for (name, function) in BASICS.into_iter().chain(FUNCTIONS) {
        engine.register_fn(name, move |n: i64| function(n as f32));
    }
    for (name, operation) in OPERATIONS.into_iter().chain([("atan2", libm::atan2f as Operation)]) {
        of_mixed_numbers(engine, name, operation);
        engine.register_fn(name, move |a: i64, b: i64| operation(a as f32, b as f32));
    }
    of_mixed_numbers(engine, "pow", libm::powf);
    engine
        .register_fn("atan2", libm::atan2f)
        .register_fn("pow", libm::powf)
        .register_fn("pow", whole_power)
        .register_fn("clamp", clamp)
        .register_fn("lerp", lerp);
}

pub fn replace_the_systems(engine: &mut Engine) {
    for (name, function) in FUNCTIONS {
        engine.register_fn(name, function);
    }
    for (name, operation) in OPERATIONS {
        engine.register_fn(name, operation);
    }
    of_mixed_numbers(engine, "**", libm::powf);
    engine.register_fn("**", libm::powf);
    engine.register_fn("**=", |base: &mut f32, power: f32| *base = libm::powf(*base, power));
    engine.register_fn("**=", |base: &mut f32, power: i64| *base = libm::powf(*base, power as f32));
}

fn logarithm_to_base(number: f32, base: f32) -> f32 {
    // With twice the figures, so that log(1000, 10) is 3.
    (libm::log(number.into()) / libm::log(base.into())) as f32
}

fn clamp(value: Dynamic, low: Dynamic, high: Dynamic) -> Outcome<f32> {
    let low = number(&low)?;
    let high = number(&high)?;
    if low <= high {
        Ok(number(&value)?.clamp(low, high))
    } else {
        Err(runtime_error(format!("`clamp(x, low, high)` needs low ≤ high, and was given {low} and {high}")))
    }
}

fn lerp(from: Dynamic, to: Dynamic, share: Dynamic) -> Outcome<Dynamic> {
    let share = number(&share)?;
    match (as_vector(&from), as_vector(&to)) {
        (Some(from), Some(to)) => Ok(Dynamic::from(from + (to - from) * share)),
        (None, None) => Ok(Dynamic::from(number(&from)? + (number(&to)? - number(&from)?) * share)),
        (Some(_), None) | (None, Some(_)) => Err(runtime_error(format!(
            "`lerp(a, b, share)` takes two numbers or two vectors, and was given {} and {}",
            sort_of(&from),
            sort_of(&to)
        ))),
    }
}

fn of_mixed_numbers(engine: &mut Engine, name: &str, operation: Operation) {
    engine.register_fn(name, move |a: f32, b: i64| operation(a, b as f32));
    engine.register_fn(name, move |a: i64, b: f32| operation(a as f32, b));
}
