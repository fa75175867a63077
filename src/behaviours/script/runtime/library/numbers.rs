//! One kind of number. Rhai has two, whole and decimal, so each is taught what only the other could do.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};

use rhai::{Dynamic, Engine};

use crate::behaviours::script::runtime::budget;
use crate::behaviours::script::runtime::values::{
    MAX_ITEMS, Outcome, as_whole, number, runtime_error, whole_number,
};

type Arithmetic = fn(i64, i64) -> Dynamic;

/// A result that no whole number can hold is a decimal.
const ARITHMETIC: [(&str, &str, Arithmetic); 6] = [
    ("+", "+=", |a, b| exact_or(a.checked_add(b), a as f32 + b as f32)),
    ("-", "-=", |a, b| exact_or(a.checked_sub(b), a as f32 - b as f32)),
    ("*", "*=", |a, b| exact_or(a.checked_mul(b), a as f32 * b as f32)),
    ("/", "/=", |a, b| Dynamic::from(a as f32 / b as f32)),
    ("%", "%=", |a, b| exact_or(a.checked_rem(b), a as f32 % b as f32)),
    ("**", "**=", whole_power),
];

/// Rhai has these only between two whole numbers.
const BIT_OPERATORS: [&str; 4] = ["&", "|", "<<", ">>"];

fn exact_or(exact: Option<i64>, decimal: f32) -> Dynamic {
    exact.map_or(Dynamic::from(decimal), Dynamic::from)
}

pub fn whole_power(base: i64, power: i64) -> Dynamic {
    let exact = u32::try_from(power).ok().and_then(|power| base.checked_pow(power));
    exact_or(exact, libm::powf(base as f32, power as f32))
}

pub fn register(engine: &mut Engine) {
    register_arithmetic(engine);
    register_bits(engine);
    register_rounding(engine);
    register_ranges(engine);
    // 2 is written the same however it came about.
    for name in ["print", "debug", "to_string", "to_debug"] {
        engine.register_fn(name, |decimal: f32| written(decimal));
    }
}

fn written(decimal: f32) -> String {
    match as_whole(decimal) {
        Some(whole) => whole.to_string(),
        None => format!("{decimal:?}"),
    }
}

fn register_arithmetic(engine: &mut Engine) {
    for (operator, assignment, arithmetic) in ARITHMETIC {
        engine.register_fn(operator, arithmetic);
        // Only this way of registering lets the variable become a decimal.
        engine.register_raw_fn(assignment, [TypeId::of::<i64>(); 2], move |_, arguments| {
            *arguments[0] = arithmetic(whole_number(arguments[0])?, whole_number(arguments[1])?);
            Ok(())
        });
    }
    property(engine, "is_even", |decimal: f32| decimal % 2.0 == 0.0);
    property(engine, "is_odd", |decimal: f32| decimal.abs() % 2.0 == 1.0);
}

/// Rhai lets such a function be written with brackets or without.
fn property<Number, Answer>(engine: &mut Engine, name: &str, read: fn(Number) -> Answer)
where
    Number: Copy + Send + Sync + 'static,
    Answer: Clone + Send + Sync + 'static,
{
    engine.register_fn(name, read).register_get(name, move |number: &mut Number| read(*number));
}

fn register_bits(engine: &mut Engine) {
    let whole = TypeId::of::<i64>();
    let decimal = TypeId::of::<f32>();
    for operator in BIT_OPERATORS {
        for types in [[whole, decimal], [decimal, whole], [decimal, decimal]] {
            engine.register_raw_fn(operator, types, move |context, values| {
                context.call_native_fn::<i64>(operator, (whole_number(values[0])?, whole_number(values[1])?))
            });
        }
    }
    engine.register_fn("xor", |a: Dynamic, b: Dynamic| -> Outcome<i64> {
        Ok(whole_number(&a)? ^ whole_number(&b)?)
    });
}

fn register_rounding(engine: &mut Engine) {
    for name in ["floor", "ceil", "ceiling", "round", "int"] {
        property(engine, name, |whole: i64| whole);
    }
    property(engine, "ceil", f32::ceil);
    property(engine, "fraction", |_: i64| 0_i64);
    property(engine, "is_finite", |_: i64| true);
    property(engine, "is_infinite", |_: i64| false);
    property(engine, "is_nan", |_: i64| false);
    engine.register_fn("round", |decimal: Dynamic, places: Dynamic| -> Outcome<f32> {
        let scale = libm::pow(10.0, whole_number(&places)? as f64);
        Ok(((f64::from(number(&decimal)?) * scale).round() / scale) as f32)
    });
}

/// A range with a decimal at either end. A loop goes from its first in steps of 1.
#[derive(Clone, Copy)]
struct DecimalRange {
    first: f32,
    end: f32,
    includes_end: bool,
    taken: u32,
}

impl DecimalRange {
    fn has(&self, number: f32) -> bool {
        number >= self.first && if self.includes_end { number <= self.end } else { number < self.end }
    }
}

impl Iterator for DecimalRange {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let next = self.first + self.taken as f32;
        self.taken += 1;
        self.has(next).then_some(next)
    }
}

/// Rhai's own where it can be, since only that picks out a part of a list.
fn range(first: f32, end: f32, includes_end: bool) -> Dynamic {
    match (as_whole(first), as_whole(end)) {
        (Some(first), Some(end)) if includes_end => Dynamic::from(first..=end),
        (Some(first), Some(end)) => Dynamic::from(first..end),
        _ => Dynamic::from(DecimalRange { first, end, includes_end, taken: 0 }),
    }
}

fn register_ranges(engine: &mut Engine) {
    for (name, includes_end) in [("..", false), ("range", false), ("..=", true)] {
        engine
            .register_fn(name, move |first: f32, end: f32| range(first, end, includes_end))
            .register_fn(name, move |first: i64, end: f32| range(first as f32, end, includes_end))
            .register_fn(name, move |first: f32, end: i64| range(first, end as f32, includes_end));
    }
    engine
        .register_type_with_name::<DecimalRange>("range")
        .register_iterator::<DecimalRange>()
        .register_fn("contains", |range: DecimalRange, x: Dynamic| number(&x).map(|x| range.has(x)))
        .register_fn("contains", |range: Range<i64>, x: f32| {
            (range.start as f32..range.end as f32).contains(&x)
        })
        .register_fn("contains", |range: RangeInclusive<i64>, x: f32| {
            (*range.start() as f32..=*range.end() as f32).contains(&x)
        })
        .register_fn("range", |end: Dynamic| number(&end).map(|end| range(0.0, end, false)))
        // Rhai has its own for three whole numbers, and for three decimals.
        .register_fn("range", |first: Dynamic, end: Dynamic, step: Dynamic| {
            stepped_range(number(&first)?, number(&end)?, number(&step)?)
        });
}

fn stepped_range(first: f32, end: f32, step: f32) -> Outcome<Dynamic> {
    let count = ((end - first) / step).ceil();
    if !count.is_finite() || count > MAX_ITEMS as f32 {
        return Err(runtime_error(format!("a range may have {MAX_ITEMS} steps: take a larger step")));
    }
    let numbers = (0..count as u32).map(|taken| Dynamic::from(first + taken as f32 * step));
    budget::handle(count as u64);
    Ok(Dynamic::from_array(numbers.collect()))
}
