//! Lessons, the judging of claims, and marking. It knows nothing of files or of the window.

pub mod judge;
pub mod lesson;
pub mod marking;

#[cfg(test)]
mod tests;
