//! Finding who is near whom. It knows nothing of what a behaviour makes of that.

pub mod grid;
pub mod index;
mod kd_tree;
pub mod rule;
pub mod sum;
#[cfg(test)]
mod tests;
pub mod view;
