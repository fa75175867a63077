//! Figures: the window's picture as SVG, PNG or GIF, made without a display.

use std::ops::RangeInclusive;
use std::path::Path;

use glam::{Vec2, vec2};

use super::gif::FRAME_DELAY;
use super::raster::{BYTES_A_PIXEL, rasterise};
use super::svg;
use crate::error::Error;
use crate::history::session::Session;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;
use crate::params::{Choice, choice};
use crate::picture::continuity::Continuity;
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
    /// The step that the session stands at.
    pub(super) fn svg_of(&self, session: &mut Session, continuity: &mut Continuity) -> String {
        let snapshot = Snapshot::measured(&mut session.main, self.view.select, &self.view.plot);
        let other =
            session.other_mut().map(|other| snapshot.counterpart(other, self.view.select, &self.view.plot));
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
        svg::paint(&picture, size, self.pixels, self.theme)
    }

    fn size_in_points(&self) -> Vec2 {
        let [width, height] = self.pixels;
        let pixels = vec2(width as f32, height as f32);
        let shrinkage = (pixels / SMALLEST_LAYOUT).min_element().min(1.0);
        pixels / (pixels_a_point(pixels) * shrinkage)
    }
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
