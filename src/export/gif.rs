//! Writes an animated GIF, a frame at a time.

use std::io::{self, Write};

use super::raster::BYTES_A_PIXEL;

/// A GIF counts time in hundredths of a second, so this is 20 frames a second.
pub const FRAME_DELAY: u16 = 5;
/// The search for a palette looks at one pixel in this many. It can afford more of a small change.
const COARSE_SAMPLING: i32 = 10;
const FINE_SAMPLING: i32 = 2;
const MAX_FINELY_SAMPLED_ROWS: usize = 100;

pub struct GifWriter {
    /// It holds the bytes that have not been passed on yet.
    encoder: gif::Encoder<Vec<u8>>,
    width: u16,
    height: u16,
    /// The last frame's pixels. Empty before the first.
    previous: Vec<u8>,
}

impl GifWriter {
    pub fn new(pixels: [u32; 2]) -> io::Result<Self> {
        let width = u16::try_from(pixels[0]).map_err(io::Error::other)?;
        let height = u16::try_from(pixels[1]).map_err(io::Error::other)?;
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, width, height, previous: Vec::new() })
    }

    pub fn add_frame(&mut self, rgba: Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
        let frame = self.frame_of_changes(&rgba);
        self.encoder.write_frame(&frame).map_err(io::Error::other)?;
        self.previous = rgba;
        out.write_all(&std::mem::take(self.encoder.get_mut()))
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.encoder.into_inner().map_err(io::Error::other)?)
    }

    /// A frame that is transparent where nothing has changed. Giving only the changed pixels to the
    /// search for a palette makes it several times faster, and the file several times smaller.
    fn frame_of_changes(&self, rgba: &[u8]) -> gif::Frame<'static> {
        let mut changed_pixels = Vec::new();
        for (_, pixel) in self.changes(rgba) {
            changed_pixels.extend_from_slice(pixel);
        }
        let packed = self.reduce_to_palette(changed_pixels);

        let transparent = packed.transparent.expect("the padding is transparent");
        let mut buffer = vec![transparent; rgba.len() / BYTES_A_PIXEL];
        for ((index, _), &colour) in self.changes(rgba).zip(packed.buffer.iter()) {
            buffer[index] = colour;
        }
        gif::Frame {
            height: self.height,
            buffer: buffer.into(),
            delay: FRAME_DELAY,
            dispose: gif::DisposalMethod::Keep,
            ..packed
        }
    }

    /// The pixels that differ from the last frame's, each with its index.
    fn changes<'p>(&self, rgba: &'p [u8]) -> impl Iterator<Item = (usize, &'p [u8])> {
        rgba.chunks(BYTES_A_PIXEL).enumerate().filter(|&(index, pixel)| {
            let start = index * BYTES_A_PIXEL;
            self.previous.get(start..start + BYTES_A_PIXEL) != Some(pixel)
        })
    }

    /// Packs any number of pixels into the rows of a frame, which picks 256 colours for them.
    fn reduce_to_palette(&self, mut rgba: Vec<u8>) -> gif::Frame<'static> {
        let bytes_a_row = usize::from(self.width) * BYTES_A_PIXEL;
        // Padded with transparent rows, enough of them to be sure of an entry in the palette.
        let rows = rgba.len() / bytes_a_row * 9 / 8 + 2;
        rgba.resize(rows * bytes_a_row, 0);
        let sampling = if rows > MAX_FINELY_SAMPLED_ROWS { COARSE_SAMPLING } else { FINE_SAMPLING };
        gif::Frame::from_rgba_speed(self.width, rows as u16, &mut rgba, sampling)
    }
}
