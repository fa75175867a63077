//! Figures: the window's picture as SVG, PNG or GIF, made without a display.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use glam::Vec2;
use resvg::{tiny_skia, usvg};

use super::svg;
use crate::error::{Error, ErrorKind};
use crate::files::atomic;
use crate::history::session::Session;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;
use crate::params::{Choice, choice};
use crate::picture::context::Request;
use crate::picture::primitives::camera::Camera;
use crate::picture::primitives::font;
use crate::picture::primitives::shape::pixels_a_point;
use crate::picture::primitives::theme::Theme;
use crate::scene::view::View;

pub const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;
/// A GIF counts time in hundredths of a second, so this is 20 frames a second.
const FRAME_DELAY: u16 = 5;

choice! {
    pub enum Format {
        Svg = "svg",
        Png = "png",
        Gif = "gif",
    }
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Self::from_word(&extension)
            .map_err(|_| Error::at(path.display(), None, "a figure's name must end in .svg, .png or .gif"))
    }
}

#[derive(Clone)]
pub struct Figure {
    pub pixels: [u32; 2],
    pub theme: Theme,
    pub view: View,
    pub camera: Camera,
    pub overlay: bool,
    /// The step to show, and for a GIF the step to end on.
    pub steps: [u64; 2],
}

static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    for bold in [false, true] {
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(font::font(bold))));
    }
    usvg::FontdbResolver::new(|| fonts)
});

impl Figure {
    /// `progress` is told the share that is done.
    pub fn save(
        &self,
        session: &mut Session,
        path: &Path,
        cancel: &AtomicBool,
        progress: impl Fn(f32),
    ) -> Result<(), Error> {
        let format = Format::of(path)?;
        atomic::write_with(path, |out| self.write(session, format, out, cancel, progress))
    }

    /// Touches no disk. An error that is not `out`'s own holds an [`Error`], which `downcast` gives back.
    pub fn write(
        &self,
        session: &mut Session,
        format: Format,
        out: &mut dyn Write,
        cancel: &AtomicBool,
        progress: impl Fn(f32),
    ) -> io::Result<()> {
        let first = self.svg_at(session, self.steps[0], cancel)?;
        match format {
            Format::Svg => out.write_all(first.as_bytes()),
            Format::Png => {
                out.write_all(&rasterise(&first, self.pixels)?.encode_png().map_err(io::Error::other)?)
            }
            Format::Gif => self.animate(session, out, cancel, progress),
        }
    }

    fn svg_at(&self, session: &mut Session, step: u64, cancel: &AtomicBool) -> Result<String, Error> {
        let reached = session.seek(step, cancel);
        if cancel.load(Ordering::Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
        }
        reached.map_err(|error| Error::new(ErrorKind::Script, error.describe(session.main.world())))?;
        if session.main.world().scene.is_scripted() {
            session.main.run.compute_forces()?;
        }
        let snapshot = Snapshot::of(&mut session.main, self.view.select);
        let other = session.other.as_mut().map(|other| Snapshot::of(other, self.view.select));
        let request = Request {
            other: other.as_ref(),
            overlay: self.overlay,
            camera: self.camera,
            ..Request::of(&snapshot, &self.view)
        };
        let pixels = Vec2::from(self.pixels.map(|side| side as f32));
        // A small figure is a usual one scaled down, or the words would cover the stage.
        let size =
            pixels / (pixels_a_point(pixels) * (pixels / Vec2::new(720.0, 480.0)).min_element().min(1.0));
        Ok(svg::paint(&request.compose(Region { min: Vec2::ZERO, max: size }), size, self.pixels, self.theme))
    }

    fn animate(
        &self,
        session: &mut Session,
        out: &mut dyn Write,
        cancel: &AtomicBool,
        progress: impl Fn(f32),
    ) -> io::Result<()> {
        let ([width, height], [first, last]) = (self.pixels.map(|side| side as u16), self.steps);
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let steps_a_frame = f64::from(session.main.world().scene.world.rate) * f64::from(FRAME_DELAY) / 100.0;
        let mut before: Vec<u8> = Vec::new();
        for step in (0..)
            .map(|frame| first + (f64::from(frame) * steps_a_frame) as u64)
            .take_while(|&step| step <= last)
        {
            let whole = rasterise(&self.svg_at(session, step, cancel)?, self.pixels)?.take();
            encoder.write_frame(&changes(&before, &whole, width, height)).map_err(io::Error::other)?;
            before = whole;
            progress((step - first + 1) as f32 / (last - first + 1) as f32);
        }
        encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}

/// The window's icon, as RGBA bytes.
pub fn icon<const BYTES: usize>() -> Option<[u8; BYTES]> {
    let side = (BYTES / 4).isqrt() as u32;
    rasterise(include_str!("../../assets/icon.svg"), [side; 2]).ok()?.take().try_into().ok()
}

fn rasterise(svg: &str, [width, height]: [u32; 2]) -> io::Result<tiny_skia::Pixmap> {
    let resolvers = usvg::Resolvers { font: &*FONTS, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(io::Error::other)?;
    let mut pixmap = tiny_skia::Pixmap::new(width, height).ok_or(io::ErrorKind::InvalidInput)?;
    let scale = width as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap)
}

/// A frame that is transparent where nothing has changed. Giving only the changed pixels to the
/// search for a palette makes it several times faster, and the file several times smaller.
fn changes(before: &[u8], now: &[u8], width: u16, height: u16) -> gif::Frame<'static> {
    let changed = || {
        now.chunks(4)
            .enumerate()
            .filter(|&(index, pixel)| before.get(4 * index..4 * index + 4) != Some(pixel))
    };
    let mut pixels: Vec<u8> = changed().flat_map(|(_, pixel)| pixel).copied().collect();
    // Padded with transparent rows, enough of them to be sure of an entry in the palette.
    let rows = pixels.len() / (4 * usize::from(width)) * 9 / 8 + 2;
    pixels.resize(rows * 4 * usize::from(width), 0);
    let packed =
        gif::Frame::from_rgba_speed(width, rows as u16, &mut pixels, if rows > 100 { 10 } else { 2 });
    let mut buffer = vec![packed.transparent.unwrap_or_default(); now.len() / 4];
    changed().zip(packed.buffer.iter()).for_each(|((index, _), &colour)| buffer[index] = colour);
    gif::Frame {
        height,
        buffer: buffer.into(),
        delay: FRAME_DELAY,
        dispose: gif::DisposalMethod::Keep,
        ..packed
    }
}
