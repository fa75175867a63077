//! Vector arithmetic as a student would type it, with whole numbers welcome everywhere.

use glam::Vec2;
use rhai::{Dynamic, Engine, EvalAltResult};

use crate::math::vector::{degrees_of, direction, limit, unit};

pub type Outcome<T> = Result<T, Box<EvalAltResult>>;

pub fn number(value: &Dynamic) -> Outcome<f32> {
    let number = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f32));
    number.map_err(|_| {
        if value.is::<Vec2>() { "expected a number, found a vector" } else { "expected a number" }.into()
    })
}

/// Registers a function of a vector and a number, for both kinds of number.
fn with_number(engine: &mut Engine, name: &str, function: fn(Vec2, f32) -> Vec2) {
    engine.register_fn(name, function).register_fn(name, move |v: Vec2, n: i64| function(v, n as f32));
}

pub fn register(engine: &mut Engine) {
    // Rhai's own 1 / 2 is 0, and its built-in operators give way to ours only with this off.
    engine.set_fast_operators(false).register_fn("/", |a: i64, b: i64| a as f32 / b as f32);
    engine
        .register_fn("/=", |_: &mut i64, _: i64| -> Outcome<()> {
            Err("`/=` would round a whole number: write x = x / n".into())
        })
        .register_type_with_name::<Vec2>("vector")
        .register_fn("vec", |x: Dynamic, y: Dynamic| -> Outcome<_> {
            Ok(Vec2::new(number(&x)?, number(&y)?))
        })
        .register_fn("direction", |degrees: Dynamic| number(&degrees).map(direction))
        .register_get_set("x", |v: &mut Vec2| v.x, |v: &mut Vec2, x: f32| v.x = x)
        .register_get_set("y", |v: &mut Vec2| v.y, |v: &mut Vec2, y: f32| v.y = y)
        .register_set("x", |v: &mut Vec2, x: i64| v.x = x as f32)
        .register_set("y", |v: &mut Vec2, y: i64| v.y = y as f32)
        .register_get("length", |v: &mut Vec2| v.length())
        .register_fn("+", |a: Vec2, b: Vec2| a + b)
        .register_fn("-", |a: Vec2, b: Vec2| a - b)
        .register_fn("+=", |a: &mut Vec2, b: Vec2| *a += b)
        .register_fn("-=", |a: &mut Vec2, b: Vec2| *a -= b)
        .register_fn("-", |v: Vec2| -v)
        .register_fn("*", |n: f32, v: Vec2| v * n)
        .register_fn("*", |n: i64, v: Vec2| v * n as f32)
        .register_fn("==", |a: Vec2, b: Vec2| a == b)
        .register_fn("!=", |a: Vec2, b: Vec2| a != b)
        .register_fn("length", Vec2::length)
        .register_fn("distance", Vec2::distance)
        .register_fn("dot", Vec2::dot)
        .register_fn("perp", Vec2::perp)
        .register_fn("unit", unit)
        .register_fn("angle", degrees_of)
        .register_fn("to_string", |v: &mut Vec2| format!("({}, {})", v.x, v.y))
        .register_fn("to_debug", |v: &mut Vec2| format!("vec({}, {})", v.x, v.y));
    with_number(engine, "*", |v, n| v * n);
    with_number(engine, "/", |v, n| v / n);
    with_number(engine, "limit", limit);
    with_number(engine, "rotate", |v, degrees| v.rotate(direction(degrees)));

    let functions: [fn(f32) -> f32; 4] = [f32::sqrt, libm::sinf, libm::cosf, libm::expf];
    for (name, function) in ["sqrt", "sin", "cos", "exp"].into_iter().zip(functions) {
        engine.register_fn(name, function).register_fn(name, move |n: i64| function(n as f32));
    }
}
