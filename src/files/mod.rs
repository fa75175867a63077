//! Everything that touches the disk: scenes, lessons, recordings, settings, tables and figures.

pub mod atomic;
pub mod bundled;
pub mod document;
pub mod explanation;
pub mod figure;
mod lesson;
mod prescan;
pub mod recording;
pub mod reference;
pub mod scene_reader;
pub mod scene_writer;
pub mod settings;
mod svg;
mod table;
pub mod tables;
mod text;

#[cfg(test)]
mod tests;

use std::fmt;

use crate::picture::text::printable;

/// The version of every format that this release writes, and the newest that it reads.
pub const FORMAT: u64 = 1;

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

fn check_format(format: f64) -> Result<(), String> {
    match format {
        _ if format == FORMAT as f64 => Ok(()),
        _ if format > FORMAT as f64 => Err(format!(
            "`format` {format} is newer than this Steerlab, which reads format {FORMAT}: update Steerlab"
        )),
        _ => Err(format!("`format` must be {FORMAT}")),
    }
}
