//! Reads text as people really save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::Error;

const MAX_SCENE_BYTES: u64 = 16 << 20;
const MAX_RECORDING_BYTES: u64 = 256 << 20;

pub fn read(path: &Path) -> Result<String, Error> {
    let fault = |fault: String| Error::at(path.display(), None, fault);
    let unreadable = |error: std::io::Error| fault(format!("cannot be read: {error}"));
    let mut file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    file.by_ref().take(64).read_to_end(&mut bytes).map_err(unreadable)?;

    let (most, what) = match is_recording(&decode(&bytes)) {
        true => (MAX_RECORDING_BYTES, "a recording"),
        false => (MAX_SCENE_BYTES, "a scene file"),
    };
    // A pipe or a device gives no length, so the reading is bounded as well.
    if length > most
        || file.take(most).read_to_end(&mut bytes).map(|_| bytes.len() as u64 > most).map_err(unreadable)?
    {
        return Err(fault(format!("over the limit of {} MB {what}", most >> 20)));
    }
    Ok(decode(&bytes))
}

/// A recording is JSON, and no TOML file begins with a brace.
pub fn is_recording(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

fn decode(bytes: &[u8]) -> String {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (_, [0, 1..=255, ..]) => UTF_16BE,
        (_, [1..=255, 0, ..]) => UTF_16LE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
