//! Lessons, the judging of claims, marking, and sweeps. It knows nothing of files or of the window.

pub mod formula;
mod formula_signs;
pub mod graph;
pub mod illustration;
pub mod judge;
pub mod lesson;
pub mod marking;
pub mod markup;
pub mod measuring;
pub mod sweep;

#[cfg(test)]
mod tests;
