//! Vector arithmetic as a student would type it, with whole numbers welcome everywhere.

use glam::Vec2;
use rhai::{Dynamic, Engine};

use crate::behaviours::script::runtime::values::{Outcome, number};
use crate::math::vector::{degrees_of, direction, limit, unit};

pub fn register(engine: &mut Engine) {
    register_type(engine);
    register_operators(engine);
    register_functions(engine);
}

fn register_type(engine: &mut Engine) {
    engine
        .register_type_with_name::<Vec2>("vector")
        .register_fn("vec", |x: Dynamic, y: Dynamic| -> Outcome<Vec2> {
            Ok(Vec2::new(number(&x)?, number(&y)?))
        })
        .register_fn("direction", |degrees: Dynamic| number(&degrees).map(direction))
        .register_get_set("x", |v: &mut Vec2| v.x, |v: &mut Vec2, x: f32| v.x = x)
        .register_get_set("y", |v: &mut Vec2| v.y, |v: &mut Vec2, y: f32| v.y = y)
        .register_set("x", |v: &mut Vec2, x: i64| v.x = x as f32)
        .register_set("y", |v: &mut Vec2, y: i64| v.y = y as f32)
        .register_get("length", |v: &mut Vec2| v.length())
        .register_fn("to_string", |v: &mut Vec2| format!("({}, {})", v.x, v.y))
        .register_fn("to_debug", |v: &mut Vec2| format!("vec({}, {})", v.x, v.y));
}

fn register_operators(engine: &mut Engine) {
    engine
        .register_fn("+", |a: Vec2, b: Vec2| a + b)
        .register_fn("-", |a: Vec2, b: Vec2| a - b)
        .register_fn("+=", |a: &mut Vec2, b: Vec2| *a += b)
        .register_fn("-=", |a: &mut Vec2, b: Vec2| *a -= b)
        .register_fn("-", |v: Vec2| -v)
        .register_fn("*", |n: f32, v: Vec2| v * n)
        .register_fn("*", |n: i64, v: Vec2| v * n as f32)
        .register_fn("==", |a: Vec2, b: Vec2| a == b)
        .register_fn("!=", |a: Vec2, b: Vec2| a != b);
    of_vector_and_number(engine, "*", |v, n| v * n);
    of_vector_and_number(engine, "/", |v, n| v / n);
}

fn register_functions(engine: &mut Engine) {
    engine
        .register_fn("length", Vec2::length)
        .register_fn("distance", Vec2::distance)
        .register_fn("dot", Vec2::dot)
        .register_fn("perp", Vec2::perp)
        .register_fn("cross", Vec2::perp_dot)
        .register_fn("unit", unit)
        .register_fn("normalize", unit)
        .register_fn("normalise", unit)
        .register_fn("angle", degrees_of);
    of_vector_and_number(engine, "limit", limit);
    of_vector_and_number(engine, "rotate", |v, degrees| v.rotate(direction(degrees)));
}

/// Registers a function once for decimals and once for whole numbers.
fn of_vector_and_number(engine: &mut Engine, name: &str, function: fn(Vec2, f32) -> Vec2) {
    engine.register_fn(name, function);
    engine.register_fn(name, move |v: Vec2, n: i64| function(v, n as f32));
}
