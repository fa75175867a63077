//! Lists. Rhai's own sorting swallows any error in a comparison, and takes no decimal from one.

use std::cmp::Ordering;

use glam::Vec2;
use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, FuncRegistration, NativeCallContext};

use crate::behaviours::script::runtime::budget;
use crate::behaviours::script::runtime::values::{
    Outcome, as_number, as_vector, number, runtime_error, sort_of, weigh_list,
};

pub fn register(engine: &mut Engine) {
    register_cheap_methods(engine);
    register_sorting(engine);
    engine
        .register_fn("sum", |list: &mut Array| sum(list))
        .register_fn("mean", |list: &mut Array| mean(sum(list)?, list.len()))
        .register_fn("min", |list: &mut Array| extreme(list, Ordering::Less))
        .register_fn("max", |list: &mut Array| extreme(list, Ordering::Greater))
        .register_fn("min", |a: Dynamic, b: Dynamic, c: Dynamic| extreme(&[a, b, c], Ordering::Less))
        .register_fn("max", |a: Dynamic, b: Dynamic, c: Dynamic| extreme(&[a, b, c], Ordering::Greater));
    changer("remove").register_into_engine(engine, remove);
    changer("dedup").register_into_engine(engine, drop_repeats);
}

/// Rhai refuses to call such a function on a constant.
fn changer(name: &str) -> FuncRegistration {
    FuncRegistration::new(name).with_purity(false)
}

/// These copy no list, and so cost less than reading its variable was taken to.
fn register_cheap_methods(engine: &mut Engine) {
    for name in ["len", "length"] {
        engine.register_fn(name, length).register_get(name, length);
    }
    changer("push").register_into_engine(engine, |list: &mut Array, item: Dynamic| -> Outcome<()> {
        length(list)?;
        list.push(item);
        Ok(())
    });
    changer("pop").register_into_engine(engine, |list: &mut Array| -> Outcome<Dynamic> {
        length(list)?;
        Ok(list.pop().unwrap_or_default())
    });
}

fn length(list: &mut Array) -> Outcome<i64> {
    budget::was_not_copied(weigh_list(list)?);
    Ok(list.len() as i64)
}

fn register_sorting(engine: &mut Engine) {
    for name in ["sort", "sort_by"] {
        changer(name).register_into_engine(
            engine,
            |context: NativeCallContext, list: &mut Array, by: FnPtr| {
                sorted_by(&context, list, &by).map(|sorted| *list = sorted)
            },
        );
    }
    for name in ["order", "order_by"] {
        engine.register_fn(name, |context: NativeCallContext, list: &mut Array, by: FnPtr| {
            sorted_by(&context, list, &by)
        });
    }
    for (sort, order, first) in
        [("sort", "order", Ordering::Less), ("sort_desc", "order_desc", Ordering::Greater)]
    {
        let in_order = move |list: &mut Array| sorted(list, |a, b| Ok(compare(&list[a], &list[b])? == first));
        changer(sort).register_into_engine(engine, move |list: &mut Array| {
            in_order(list).map(|sorted| *list = sorted)
        });
        engine.register_fn(order, in_order);
    }
}

/// By a comparison of two items, or else by a key of one.
fn sorted_by(context: &NativeCallContext, list: &Array, by: &FnPtr) -> Outcome<Array> {
    let by_comparison = sorted(list, |a, b| {
        let verdict = by.call_raw(context, None, [list[a].clone(), list[b].clone()])?;
        verdict.as_bool().or_else(|_| Ok(number(&verdict)? < 0.0))
    });
    let takes_no_pair = |error: &EvalAltResult| matches!(error, EvalAltResult::ErrorFunctionNotFound(call, _) if call.starts_with(by.fn_name()));
    match by_comparison {
        Err(error) if takes_no_pair(&error) => {
            let keys = list.iter().map(|item| by.call_raw(context, None, [item.clone()]));
            let keys = keys.collect::<Outcome<Array>>()?;
            sorted(list, |a, b| Ok(compare(&keys[a], &keys[b])? == Ordering::Less))
        }
        outcome => outcome,
    }
}

/// A merge sort, since the standard one can stop for no error, and panics if the comparison contradicts
/// itself. Items that tie keep their order.
fn sorted(list: &[Dynamic], mut comes_before: impl FnMut(usize, usize) -> Outcome<bool>) -> Outcome<Array> {
    let mut order: Vec<usize> = (0..list.len()).collect();
    let mut run_length = 1;
    while run_length < list.len() {
        budget::handle(list.len() as u64);
        let mut merged = Vec::with_capacity(list.len());
        for pair in order.chunks(2 * run_length) {
            let (mut left, mut right) = pair.split_at(run_length.min(pair.len()));
            while !left.is_empty() && !right.is_empty() {
                let next = if comes_before(right[0], left[0])? { &mut right } else { &mut left };
                merged.push(next[0]);
                *next = &next[1..];
            }
            merged.extend(left.iter().chain(right));
        }
        order = merged;
        run_length *= 2;
    }
    Ok(order.into_iter().map(|place| list[place].clone()).collect())
}

fn compare(a: &Dynamic, b: &Dynamic) -> Outcome<Ordering> {
    let is_text = |value: &Dynamic| value.is_string() || value.is_char();
    if let Ok(a) = a.as_int()
        && let Ok(b) = b.as_int()
    {
        Ok(a.cmp(&b))
    } else if let Some(a) = as_number(a)
        && let Some(b) = as_number(b)
    {
        Ok(a.partial_cmp(&b).unwrap_or(Ordering::Equal))
    } else if let Ok(a) = a.as_bool()
        && let Ok(b) = b.as_bool()
    {
        Ok(a.cmp(&b))
    } else if is_text(a) && is_text(b) {
        Ok(a.to_string().cmp(&b.to_string()))
    } else {
        let advice = "give a number for each, as in `list.sort(|other| other.distance)`";
        Err(runtime_error(format!("{} and {} have no order: {advice}", sort_of(a), sort_of(b))))
    }
}

fn extreme(list: &[Dynamic], wanted: Ordering) -> Outcome<Dynamic> {
    let Some(mut best) = list.first() else { return Err(empty_list()) };
    for item in list {
        if compare(item, best)? == wanted {
            best = item;
        }
    }
    Ok(best.clone())
}

/// An empty list gives nothing, as it does for `pop`.
fn remove(list: &mut Array, index: i64) -> Outcome<Dynamic> {
    let from_start = if index < 0 { index + list.len() as i64 } else { index };
    match usize::try_from(from_start) {
        Ok(place) if place < list.len() => Ok(list.remove(place)),
        _ if list.is_empty() => Ok(Dynamic::UNIT),
        _ => Err(runtime_error(format!(
            "there is no item {index} in a list of {}: `remove` takes a place, such as `list.index_of(item)`",
            list.len()
        ))),
    }
}

fn drop_repeats(context: NativeCallContext, list: &mut Array, are_alike: FnPtr) -> Outcome<()> {
    let mut kept = Array::new();
    for item in list.iter() {
        let verdict = match kept.last() {
            Some(last) => are_alike.call_raw(&context, None, [last.clone(), item.clone()])?,
            None => Dynamic::FALSE,
        };
        if !verdict.as_bool().map_err(|_| runtime_error("`dedup` needs a test that gives true or false"))? {
            kept.push(item.clone());
        }
    }
    *list = kept;
    Ok(())
}

fn sum(list: &[Dynamic]) -> Outcome<Dynamic> {
    if let Some(vectors) = list.iter().map(as_vector).collect::<Option<Vec<Vec2>>>()
        && !list.is_empty()
    {
        return Ok(Dynamic::from(vectors.into_iter().sum::<Vec2>()));
    }
    match list.iter().map(as_number).collect::<Option<Vec<f32>>>() {
        Some(numbers) => Ok(Dynamic::from(numbers.into_iter().fold(0.0, |sum, number| sum + number))),
        None => Err(runtime_error(
            "only numbers, or only vectors, can be added up: of neighbours, say what, as in `list.sum(\"offset\")`",
        )),
    }
}

pub fn mean(sum: Dynamic, count: usize) -> Outcome<Dynamic> {
    if count == 0 {
        return Err(empty_list());
    }
    match as_vector(&sum) {
        Some(vector) => Ok(Dynamic::from(vector / count as f32)),
        None => Ok(Dynamic::from(number(&sum)? / count as f32)),
    }
}

fn empty_list() -> Box<EvalAltResult> {
    runtime_error("the list is empty: test for `list.len == 0` first")
}
