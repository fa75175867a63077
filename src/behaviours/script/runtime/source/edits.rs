//! Changes to a text, gathered and then made all at once.

use std::ops::Range;

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text.into());
    }

    pub fn replace(&mut self, bytes: Range<usize>, text: String) {
        self.0.push((bytes, text));
    }

    /// Edits at one place stay in the order in which they were made.
    pub fn apply_to(mut self, source: &str) -> String {
        self.0.sort_by_key(|(bytes, _)| bytes.start);
        let mut text = String::new();
        let mut copied = 0;
        for (bytes, replacement) in self.0 {
            text.push_str(&source[copied..bytes.start.max(copied)]);
            text.push_str(&replacement);
            copied = bytes.end.max(copied);
        }
        text.push_str(&source[copied..]);
        text
    }
}
