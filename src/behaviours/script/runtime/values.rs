//! Checks the values that a script passes in, and builds the ones that it gets back.

use std::fmt::Display;

use glam::Vec2;
use rhai::{Dynamic, EvalAltResult, FnPtr, Map};

use super::budget::Weight;
use crate::behaviours::script::memory::Remembered;
use crate::params::{ParamType, Value};
use crate::text::shorten;

/// The longest list or text that a script may hold.
pub const MAX_ITEMS: usize = 2000;
/// Of lists in lists. Printing or comparing them takes the stack.
const MAX_NESTING: usize = 32;
/// The square of a coordinate up to this is still finite.
const MAX_COORDINATE: f32 = 1e15;
/// Several times the width of the largest world.
const MAX_DISTANCE: f32 = 1e6;
/// A vector or a neighbour has an allocation of its own, and so has a record's field.
const BOXED_WEIGHT: u64 = 2;
/// Going through this many bytes of a text takes about as long as copying an item.
const BYTES_AN_ITEM: u64 = 2;

/// What a function that Rhai calls gives back. Rhai adds the line to an error.
pub type Outcome<T> = Result<T, Box<EvalAltResult>>;

pub fn runtime_error(message: impl Display) -> Box<EvalAltResult> {
    message.to_string().into()
}

/// A sort of value, from Rhai's or Rust's name for it.
pub fn in_plain_words(type_name: &str) -> &'static str {
    match type_name.trim().rsplit("::").next().unwrap_or_default() {
        "i64" | "f32" => "a number",
        "bool" => "true or false",
        "Vec2" | "vector" => "a vector",
        "array" | "blob" => "a list",
        "map" => "a record",
        "()" => "nothing",
        "Fn" => "a function",
        "Neighbour" | "neighbour" => "a neighbour",
        "Me" | "me" => "`me`",
        "World" | "world" => "`world`",
        name if name.contains("tring") || name == "char" => "a text",
        _ => "a range",
    }
}

pub fn sort_of(value: &Dynamic) -> &'static str {
    in_plain_words(value.type_name())
}

/// A whole number is as welcome as a decimal.
pub fn as_number(value: &Dynamic) -> Option<f32> {
    value.as_float().ok().or_else(|| Some(value.as_int().ok()? as f32))
}

pub fn number(value: &Dynamic) -> Outcome<f32> {
    as_number(value).ok_or_else(|| {
        let advice = if value.is::<Vec2>() { ": take its `.length`, `.x` or `.y`" } else { "" };
        runtime_error(format!("expected a number, found {}{advice}", sort_of(value)))
    })
}

/// A decimal with nothing after its point, as the whole number that it is.
pub fn as_whole(decimal: f32) -> Option<i64> {
    (decimal.fract() == 0.0 && decimal.abs() < i64::MAX as f32).then_some(decimal as i64)
}

pub fn whole_number(value: &Dynamic) -> Outcome<i64> {
    if let Ok(whole) = value.as_int() {
        return Ok(whole);
    }
    let decimal = number(value)?;
    as_whole(decimal).ok_or_else(|| {
        runtime_error(format!("{decimal} is not a whole number: use `floor(x)` or `round(x)`"))
    })
}

pub fn as_vector(value: &Dynamic) -> Option<Vec2> {
    value.read_lock::<Vec2>().map(|vector| *vector)
}

pub fn finite(vector: Vec2) -> Outcome<Vec2> {
    if vector.x.abs() <= MAX_COORDINATE && vector.y.abs() <= MAX_COORDINATE {
        Ok(vector)
    } else {
        Err(runtime_error(format!("{vector} is not a usable value: was something divided by zero?")))
    }
}

pub fn distance(value: &Dynamic) -> Outcome<f32> {
    let distance = number(value)?;
    if distance == f32::INFINITY {
        Ok(MAX_DISTANCE)
    } else if (0.0..=MAX_DISTANCE).contains(&distance) {
        Ok(distance)
    } else {
        Err(runtime_error(format!("{distance} is not a distance: use 0 to {MAX_DISTANCE}")))
    }
}

/// A value for a parameter of a built-in behaviour.
pub fn parameter(value: &Dynamic) -> Outcome<Value> {
    if let Some(vector) = as_vector(value) {
        Ok(vector.to_value())
    } else if value.is_string() {
        Ok(Value::Text(value.to_string()))
    } else if let Ok(switch) = value.as_bool() {
        Ok(Value::Switch(switch))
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

/// What copying a value takes. One that nests too deeply is an error.
pub fn weigh(value: &Dynamic) -> Outcome<Weight> {
    weigh_within(value, MAX_NESTING)
}

pub fn weigh_list(items: &[Dynamic]) -> Outcome<Weight> {
    weigh_parts(items.iter(), MAX_NESTING)
}

fn weigh_within(value: &Dynamic, levels: usize) -> Outcome<Weight> {
    let plain = |items| Ok(Weight { items, largest_part: 0 });
    if value.is_variant() {
        plain(BOXED_WEIGHT)
    } else if let Ok(items) = value.as_array_ref() {
        weigh_parts(items.iter(), levels)
    } else if let Ok(fields) = value.as_map_ref() {
        let weight = weigh_parts(fields.values(), levels)?;
        Ok(Weight { items: weight.items + BOXED_WEIGHT * fields.len() as u64, ..weight })
    } else if let Ok(text) = value.as_immutable_string_ref() {
        plain(1 + text.len() as u64 / BYTES_AN_ITEM)
    } else if let Ok(bytes) = value.as_blob_ref() {
        plain(1 + bytes.len() as u64 / BYTES_AN_ITEM)
    } else if let Some(closure) = value.read_lock::<FnPtr>() {
        weigh_parts(closure.iter_curry(), levels)
    } else {
        plain(1)
    }
}

fn weigh_parts<'a>(parts: impl Iterator<Item = &'a Dynamic>, levels: usize) -> Outcome<Weight> {
    if levels == 0 {
        return Err(runtime_error(format!("lists, records and closures may nest only {MAX_NESTING} deep")));
    }
    let mut weight = Weight { items: BOXED_WEIGHT, largest_part: 0 };
    for part in parts {
        let items = if part.is_int() || part.is_float() { 1 } else { weigh_within(part, levels - 1)?.items };
        weight.items += items;
        weight.largest_part = weight.largest_part.max(items);
    }
    Ok(weight)
}

pub fn to_remembered(value: &Dynamic) -> Outcome<Remembered> {
    if let Some(vector) = as_vector(value) {
        Ok(Remembered::Vector(finite(vector)?))
    } else if let Ok(whole) = value.as_int() {
        Ok(Remembered::Whole(whole))
    } else if let Ok(decimal) = value.as_float() {
        let not_a_number = || runtime_error("that is not a number: was 0 divided by 0?");
        if decimal.is_nan() { Err(not_a_number()) } else { Ok(Remembered::Decimal(decimal)) }
    } else if let Ok(switch) = value.as_bool() {
        Ok(Remembered::Switch(switch))
    } else if let Ok(letter) = value.as_char() {
        Ok(Remembered::Letter(letter))
    } else if value.is_string() {
        Ok(Remembered::Text(value.to_string()))
    } else if value.is_unit() {
        Ok(Remembered::Nothing)
    } else if let Ok(items) = value.as_array_ref() {
        Ok(Remembered::List(items.iter().map(to_remembered).collect::<Outcome<_>>()?))
    } else if let Ok(fields) = value.as_map_ref() {
        let fields = fields.iter().map(|(name, field)| Ok((name.to_string(), to_remembered(field)?)));
        Ok(Remembered::Record(fields.collect::<Outcome<_>>()?))
    } else {
        let advice = "remember a number, a vector, a text or a list; of a neighbour, its `id` or `position`";
        Err(runtime_error(format!("{} cannot be remembered: {advice}", sort_of(value))))
    }
}

pub fn from_remembered(value: &Remembered) -> Dynamic {
    match value {
        Remembered::Nothing => Dynamic::UNIT,
        Remembered::Switch(switch) => Dynamic::from(*switch),
        Remembered::Whole(whole) => Dynamic::from(*whole),
        Remembered::Decimal(decimal) => Dynamic::from(*decimal),
        Remembered::Vector(vector) => Dynamic::from(*vector),
        Remembered::Letter(letter) => Dynamic::from(*letter),
        Remembered::Text(text) => text.into(),
        Remembered::List(items) => Dynamic::from_array(items.iter().map(from_remembered).collect()),
        Remembered::Record(fields) => Dynamic::from_map(
            fields.iter().map(|(name, field)| (name.into(), from_remembered(field))).collect(),
        ),
    }
}

/// For a message about a text that a script passed in.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shorten(text))
}
