//! Dead keys, which type nothing themselves, and put an accent on the next letter.

use icu_normalizer::properties::CanonicalCompositionBorrowed;

/// Only X11 needs it. Windows puts the two together itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accent {
    /// Unicode's combining form.
    pub mark: char,
    /// What it types when it has no letter to go on.
    pub alone: char,
}

impl Accent {
    pub fn followed_by(self, letter: char) -> String {
        match CanonicalCompositionBorrowed::new().compose(letter, self.mark) {
            Some(accented) => accented.into(),
            None if letter == ' ' => self.alone.into(),
            None => String::from_iter([self.alone, letter]),
        }
    }
}
