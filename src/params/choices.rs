//! Parameters that take one of a few words.

use super::spelling;
use crate::error::Error;

/// Declares an enum that files and menus know by the given words.
macro_rules! choice {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$variant_doc])* $variant,)+ }

        impl $crate::params::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const WORDS: &[&str] = &[$($word),+];

            fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }
    };
}
pub(crate) use choice;

/// One of a few named alternatives; see [`choice!`].
pub trait Choice: Copy + 'static {
    const ALL: &[Self];
    const WORDS: &[&str];

    fn word(self) -> &'static str;

    fn from_word(word: &str) -> Result<Self, Error> {
        let index = spelling::choose("choice", word, Self::WORDS)?;
        Ok(Self::ALL[index])
    }
}
