//! Checks the values that a script passes in, and builds the ones that it gets back.

use std::fmt::Display;

use glam::Vec2;
use rhai::{Dynamic, EvalAltResult, Map};

use crate::params::{ParamType, Value};

/// The longest array or text that a script may hold.
pub const MAX_ITEMS: usize = 2000;
/// The square of a coordinate up to this is still finite.
const MAX_COORDINATE: f32 = 1e15;
/// Several times the width of the largest world.
const MAX_DISTANCE: f32 = 1e6;

/// What a function that Rhai calls gives back. Rhai adds the line to an error.
pub type Outcome<T> = Result<T, Box<EvalAltResult>>;

pub fn runtime_error(message: impl Display) -> Box<EvalAltResult> {
    message.to_string().into()
}

/// A whole number is as welcome as a decimal.
pub fn number(value: &Dynamic) -> Outcome<f32> {
    if let Ok(decimal) = value.as_float() {
        Ok(decimal)
    } else if let Ok(whole) = value.as_int() {
        Ok(whole as f32)
    } else if value.is::<Vec2>() {
        Err(runtime_error("expected a number, found a vector"))
    } else {
        Err(runtime_error("expected a number"))
    }
}

pub fn as_vector(value: &Dynamic) -> Option<Vec2> {
    value.read_lock::<Vec2>().map(|vector| *vector)
}

pub fn finite(vector: Vec2) -> Outcome<Vec2> {
    if vector.x.abs() <= MAX_COORDINATE && vector.y.abs() <= MAX_COORDINATE {
        Ok(vector)
    } else {
        Err(runtime_error(format!("{vector} is not a usable value")))
    }
}

pub fn distance(value: &Dynamic) -> Outcome<f32> {
    let distance = number(value)?;
    if (0.0..=MAX_DISTANCE).contains(&distance) {
        Ok(distance)
    } else {
        Err(runtime_error(format!("{distance} is not a distance")))
    }
}

/// A value for a parameter of a built-in behaviour.
pub fn parameter(value: &Dynamic) -> Outcome<Value> {
    if let Some(vector) = as_vector(value) {
        Ok(vector.to_value())
    } else if value.is_string() {
        Ok(Value::Text(value.to_string()))
    } else {
        Ok(number(value)?.to_value())
    }
}

/// A value with named fields, as in `#{ point: …, normal: … }`.
pub fn record<const N: usize>(fields: [(&str, Dynamic); N]) -> Dynamic {
    let mut map = Map::new();
    for (name, value) in fields {
        map.insert(name.into(), value);
    }
    map.into()
}
