//! All that a script can call. `vocabulary.rs`, two folders up, lists it in words.

pub mod bindings;
mod chance;
mod comparisons;
pub mod guards;
mod lists;
pub mod maths;
pub mod neighbours;
mod numbers;
mod showing;
mod vectors;

use rhai::Engine;

pub fn register(engine: &mut Engine) {
    guards::register(engine);
    numbers::register(engine);
    maths::register(engine);
    vectors::register(engine);
    comparisons::register(engine);
    lists::register(engine);
    bindings::register(engine);
    neighbours::register(engine);
    chance::register(engine);
    showing::register(engine);
}
