//! A long calculation that can be done a spell at a time, so that nothing else has to wait for all of it.
//!
//! It is written as an `async` function, only so that the compiler keeps its place across a pause.
//! There is no runtime, and it waits for nothing.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Mutex, OnceLock};
use std::task::{Context, Poll, Waker};

/// About a millisecond's work, if an item is a cell of a field.
const ITEMS_A_SPELL: usize = 2048;

type Calculation<T> = Pin<Box<dyn Future<Output = T> + Send>>;

pub struct Pausable<T> {
    /// Nothing, once it is finished.
    calculation: Mutex<Option<Calculation<T>>>,
    result: OnceLock<T>,
}

impl<T> Pausable<T> {
    /// Nothing is worked out yet.
    pub fn new(calculation: impl Future<Output = T> + Send + 'static) -> Self {
        Self { calculation: Mutex::new(Some(Box::pin(calculation))), result: OnceLock::new() }
    }

    pub fn finished(result: T) -> Self {
        Self { calculation: Mutex::new(None), result: OnceLock::from(result) }
    }

    pub fn is_finished(&self) -> bool {
        self.result.get().is_some()
    }

    /// Works up to the next pause.
    pub fn work_a_spell(&self) {
        let mut unfinished = self.calculation.lock().expect("the calculation does not panic");
        let Some(calculation) = &mut *unfinished else { return };
        if let Poll::Ready(result) = calculation.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            self.result.get_or_init(|| result);
            *unfinished = None;
        }
    }

    /// The result. Whatever work is left is done now.
    #[inline]
    pub fn get(&self) -> &T {
        loop {
            match self.result.get() {
                Some(result) => return result,
                None => self.work_a_spell(),
            }
        }
    }
}

/// For a loop to await with the number of each item.
pub async fn pause_now_and_then(item: usize) {
    let mut is_due = (item + 1).is_multiple_of(ITEMS_A_SPELL);
    poll_fn(|_| {
        let answer = if is_due { Poll::Pending } else { Poll::Ready(()) };
        is_due = false;
        answer
    })
    .await;
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn sum_below(end: usize) -> usize {
        let mut sum = 0;
        for number in 0..end {
            pause_now_and_then(number).await;
            sum += number;
        }
        sum
    }

    #[test]
    fn it_carries_on_from_where_it_paused() {
        let sum = Pausable::new(sum_below(5000));
        sum.work_a_spell();
        sum.work_a_spell();
        assert!(!sum.is_finished());
        sum.work_a_spell();
        assert!(sum.is_finished());
        assert_eq!(*sum.get(), 4999 * 5000 / 2);
    }

    #[test]
    fn asking_for_the_result_finishes_it() {
        assert_eq!(*Pausable::new(sum_below(5000)).get(), 4999 * 5000 / 2);
    }
}
