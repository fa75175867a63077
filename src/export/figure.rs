//! Figures: the window's picture as SVG, PNG or GIF, made without a display.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::{Vec2, vec2};

use super::gif::{FRAME_DELAY, GifWriter};
use super::raster::{BYTES_A_PIXEL, rasterise};
use super::svg;
use crate::error::{Error, ErrorKind};
use crate::files::writers::atomic;
use crate::history::session::Session;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;
use crate::params::{Choice, choice};
use crate::picture::compose::Continuity;
use crate::picture::primitives::camera::Camera;
use crate::picture::primitives::shape::pixels_a_point;
use crate::picture::primitives::theme::Theme;
use crate::picture::request::Request;
use crate::scene::contrast::Contrast;
use crate::scene::view::View;

/// The width or height that a figure may have, in pixels.
pub const SIDES: RangeInclusive<u32> = 16..=8192;
/// A smaller figure is one of this size scaled down, or the words would cover the scene.
const SMALLEST_LAYOUT: Vec2 = vec2(720.0, 480.0);

choice! {
    pub enum Format {
        Svg = "svg",
        Png = "png",
        Gif = "gif",
    }
}

impl Format {
    /// By the file's extension.
    pub fn of(path: &Path) -> Result<Self, Error> {
        if let Some(extension) = path.extension()
            && let Ok(format) = Self::from_word(&extension.to_string_lossy())
        {
            return Ok(format);
        }
        Err(Error::invalid("a figure's name must end in .svg, .png or .gif").about(path.display()))
    }
}

#[derive(Clone)]
pub struct Figure {
    /// Width and height.
    pub pixels: [u32; 2],
    pub theme: Theme,
    pub view: View,
    pub camera: Camera,
    /// Whether A, in a comparison, is a ghost in B's world.
    pub overlay: bool,
    /// The step to show, and for a GIF the step to end on.
    pub steps: [u64; 2],
    /// Whether the title and the caption are written.
    pub heading: bool,
    /// While a lesson holds the forces back, how many are out.
    pub revealed: Option<usize>,
}

impl Figure {
    /// Writes the file whole or not at all, in the format that its name gives.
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

    /// Touches no disk. `progress` is told the fraction that is done. If the run fails or is
    /// cancelled, the error holds an [`Error`], which `downcast` gives back.
    pub fn write(
        &self,
        session: &mut Session,
        format: Format,
        out: &mut dyn Write,
        cancel: &AtomicBool,
        progress: impl Fn(f32),
    ) -> io::Result<()> {
        let [first_step, _] = self.steps;
        match format {
            Format::Svg => {
                let svg = self.svg_at(session, first_step, &mut Continuity::default(), cancel)?;
                out.write_all(svg.as_bytes())
            }
            Format::Png => {
                let svg = self.svg_at(session, first_step, &mut Continuity::default(), cancel)?;
                let png = rasterise(&svg, self.pixels)?.encode_png().map_err(io::Error::other)?;
                out.write_all(&png)
            }
            Format::Gif => self.animate(session, out, cancel, progress),
        }
    }

    fn animate(
        &self,
        session: &mut Session,
        out: &mut dyn Write,
        cancel: &AtomicBool,
        progress: impl Fn(f32),
    ) -> io::Result<()> {
        let [first, last] = self.steps;
        // The step rate may have been changed on the way there.
        seek(session, first, cancel)?;
        let rate = f64::from(session.main.world().scene.world.rate);
        let steps_a_frame = rate * f64::from(FRAME_DELAY) / 100.0;

        let mut gif = GifWriter::new(out, self.pixels)?;
        let mut continuity = Continuity::default();
        for frame in 0_u32.. {
            let step = first + (f64::from(frame) * steps_a_frame) as u64;
            if step > last {
                break;
            }
            let svg = self.svg_at(session, step, &mut continuity, cancel)?;
            gif.add_frame(rasterise(&svg, self.pixels)?.take())?;
            progress((step - first + 1) as f32 / (last - first + 1) as f32);
        }
        gif.finish()
    }

    fn svg_at(
        &self,
        session: &mut Session,
        step: u64,
        continuity: &mut Continuity,
        cancel: &AtomicBool,
    ) -> Result<String, Error> {
        seek(session, step, cancel)?;
        if session.main.world().scene.is_scripted() {
            // A script that fails at this very step must give an error, not a picture with no arrow.
            session.main.run.compute_forces()?;
        }
        let snapshot = Snapshot::measured(&mut session.main, self.view.select, self.view.plot);
        let other =
            session.other_mut().map(|other| snapshot.counterpart(other, self.view.select, self.view.plot));
        let contrast =
            other.as_ref().map(|other| Contrast::between(&other.world.scene, &snapshot.world.scene));
        let request = Request {
            other: other.as_ref(),
            contrast: contrast.as_ref(),
            overlay: self.overlay,
            camera: self.camera,
            heading: self.heading,
            revealed: self.revealed,
            ..Request::of(&snapshot, &self.view)
        };
        let size = self.size_in_points();
        let seconds_a_frame = f32::from(FRAME_DELAY) / 100.0;
        let picture =
            request.compose_next(Region { min: Vec2::ZERO, max: size }, continuity, seconds_a_frame);
        Ok(svg::paint(&picture, size, self.pixels, self.theme))
    }

    fn size_in_points(&self) -> Vec2 {
        let [width, height] = self.pixels;
        let pixels = vec2(width as f32, height as f32);
        let shrinkage = (pixels / SMALLEST_LAYOUT).min_element().min(1.0);
        pixels / (pixels_a_point(pixels) * shrinkage)
    }
}

fn seek(session: &mut Session, step: u64, cancel: &AtomicBool) -> Result<(), Error> {
    let reached = session.seek(step, cancel);
    // A seek with no steps to take never looks at the flag.
    if cancel.load(Ordering::Relaxed) {
        return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
    }
    reached.map_err(|error| error.to_error(session.main.world()))
}

/// The window's icon, as RGBA bytes. There is none unless `BYTES` makes a square.
pub fn icon<const BYTES: usize>() -> Option<[u8; BYTES]> {
    let side = (BYTES / BYTES_A_PIXEL).isqrt();
    if side == 0 {
        return None;
    }
    let svg = include_str!("../../assets/icon.svg");
    let pixmap = rasterise(svg, [side as u32; 2]).expect("the built-in icon is valid SVG");
    pixmap.take().try_into().ok()
}
