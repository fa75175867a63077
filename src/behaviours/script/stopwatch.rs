//! Times scripts in a browser, where one call cannot pause and so holds up the whole tab.
//!
//! The budget of operations is not enough there, since one operation can sort a long array. A desktop
//! gives no clock, and nothing is timed.

use std::cell::Cell;

/// A call that spends its whole budget on ordinary operations takes a few thousandths of a second.
pub const MAX_SECONDS_A_CALL: f64 = 0.1;
/// A longer wait between two looks is the system's doing, such as a laptop's sleep.
const MAX_SECONDS_A_LOOK: f64 = 0.005;

thread_local! {
    static CLOCK: Cell<Option<fn() -> f64>> = const { Cell::new(None) };
    /// Nothing, until the present call's first look.
    static LAST_LOOK: Cell<Option<f64>> = const { Cell::new(None) };
    static THIS_CALL: Cell<f64> = const { Cell::new(0.0) };
    static ALL_CALLS: Cell<f64> = const { Cell::new(0.0) };
}

/// For this thread. The clock gives seconds.
#[cfg(any(test, target_arch = "wasm32"))]
pub fn give_clock(clock: fn() -> f64) {
    CLOCK.set(Some(clock));
}

pub fn begin_call() {
    LAST_LOOK.set(None);
    THIS_CALL.set(0.0);
}

pub fn look() {
    let Some(clock) = CLOCK.get() else { return };
    let now = clock();
    if let Some(last) = LAST_LOOK.replace(Some(now)) {
        let seconds = (now - last).min(MAX_SECONDS_A_LOOK);
        THIS_CALL.set(THIS_CALL.get() + seconds);
        ALL_CALLS.set(ALL_CALLS.get() + seconds);
    }
}

pub fn is_call_too_long() -> bool {
    THIS_CALL.get() > MAX_SECONDS_A_CALL
}

pub fn seconds_in_all_calls() -> f64 {
    ALL_CALLS.get()
}
