//! The version that every file carries.

use crate::error::Error;

/// The version of every format that this release writes, and the newest that it reads.
pub const FORMAT: u64 = 1;

pub fn check_format(format: f64) -> Result<(), Error> {
    match format {
        _ if format == FORMAT as f64 => Ok(()),
        _ if format > FORMAT as f64 => Err(Error::from(format!(
            "`format` {format} is newer than this Steerlab, which reads format {FORMAT}: update Steerlab"
        ))),
        _ => Err(Error::from(format!("`format` must be {FORMAT}"))),
    }
}
