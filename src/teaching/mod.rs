//! Lessons, and the judging of claims. It knows nothing of files or of the window.

pub mod judge;
pub mod lesson;
