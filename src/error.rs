//! The one error type.

use std::fmt;

use crate::text::printable;

/// Why something could not be loaded, set, run or saved, in words meant for the user.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(String);

impl Error {
    /// Names the file, and the line if there is one.
    pub(crate) fn at(file: impl fmt::Display, line: Option<usize>, message: impl fmt::Display) -> Self {
        match line {
            Some(line) => format!("{file}:{line}: {message}").into(),
            None => format!("{file}: {message}").into(),
        }
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self(printable(&message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}
