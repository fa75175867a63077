//! Counts the work of the present call, in two ways and never by a clock.
//!
//! *Operations* are Rhai's, whose own count would start again in every closure. But one operation can copy
//! a list of 2,000, so the *items* that are copied or looked through are counted too.

use std::cell::{Cell, RefCell};

pub const MAX_OPERATIONS: u64 = 100_000;
/// Without a bound, a loop with nothing but written calls in it would be free.
const MAX_EXCUSED: u64 = 2 * MAX_OPERATIONS;
/// Copying this many takes a few times as long as the operations may.
pub const MAX_ITEMS_HANDLED: u64 = 2_000_000;
/// Looking through this many items of a list takes about as long as copying one.
const LOOKS_A_COPY: u64 = 8;
/// An operation takes about as long as copying this many items.
const ITEMS_AN_OPERATION: u64 = 8;

/// Which count has run out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overspent {
    Operations,
    Items,
}

/// How much there is in a value.
#[derive(Clone, Copy, Default)]
pub struct Weight {
    pub items: u64,
    /// Of the largest value directly inside it, which an index may copy.
    pub largest_part: u64,
}

impl Weight {
    /// The price of using the value without copying it.
    fn of_a_look(self) -> u64 {
        self.items.min(self.items / LOOKS_A_COPY + self.largest_part)
    }
}

struct Loop {
    line: usize,
    /// Since it last began.
    rounds: u64,
}

thread_local! {
    static OPERATIONS: Cell<u64> = const { Cell::new(0) };
    static EXCUSED: Cell<u64> = const { Cell::new(0) };
    static ITEMS: Cell<u64> = const { Cell::new(0) };
    /// What the last variable that was read cost, beyond the price of a look.
    static REFUND: Cell<u64> = const { Cell::new(0) };
    /// The variable that is about to be indexed.
    static INDEXED: RefCell<String> = const { RefCell::new(String::new()) };
    static LOOPS: RefCell<Vec<Loop>> = const { RefCell::new(Vec::new()) };
    static EARLIER_WORK: Cell<u64> = const { Cell::new(0) };
}

pub fn reset() {
    EARLIER_WORK.set(work_so_far());
    OPERATIONS.set(0);
    EXCUSED.set(0);
    ITEMS.set(0);
    REFUND.set(0);
    INDEXED.with_borrow_mut(String::clear);
    LOOPS.with_borrow_mut(Vec::clear);
}

/// Of all the calls on this thread, in operations.
pub fn work_so_far() -> u64 {
    EARLIER_WORK.get() + OPERATIONS.get() + ITEMS.get() / ITEMS_AN_OPERATION
}

pub fn spend(operations: u64) {
    OPERATIONS.set(OPERATIONS.get() + operations);
}

/// For a call that was written into the script, and is not the student's to pay for.
pub fn excuse(operations: u64) {
    EXCUSED.set((EXCUSED.get() + operations).min(MAX_EXCUSED));
}

pub fn handle(items: u64) {
    ITEMS.set(ITEMS.get() + items);
}

pub fn look_through(items: usize) {
    handle(items as u64 / LOOKS_A_COPY);
}

/// Reading a variable is taken for copying it, unless an index or a method says otherwise.
pub fn read_variable(name: &str, weight: Weight) {
    handle(weight.items);
    REFUND.set(weight.items - weight.of_a_look());
    if INDEXED.with_borrow(|indexed| indexed == name) {
        INDEXED.with_borrow_mut(String::clear);
        was_only_a_look();
    }
}

/// Rhai works out an index before it reads the variable.
pub fn will_index(variable: &str) {
    INDEXED.with_borrow_mut(|indexed| variable.clone_into(indexed));
}

/// For a function that was handed the list itself, and no copy. Its weight bounds the refund, since the
/// last variable that was read may have been another.
pub fn was_not_copied(weight: Weight) {
    REFUND.set(REFUND.get().min(weight.items));
    was_only_a_look();
}

fn was_only_a_look() {
    ITEMS.set(ITEMS.get() - REFUND.take());
}

pub fn begin_loop(line: usize) {
    with_loop(line, |known| known.rounds = 0);
}

pub fn go_round(line: usize) {
    with_loop(line, |known| known.rounds += 1);
}

fn with_loop(line: usize, change: impl FnOnce(&mut Loop)) {
    LOOPS.with_borrow_mut(|loops| {
        // The loop at work is most often the newest.
        let index = loops.iter().rposition(|known| known.line == line).unwrap_or(loops.len());
        if index == loops.len() {
            loops.push(Loop { line, rounds: 0 });
        }
        change(&mut loops[index]);
    });
}

/// The line of the loop that has gone round most often. Rhai does not say where it stopped a script.
pub fn busiest_loop() -> Option<usize> {
    LOOPS.with_borrow(|loops| loops.iter().max_by_key(|known| known.rounds).map(|known| known.line))
}

pub fn overspent() -> Option<Overspent> {
    if OPERATIONS.get() > MAX_OPERATIONS + EXCUSED.get() {
        Some(Overspent::Operations)
    } else if ITEMS.get() > MAX_ITEMS_HANDLED {
        Some(Overspent::Items)
    } else {
        None
    }
}
