//! Turns SVG into pixels, in the built-in typeface, so that every machine makes the same figure.

use std::io;
use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::picture::primitives::font::font;

/// Red, green, blue and opacity.
pub const BYTES_A_PIXEL: usize = 4;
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

pub fn rasterise(svg: &str, [width, height]: [u32; 2]) -> io::Result<Pixmap> {
    let resolvers = usvg::Resolvers { font: &*FONTS, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(io::Error::other)?;
    let mut pixmap = Pixmap::new(width, height).ok_or(io::ErrorKind::InvalidInput)?;
    let scale = width as f32 / tree.size().width();
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap)
}
