//! The picture that a page shows, as the bytes of its file. `export/illustration.rs` makes pixels of them.

use std::sync::Arc;

use crate::error::{Error, ErrorKind};

const MEGABYTE: usize = 1 << 20;
/// Enough for a photograph straight from a camera.
pub const MAX_BYTES: usize = 8 * MEGABYTE;
/// An SVG is parsed whole whenever its lesson is opened.
const MAX_SVG_BYTES: usize = MEGABYTE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImageFormat {
    Png,
    Jpeg,
    Svg,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Illustration {
    pub format: ImageFormat,
    pub bytes: Arc<[u8]>,
    /// Of the bytes, to know it by without comparing them.
    pub hash: u64,
}

impl Illustration {
    /// It goes by the bytes, since a picture from the web often has the wrong ending.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Error> {
        let format = if bytes.starts_with(b"\x89PNG") {
            ImageFormat::Png
        } else if bytes.starts_with(b"\xff\xd8\xff") {
            ImageFormat::Jpeg
        } else if bytes.windows(b"<svg".len()).any(|window| window == b"<svg") {
            ImageFormat::Svg
        } else {
            return Err(Error::invalid("is not a PNG, JPEG or SVG picture"));
        };
        let limit = if format == ImageFormat::Svg { MAX_SVG_BYTES } else { MAX_BYTES };
        if bytes.len() > limit {
            let message = format!("is over the limit of {} MB: save it smaller", limit / MEGABYTE);
            return Err(Error::new(ErrorKind::OverLimit, message));
        }
        Ok(Self { format, hash: xxhash_rust::xxh3::xxh3_64(&bytes), bytes: bytes.into() })
    }
}
