//! The version that every file carries.

use crate::error::{Error, ErrorKind};

/// The version of every format that this release writes, and the newest that it reads.
pub const FORMAT: u64 = 1;

pub fn check_format(format: f64) -> Result<(), Error> {
    if format == FORMAT as f64 {
        return Ok(());
    }
    let message = if format > FORMAT as f64 {
        format!("`format` {format} is newer than this Steerlab, which reads format {FORMAT}: update Steerlab")
    } else {
        format!("`format` must be {FORMAT}")
    };
    Err(Error::new(ErrorKind::UnknownFormat, message))
}
