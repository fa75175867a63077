//! The calls that are written into a script, and the watch that is kept on its variables.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, EvalContext, Map};

use crate::behaviours::script::runtime::budget::{self, Weight};
use crate::behaviours::script::runtime::call::Call;
use crate::behaviours::script::runtime::source::helper;
use crate::behaviours::script::runtime::values::{Outcome, as_whole, runtime_error, weigh, whole_number};

/// In items: for a call that may have gone through a whole list or text.
const BULK_COST: u64 = 1000;
/// The operations that Rhai counts for a written call: as a statement or an expression, and as a call.
const CALL_OPERATIONS: u64 = 2;

/// What a running script can reach beyond its own variables.
#[derive(Clone)]
pub struct Context {
    pub constants: Arc<Map>,
    /// None in a field's script, and outside the functions.
    pub call: Option<Arc<Call>>,
}

pub fn built_in_constants() -> Map {
    let constants =
        [("PI", PI), ("TAU", TAU), ("TWO_PI", TAU), ("HALF_PI", FRAC_PI_2), ("INFINITY", f32::INFINITY)];
    constants.into_iter().map(|(name, value)| (name.into(), Dynamic::from(value))).collect()
}

pub fn register(engine: &mut Engine) {
    #[allow(deprecated, reason = "Rhai marks it so only to say that it may change")]
    engine.on_var(read_variable);
    engine
        .register_fn(helper::WHOLE, |value: Dynamic| free(0, made_whole(value)))
        .register_fn(helper::INDEX, |value: Dynamic, variable: &str| {
            budget::will_index(variable);
            free(1, made_whole(value))
        })
        .register_fn(helper::CASE, |value: Dynamic| free(0, whole_where_possible(value)))
        .register_fn(helper::TYPE, |name: &str| {
            free(0, if matches!(name, "i64" | "f32") { "number" } else { name }.to_owned())
        })
        .register_fn(helper::WEIGH, |value: Dynamic| -> Outcome<Dynamic> {
            budget::handle(weigh(&value)?.items);
            Ok(free(0, value))
        })
        .register_fn(helper::BULK, |value: &mut Dynamic| {
            budget::handle(BULK_COST);
            free(0, value.take())
        })
        .register_fn(helper::TOUCH, |_: &mut Dynamic| free(1, ()))
        .register_fn(helper::LOOP, |line: i64| budget::begin_loop(free(1, line) as usize))
        .register_fn(helper::ROUND, |line: i64| budget::go_round(free(1, line) as usize))
        .register_fn(helper::REFUSE, |message: &str| -> Outcome<()> { Err(runtime_error(message)) });
}

/// Excuses what a written call has cost, with that many arguments of its own.
fn free<T>(own_arguments: u64, result: T) -> T {
    budget::excuse(CALL_OPERATIONS + own_arguments);
    result
}

/// Anything but a decimal is left for Rhai to judge.
fn made_whole(value: Dynamic) -> Outcome<Dynamic> {
    if value.is_float() { whole_number(&value).map(Dynamic::from) } else { Ok(value) }
}

fn whole_where_possible(value: Dynamic) -> Dynamic {
    match value.try_cast_result::<Array>() {
        Ok(items) => items.into_iter().map(whole_where_possible).collect(),
        Err(value) => value.as_float().ok().and_then(as_whole).map_or(value, Dynamic::from),
    }
}

/// Gives a constant's value, or else leaves the variable to Rhai. Either way its size is paid for.
/// `offset` is 0 for a name that is not the function's own.
fn read_variable(name: &str, offset: usize, mut context: EvalContext) -> Outcome<Option<Dynamic>> {
    if offset > 0 {
        if let Some(value) = context.scope().get(name) {
            charge(name, value)?;
        }
        return Ok(None);
    }
    if name == helper::THIS {
        if let Some(this) = context.this_ptr() {
            charge(name, this)?;
        }
        return Ok(Some(Dynamic::UNIT));
    }
    if name == helper::SHARE {
        share_constants(&mut context)?;
        return Ok(Some(Dynamic::UNIT));
    }
    let Some(running) = context.tag().read_lock::<Context>() else { return Ok(None) };
    let Some(constant) = running.constants.get(name) else { return Ok(None) };
    // It is copied even to be indexed.
    budget::handle(weigh(constant)?.items);
    Ok(Some(constant.clone()))
}

fn share_constants(context: &mut EvalContext) -> Outcome<()> {
    let mut constants = built_in_constants();
    for (name, _, value) in context.scope().iter() {
        budget::handle(weigh(&value)?.items);
        constants.insert(name.into(), value);
    }
    *context.tag_mut() = Dynamic::from(Context { constants: Arc::new(constants), call: None });
    Ok(())
}

fn charge(name: &str, value: &Dynamic) -> Outcome<()> {
    let is_small = value.is_float() || value.is_int() || value.is_variant();
    budget::read_variable(name, if is_small { Weight::default() } else { weigh(value)? });
    Ok(())
}
