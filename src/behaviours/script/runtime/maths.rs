//! Rhai's maths, done again by `libm`. Its own comes from the system, whose last bits differ from one
//! machine to the next, and a flock soon makes much of a last bit.

use rhai::Engine;

type Function = fn(f32) -> f32;
type Operation = fn(f32, f32) -> f32;

/// These have always been ours.
const BASICS: [(&str, Function); 4] =
    [("sqrt", f32::sqrt), ("sin", libm::sinf), ("cos", libm::cosf), ("exp", libm::expf)];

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

const OPERATIONS: [(&str, Operation); 3] =
    [("atan", libm::atan2f), ("hypot", libm::hypotf), ("log", logarithm_to_base)];

pub fn register_basics(engine: &mut Engine) {
    for (name, function) in BASICS {
        of_number(engine, name, function);
    }
}

pub fn register_the_rest(engine: &mut Engine) {
    for (name, function) in FUNCTIONS {
        of_number(engine, name, function);
    }
    for (name, operation) in OPERATIONS {
        of_numbers_not_both_whole(engine, name, operation);
        engine.register_fn(name, move |a: i64, b: i64| operation(a as f32, b as f32));
    }
    // A whole number to a whole power is exact, and stays whole.
    of_numbers_not_both_whole(engine, "**", libm::powf);
    engine.register_fn("**=", |base: &mut f32, power: f32| *base = libm::powf(*base, power));
    engine.register_fn("**=", |base: &mut f32, power: i64| *base = libm::powf(*base, power as f32));
}

fn logarithm_to_base(number: f32, base: f32) -> f32 {
    // With twice the figures, so that log(1000, 10) is 3.
    (libm::log(number.into()) / libm::log(base.into())) as f32
}

/// Registers a function once for decimals and once for whole numbers.
fn of_number(engine: &mut Engine, name: &str, function: Function) {
    engine.register_fn(name, function);
    engine.register_fn(name, move |n: i64| function(n as f32));
}

fn of_numbers_not_both_whole(engine: &mut Engine, name: &str, operation: Operation) {
    engine.register_fn(name, operation);
    engine.register_fn(name, move |a: f32, b: i64| operation(a, b as f32));
    engine.register_fn(name, move |a: i64, b: f32| operation(a as f32, b));
}
