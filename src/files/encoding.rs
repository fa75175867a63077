//! Reads text as people really save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{foreign, garbling};
use crate::error::{Error, ErrorKind};

const MEGABYTE: u64 = 1 << 20;
const MAX_SCENE_BYTES: u64 = 16 * MEGABYTE;
const MAX_RECORDING_BYTES: u64 = 256 * MEGABYTE;
/// Enough of a file's beginning to tell what sort it is.
pub const OPENING_BYTES: u64 = 4096;

pub struct Decoded {
    pub text: String,
    /// Whether some of its letters are not those that were written.
    pub is_garbled: bool,
}

pub fn read(path: &Path) -> Result<String, Error> {
    let bytes = read_bytes(path).map_err(|error| error.about(path.display()))?;
    Ok(decode(&bytes))
}

/// Like [`read`], and also judges the outcome.
pub fn read_and_judge(path: &Path) -> Result<Decoded, Error> {
    let bytes = read_bytes(path).map_err(|error| error.about(path.display()))?;
    Ok(decode_and_judge(&bytes))
}

/// Like [`read_and_judge`], with the same limits, for a file that is in memory.
pub fn judge_bytes(bytes: &[u8]) -> Result<Decoded, Error> {
    Ok(decode_and_judge(&read_within_limits(bytes, bytes.len() as u64)?))
}

/// Like [`read`], for a pipe, whose length is not known beforehand.
pub fn read_stream(stream: impl Read) -> Result<String, Error> {
    Ok(decode(&read_within_limits(stream, 0)?))
}

fn decode_and_judge(bytes: &[u8]) -> Decoded {
    let (text, encoding, has_bad_bytes) = guess_encoding(bytes).decode(bytes);
    let is_garbled = has_bad_bytes || (encoding == WINDOWS_1252 && garbling::is_garbled(bytes, &text));
    Decoded { text: with_plain_line_ends(&text), is_garbled }
}

/// What cannot be read as text has no letters to garble.
pub fn is_garbled_file(path: &Path) -> bool {
    path.is_file() && read_and_judge(path).is_ok_and(|decoded| decoded.is_garbled)
}

/// For a file that is not text.
pub fn read_start(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .map_err(unreadable)?
        .take(max_bytes as u64)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    Ok(bytes)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    if path.is_dir() {
        return Err(Error::new(ErrorKind::Unreadable, "is a folder: open a file in it"));
    }
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    read_within_limits(file, length)
}

fn read_within_limits(mut file: impl Read, length: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    file.by_ref().take(OPENING_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    let opening = decode(&bytes);
    foreign::check_is_text(&bytes, &opening)?;

    let is_recording = is_recording(&opening);
    let max_bytes = if is_recording { MAX_RECORDING_BYTES } else { MAX_SCENE_BYTES };
    let too_large = || {
        if !is_recording && let Some(error) = foreign::identify(&opening) {
            return error;
        }
        let what = if is_recording { "a recording" } else { "a scene file" };
        Error::new(ErrorKind::OverLimit, format!("over the limit of {} MB {what}", max_bytes / MEGABYTE))
    };
    if length > max_bytes {
        return Err(too_large());
    }
    // A pipe or a device gives no length, so the reading is bounded as well.
    file.take(max_bytes).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > max_bytes {
        return Err(too_large());
    }
    Ok(bytes)
}

fn unreadable(cause: io::Error) -> Error {
    Error::new(ErrorKind::Unreadable, format!("cannot be read: {cause}"))
}

/// A recording is JSON, and no TOML file begins with a brace.
pub fn is_recording(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// Whether a file that holds this text would be read as this very text.
pub fn reads_back(text: &str) -> bool {
    let opening = &text.as_bytes()[..text.len().min(OPENING_BYTES as usize)];
    foreign::check_is_text(opening, &decode(opening)).is_ok() && decode(text.as_bytes()) == text
}

fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    with_plain_line_ends(&text)
}

fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    match bytes {
        // In UTF-16, one of the two bytes of a plain letter is zero.
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
