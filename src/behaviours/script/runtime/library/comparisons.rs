//! To Rhai, a vector is simply not less than 5000, and nor is 5 less than infinity. Here the first
//! question is an error, and the second has its answer.

use std::any::TypeId;

use glam::Vec2;
use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map};

use super::bindings::{Me, World};
use super::neighbours::Neighbour;
use crate::behaviours::script::runtime::values::{Outcome, as_number, runtime_error, sort_of};

const ORDERINGS: [&str; 4] = ["<", "<=", ">", ">="];
const NUMBERS: [TypeId; 2] = [TypeId::of::<i64>(), TypeId::of::<f32>()];
const TEXTS: [TypeId; 2] = [TypeId::of::<ImmutableString>(), TypeId::of::<char>()];
const SWITCH: TypeId = TypeId::of::<bool>();
const VECTOR: TypeId = TypeId::of::<Vec2>();
const LIST: TypeId = TypeId::of::<Array>();
const UNORDERED: [TypeId; 8] = [
    VECTOR,
    LIST,
    TypeId::of::<()>(),
    TypeId::of::<Map>(),
    TypeId::of::<FnPtr>(),
    TypeId::of::<Neighbour>(),
    TypeId::of::<Me>(),
    TypeId::of::<World>(),
];

/// As on paper, and then by how far the left is above the right, as a share of the larger.
type Comparison = (&'static str, fn(f32, f32) -> bool, fn(f32) -> bool);

/// Rhai takes two decimals for equal if only their last bit differs, and any within 1.2e-7 of 0 for 0.
/// Saved scripts count on that.
const COMPARISONS: [Comparison; 6] = [
    ("==", |a, b| a == b, |excess| excess.abs() <= f32::EPSILON),
    ("!=", |a, b| a != b, |excess| excess.abs() > f32::EPSILON),
    (">", |a, b| a > b, |excess| excess > f32::EPSILON),
    (">=", |a, b| a >= b, |excess| excess > -f32::EPSILON),
    ("<", |a, b| a < b, |excess| excess < -f32::EPSILON),
    ("<=", |a, b| a <= b, |excess| excess < f32::EPSILON),
];

fn register_decimals(engine: &mut Engine) {
    for (operator, exactly, roughly) in COMPARISONS {
        let compare = move |a: f32, b: f32| {
            let larger = if a * b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
            if a.is_finite() && b.is_finite() { roughly((a - b) / larger) } else { exactly(a, b) }
        };
        engine
            .register_fn(operator, compare)
            .register_fn(operator, move |a: f32, b: i64| compare(a, b as f32))
            .register_fn(operator, move |a: i64, b: f32| compare(a as f32, b));
    }
}

pub fn register(engine: &mut Engine) {
    register_decimals(engine);
    let all = [&NUMBERS[..], &TEXTS, &[SWITCH], &UNORDERED].concat();
    for &left in &all {
        for &right in &all {
            let are_both = |kinds: &[TypeId]| kinds.contains(&left) && kinds.contains(&right);
            if !are_both(&NUMBERS) && !are_both(&TEXTS) && !are_both(&[SWITCH]) {
                refuse(engine, &ORDERINGS, [left, right]);
            }
        }
    }
    for number in NUMBERS {
        for other in [SWITCH, LIST] {
            refuse(engine, &["==", "!="], [number, other]);
            refuse(engine, &["==", "!="], [other, number]);
        }
        register_stand_ins(engine, [number, VECTOR]);
        register_stand_ins(engine, [VECTOR, number]);
    }
    for (operator, if_same) in [("==", true), ("!=", false)] {
        engine
            .register_fn(operator, move |a: Neighbour, b: Neighbour| (a.id == b.id) == if_same)
            .register_fn(operator, move |a: Neighbour, me: Me| (a.id == me.call.vehicle.id) == if_same)
            .register_fn(operator, move |me: Me, b: Neighbour| (b.id == me.call.vehicle.id) == if_same);
    }
}

fn refuse(engine: &mut Engine, operators: &[&'static str], types: [TypeId; 2]) {
    for &operator in operators {
        engine.register_raw_fn(operator, types, move |_, values| mismatch(operator, values[0], values[1]));
    }
}

/// 0 and −1 often stand in for a vector that is not known yet, as in `me.recall("home", 0) == 0`.
fn register_stand_ins(engine: &mut Engine, types: [TypeId; 2]) {
    for (operator, if_different) in [("==", false), ("!=", true)] {
        engine.register_raw_fn(operator, types, move |_, values| {
            let is_stand_in = values.iter().any(|value| as_number(value).is_some_and(|number| number <= 0.0));
            if is_stand_in { Ok(if_different) } else { mismatch(operator, values[0], values[1]) }
        });
    }
}

fn mismatch(operator: &str, left: &Dynamic, right: &Dynamic) -> Outcome<bool> {
    let either = |test: fn(&Dynamic) -> bool| test(left) || test(right);
    let advice = if either(Dynamic::is::<Vec2>) {
        "compare its `.length`, `.x` or `.y`"
    } else if either(Dynamic::is_array) {
        "compare its `.len`"
    } else if either(Dynamic::is_unit) {
        "nothing was found, so test for `!= ()` first"
    } else if either(Dynamic::is_bool) && ORDERINGS.contains(&operator) {
        "for `a < x < b`, write `a < x && x < b`"
    } else if either(Dynamic::is_bool) {
        "compare it with `true` or `false`"
    } else if either(Dynamic::is_string) {
        "a number takes no quotes"
    } else {
        "compare one of its numbers, such as `.distance`"
    };
    Err(runtime_error(format!(
        "`{operator}` cannot compare {} with {}: {advice}",
        sort_of(left),
        sort_of(right)
    )))
}
