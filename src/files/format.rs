//! The version that every file carries.

use crate::error::{Error, ErrorKind};

/// The version of scenes, lessons and settings that this release writes, and the newest that it reads.
pub const FORMAT: u64 = 1;
/// The same for recordings.
pub const RECORDING_FORMAT: u64 = 2;

pub fn check_format(format: f64) -> Result<(), Error> {
    check_up_to(FORMAT, format)
}

pub fn check_recording_format(format: f64) -> Result<(), Error> {
    check_up_to(RECORDING_FORMAT, format)
}

fn check_up_to(newest: u64, format: f64) -> Result<(), Error> {
    if (1..=newest).any(|known| known as f64 == format) {
        return Ok(());
    }
    let message = if format > newest as f64 {
        format!("`format` {format} is newer than this Steerlab, which reads format {newest}: update Steerlab")
    } else {
        format!("`format` must be {newest}")
    };
    Err(Error::new(ErrorKind::UnknownFormat, message))
}
