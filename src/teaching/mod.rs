//! Lessons, the judging of claims, and marking. It knows nothing of files or of the window.

pub mod formula;
mod formula_signs;
pub mod illustration;
pub mod judge;
pub mod lesson;
pub mod marking;
pub mod markup;

#[cfg(test)]
mod tests;
