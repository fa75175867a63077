//! Turns SVG into pixels, in the built-in typeface, so that every machine makes the same figure.

use std::io;
use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use resvg::usvg;

use crate::picture::primitives::font::font;

/// Red, green, blue and opacity.
pub const BYTES_A_PIXEL: usize = 4;
/// A figure of the usual size is one band.
const PIXELS_A_BAND: u32 = 1 << 20;
const FAMILY: &str = "DejaVu Sans";

pub static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    for bold in [false, true] {
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(font(bold))));
    }
    // A lesson's own picture may name any typeface, and its words must not go missing.
    fonts.set_serif_family(FAMILY);
    fonts.set_sans_serif_family(FAMILY);
    usvg::FontdbResolver::new(|| fonts)
});

pub fn rasterise(svg: &str, pixels: [u32; 2]) -> io::Result<Pixmap> {
    let mut rasteriser = Rasteriser::new(svg, pixels)?;
    loop {
        if let Some(pixmap) = rasteriser.paint_a_band() {
            return Ok(pixmap);
        }
    }
}

/// Paints from the top down, a band of rows at a time, so that a large picture can wait in between.
pub struct Rasteriser {
    tree: usvg::Tree,
    size: IntSize,
    /// The bands so far.
    rgba: Vec<u8>,
}

impl Rasteriser {
    pub fn new(svg: &str, [width, height]: [u32; 2]) -> io::Result<Self> {
        let resolvers = usvg::Resolvers { font: &*FONTS, ..usvg::Resolvers::default() };
        let tree =
            usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(io::Error::other)?;
        let size = IntSize::from_wh(width, height).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(Self { tree, size, rgba: Vec::new() })
    }

    /// Gives the picture after its last band.
    pub fn paint_a_band(&mut self) -> Option<Pixmap> {
        let width = self.size.width();
        let top = (self.rgba.len() / BYTES_A_PIXEL) as u32 / width;
        let rows = PIXELS_A_BAND.div_ceil(width).min(self.size.height() - top);
        let mut band = Pixmap::new(width, rows).expect("a band has at least one row");
        let scale = width as f32 / self.tree.size().width();
        let transform = Transform::from_scale(scale, scale).post_translate(0.0, -(top as f32));
        resvg::render(&self.tree, transform, &mut band.as_mut());
        self.rgba.extend_from_slice(band.data());
        if top + rows < self.size.height() {
            return None;
        }
        Pixmap::from_vec(std::mem::take(&mut self.rgba), self.size)
    }
}
