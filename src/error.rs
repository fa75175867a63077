//! The one error type. Code tells errors apart by their kind, and only people read the message.

use std::fmt;

use crate::text::printable;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is missing, or cannot be read.
    Unreadable,
    /// A file cannot be written.
    Unwritable,
    /// A text is not well-formed TOML or JSON.
    Syntax,
    /// A file is in a format that this release does not know.
    UnknownFormat,
    /// A key, a choice or a name stands for nothing.
    UnknownName,
    /// A value is of the wrong sort, is out of range, or does not fit the rest.
    Invalid,
    /// There is more of something than the limits allow.
    OverLimit,
    /// A script cannot be found, does not compile, or failed as it ran; or a registered behaviour panicked.
    Script,
    /// The work was given up on request.
    Cancelled,
    /// The window cannot be opened, or has crashed.
    Window,
    /// Anything else, such as an error made from a `String`.
    Other,
}

/// Why something could not be loaded, set, run or saved, in words meant for the user.
#[derive(Clone, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// Where in the message the cause begins, after whatever it is about.
    cause_start: usize,
    /// The line of a script that is at fault, for its editor to mark.
    script_line: Option<usize>,
}

/// A `main` that returns an error prints this, so it has only what a reader needs.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({:?})", self.message, self.kind)
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: printable(&message.to_string()), cause_start: 0, script_line: None }
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Puts what the error is about before its message, as in `car.mass: …`. The kind stays.
    pub(crate) fn about(self, subject: impl fmt::Display) -> Self {
        let prefix = printable(&format!("{subject}: "));
        Self {
            cause_start: prefix.len() + self.cause_start,
            message: format!("{prefix}{}", self.message),
            ..self
        }
    }

    /// Adds a sentence to the message. The kind stays.
    pub(crate) fn followed_by(self, more: impl fmt::Display) -> Self {
        let stop = if self.message.ends_with('?') { "" } else { "." };
        Self { message: format!("{}{stop} {}", self.message, printable(&more.to_string())), ..self }
    }

    /// The message without what it is about, for a reader who has that in front of them.
    pub(crate) fn cause(&self) -> &str {
        &self.message[self.cause_start..]
    }

    pub(crate) fn at_script_line(self, script_line: Option<usize>) -> Self {
        Self { script_line, ..self }
    }

    pub(crate) fn script_line(&self) -> Option<usize> {
        self.script_line
    }

    /// Names the file and the line that the error is on.
    pub(crate) fn on_line(self, file: impl fmt::Display, line: usize) -> Self {
        self.about(format_args!("{file}:{line}"))
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::new(ErrorKind::Other, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}
