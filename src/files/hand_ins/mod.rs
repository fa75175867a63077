//! What a class has handed in: finding it in folders and zips, reading it, and marking it on a budget.
//! It writes nothing, and knows nothing of tables or the window.

mod archive;
pub mod class;
pub mod finding;
pub mod hand_in;
mod lenient;
pub mod litter;
