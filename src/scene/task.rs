//! A task: what a student is asked to do with a scene. What must come of it is in the scene's claims.

use crate::params::params;

params! {
    /// Makes the scene a task, which is done when all its claims hold.
    pub struct Task {
        /// What to do, with line breaks, lists and `**bold**`.
        text: String = String::new();
        /// The addresses of the values that a student may change. A script's address, such as `fox.pursuer`, stands for its text and its own sliders. If left out, anything may change.
        may_change: Vec<String> = Vec::new();
    }
}
