//! Makes pixels of a lesson's picture. An SVG is drawn from its own text alone, and loads nothing.

use std::fmt::Display;
use std::io::Cursor;
use std::sync::atomic::{AtomicBool, Ordering};

use resvg::tiny_skia::{Color, FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};
use resvg::usvg;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::raster::FONTS;
use crate::error::{Error, ErrorKind};
use crate::teaching::illustration::{Illustration, ImageFormat};
use crate::teaching::lesson::Lesson;

/// A photograph from a camera has about this many, and takes 100 MB while it is decoded.
const MAX_PIXELS: usize = 25_000_000;
/// In pixels. Every graphics card takes a texture of this size.
pub const LONGEST_SIDE: u32 = 2048;
/// More would hold the window up when its page is turned to.
const MAX_SVG_SHAPES: usize = 10_000;

/// Finds what is wrong with the pictures' sizes and with an SVG, without the cost of drawing any.
pub fn check_sizes(lesson: &Lesson) -> Result<(), Error> {
    for_each_picture(lesson, |picture| match picture.format {
        ImageFormat::Svg => parse_svg(&picture.bytes).map(drop),
        ImageFormat::Png | ImageFormat::Jpeg => check_size(&picture.bytes),
    })
}

/// Finds all that is wrong with the pictures.
pub fn check_whole(lesson: &Lesson) -> Result<(), Error> {
    for_each_picture(lesson, |picture| decode(picture, LONGEST_SIDE).map(drop))
}

fn for_each_picture(
    lesson: &Lesson,
    check: impl Fn(&Illustration) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut seen = Vec::new();
    for (page, number) in lesson.pages.iter().zip(1..) {
        if let Some(picture) = &page.illustration
            && !seen.contains(&picture.hash)
        {
            seen.push(picture.hash);
            check(picture).map_err(|error| error.about(format_args!("page {number}: {}", page.picture)))?;
        }
    }
    Ok(())
}

/// The picture upright and on white, since black lines on nothing would be lost in the dark theme.
pub fn decode(picture: &Illustration, longest_side: u32) -> Result<Pixmap, Error> {
    if picture.format == ImageFormat::Svg {
        let tree = parse_svg(&picture.bytes)?;
        let size = tree.size();
        let scale = longest_side as f32 / size.width().max(size.height());
        let mut sheet = white_sheet(size.width() * scale, size.height() * scale);
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut sheet.as_mut());
        return Ok(sheet);
    }
    check_size(&picture.bytes)?;
    let mut pixmap = if picture.format == ImageFormat::Png {
        Pixmap::decode_png(&picture.bytes).map_err(damaged)?
    } else {
        decode_jpeg(&picture.bytes)?
    };
    // By halves, since a filter that looks at four pixels would skip thin lines in one large step.
    loop {
        let wanted = longest_side as f32 / pixmap.width().max(pixmap.height()) as f32;
        if wanted >= 0.5 {
            return Ok(redrawn(&pixmap, wanted.min(1.0), upright(&picture.bytes)));
        }
        pixmap = redrawn(&pixmap, 0.5, Transform::identity());
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::invalid(format!("is damaged, and cannot be shown: {}", cause.to_string().trim()))
}

fn check_size(bytes: &[u8]) -> Result<(), Error> {
    let imagesize::ImageSize { width, height } = imagesize::blob_size(bytes).map_err(damaged)?;
    check_pixel_count(width, height)
}

fn check_pixel_count(width: usize, height: usize) -> Result<(), Error> {
    if width.saturating_mul(height) > MAX_PIXELS {
        let limit = MAX_PIXELS / 1_000_000;
        let message = format!("is {width} × {height}, over the limit of {limit} million pixels");
        return Err(Error::new(ErrorKind::OverLimit, message));
    }
    Ok(())
}

fn decode_jpeg(bytes: &[u8]) -> Result<Pixmap, Error> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().expect("the headers have been read");
    check_pixel_count(width, height)?;
    let size = IntSize::from_wh(width as u32, height as u32).ok_or_else(|| damaged("it has no pixels"))?;
    let pixels = decoder.decode().map_err(damaged)?;
    Pixmap::from_vec(pixels, size).ok_or_else(|| damaged("its colours are unusual"))
}

/// A camera stores a photograph as it was held, with a note of how to turn it. Most pictures have none.
fn upright(bytes: &[u8]) -> Transform {
    let Ok(notes) = exif::Reader::new().read_from_container(&mut Cursor::new(bytes)) else {
        return Transform::identity();
    };
    let field = notes.get_field(exif::Tag::Orientation, exif::In::PRIMARY);
    let [xx, xy, yx, yy] = match field.and_then(|field| field.value.get_uint(0)) {
        Some(2) => [-1.0, 0.0, 0.0, 1.0],
        Some(3) => [-1.0, 0.0, 0.0, -1.0],
        Some(4) => [1.0, 0.0, 0.0, -1.0],
        Some(5) => [0.0, 1.0, 1.0, 0.0],
        Some(6) => [0.0, 1.0, -1.0, 0.0],
        Some(7) => [0.0, -1.0, -1.0, 0.0],
        Some(8) => [0.0, -1.0, 1.0, 0.0],
        Some(_) | None => [1.0, 0.0, 0.0, 1.0],
    };
    Transform::from_row(xx, xy, yx, yy, 0.0, 0.0)
}

/// `turn` is about the origin, by right angles.
fn redrawn(source: &Pixmap, scale: f32, turn: Transform) -> Pixmap {
    let transform = turn.post_scale(scale, scale);
    let width = source.width() as f32;
    let height = source.height() as f32;
    let corner_x = transform.sx * width + transform.kx * height;
    let corner_y = transform.ky * width + transform.sy * height;
    let mut sheet = white_sheet(corner_x.abs(), corner_y.abs());
    let onto_sheet = transform.post_translate(-corner_x.min(0.0), -corner_y.min(0.0));
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    sheet.draw_pixmap(0, 0, source.as_ref(), &paint, onto_sheet, None);
    sheet
}

fn white_sheet(width: f32, height: f32) -> Pixmap {
    let [width, height] = [width, height].map(|side| (side.round() as u32).max(1));
    let mut sheet = Pixmap::new(width, height).expect("neither side is zero, or over the limit");
    sheet.fill(Color::WHITE);
    sheet
}

fn parse_svg(bytes: &[u8]) -> Result<usvg::Tree, Error> {
    let text = str::from_utf8(bytes).map_err(|_| Error::invalid("is not in UTF-8"))?;
    let wants_to_load = AtomicBool::new(false);
    let refuse = || {
        wants_to_load.store(true, Ordering::Relaxed);
        None
    };
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| refuse()),
        resolve_string: Box::new(|_, _, _| refuse()),
    };
    let resolvers = usvg::Resolvers { font: &*FONTS, image_href };
    let tree = usvg::Tree::from_str(text, &usvg::Options::default(), &resolvers).map_err(damaged)?;

    let fault = if wants_to_load.load(Ordering::Relaxed) {
        "holds or links to another picture, and an SVG may load nothing".to_owned()
    } else if !tree.filters().is_empty() {
        // One filter can take minutes.
        "has a filter, such as a blur or a shadow".to_owned()
    } else if count_shapes(tree.root(), MAX_SVG_SHAPES) > MAX_SVG_SHAPES {
        format!("is over the limit of {MAX_SVG_SHAPES} shapes")
    } else {
        return Ok(tree);
    };
    Err(Error::invalid(format!("{fault}: save it as a PNG")))
}

/// With those of its masks and patterns. The count stops once it is over the `limit`.
fn count_shapes(group: &usvg::Group, limit: usize) -> usize {
    let mut count = 0;
    for node in group.children() {
        count += 1;
        if count > limit {
            break;
        }
        node.subroots(|root| count += count_shapes(root, limit.saturating_sub(count)));
        if let usvg::Node::Group(inner) = node {
            count += count_shapes(inner, limit.saturating_sub(count));
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::document::{Content, Document};
    use crate::files::origin::Origin;

    #[test]
    fn a_bundled_lesson_finds_its_picture_among_the_bundled_ones() {
        let text = "[[page]]\npicture = 'pictures/steering.svg'";
        let document = Document::parse(&Origin::Bundled("physics-of-a-chase"), text).unwrap();
        let Content::Lesson(lesson) = document.content else { panic!("it has a page") };
        let pixmap = decode(lesson.pages[0].illustration.as_ref().unwrap(), 64).unwrap();
        // Its view box is 640 × 400.
        assert_eq!([pixmap.width(), pixmap.height()], [64, 40]);
    }

    #[test]
    fn a_large_picture_is_shrunk_and_what_is_clear_in_it_becomes_white() {
        let clear = Illustration::new(Pixmap::new(500, 100).unwrap().encode_png().unwrap()).unwrap();
        let pixmap = decode(&clear, 50).unwrap();
        assert_eq!([pixmap.width(), pixmap.height()], [50, 10]);
        assert!(pixmap.data().iter().all(|&byte| byte == u8::MAX));
    }
}
