//! Counts the work of the present call. Rhai's own count would start again in every callback.

use std::cell::Cell;

pub const MAX_OPERATIONS: u64 = 100_000;

thread_local! {
    static SPENT: Cell<u64> = const { Cell::new(0) };
}

pub fn reset() {
    SPENT.set(0);
}

pub fn spend(operations: u64) {
    SPENT.set(SPENT.get() + operations);
}

pub fn is_exceeded() -> bool {
    SPENT.get() > MAX_OPERATIONS
}
