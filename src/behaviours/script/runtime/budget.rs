//! Counts the work of the present call. Rhai's own count would start again in every callback.

use std::cell::Cell;

use crate::behaviours::script::stopwatch;

pub const MAX_OPERATIONS: u64 = 100_000;
/// Reading a clock takes longer than most operations.
const OPERATIONS_A_LOOK: u64 = 64;

thread_local! {
    static SPENT: Cell<u64> = const { Cell::new(0) };
}

pub fn reset() {
    SPENT.set(0);
    stopwatch::begin_call();
}

pub fn spend(operations: u64) {
    SPENT.set(SPENT.get() + operations);
    if SPENT.get() % OPERATIONS_A_LOOK < operations {
        stopwatch::look();
    }
}

pub fn is_exceeded() -> bool {
    SPENT.get() > MAX_OPERATIONS || stopwatch::is_call_too_long()
}
