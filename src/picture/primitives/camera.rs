//! From the world to the picture, and back.

use glam::Vec2;

use crate::math::rect::Region;

/// The points left spare across the frame, so that the world's border shows.
const BORDER: f32 = 12.0;
const MIN_ZOOM: f32 = 0.25;
const MAX_ZOOM: f32 = 2000.0;
/// The focus may stray this many homes beyond an edge.
const MAX_STRAY: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// 1 fits its home: the whole world, or the part that the view frames.
    pub zoom: f32,
    /// What is in the middle, as a fraction of the way across its home.
    pub focus: Vec2,
    /// Whether the selected vehicle is kept in the middle.
    pub follows: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, focus: Vec2::splat(0.5), follows: false }
    }
}

/// A camera, placed in a frame.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub frame: Region,
    /// Points to a world pixel.
    pub scale: f32,
    /// Where the world's (0, 0) is in the picture.
    origin: Vec2,
    /// In the world.
    home: Region,
}

impl Camera {
    pub fn projection(&self, frame: Region, home: Region) -> Projection {
        let room = (frame.size() - BORDER).max(Vec2::ONE);
        let scale = (room / home.size()).min_element() * self.zoom;
        let origin = frame.centre() - (home.min + self.focus * home.size()) * scale;
        Projection { frame, scale, origin, home }
    }

    /// Zooms so that what is under `point` stays there.
    pub fn zoom_by(&mut self, factor: f32, point: Vec2, projection: &Projection) {
        let zoom = (self.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
        let fixed = projection.focus_at(point);
        self.focus = fixed + (projection.focus_at(projection.frame.centre()) - fixed) * (self.zoom / zoom);
        self.zoom = zoom;
    }

    /// What was between two fingers stays there, as their `middle` moves and they spread.
    pub fn pinch(&mut self, spread: f32, movement: Vec2, middle: Vec2, projection: &Projection) {
        self.zoom_by(spread, middle, &Projection { origin: projection.origin + movement, ..*projection });
        self.focus = self.focus.clamp(Vec2::splat(-MAX_STRAY), Vec2::splat(1.0 + MAX_STRAY));
    }

    /// From where the view really is, which is not the focus while it follows a vehicle.
    pub fn pan(&mut self, drag: Vec2, projection: &Projection) {
        let focus = projection.focus_at(projection.frame.centre() - drag);
        self.focus = focus.clamp(Vec2::splat(-MAX_STRAY), Vec2::splat(1.0 + MAX_STRAY));
        self.follows = false;
    }
}

impl Projection {
    /// The focus that would put this point of the picture in the middle.
    fn focus_at(self, point: Vec2) -> Vec2 {
        (self.to_world(point) - self.home.min) / self.home.size()
    }

    pub fn centred_on(self, point: Vec2) -> Self {
        Self { origin: self.frame.centre() - point * self.scale, ..self }
    }

    /// With everything in it moved by so many points.
    pub fn slid(self, shift: Vec2) -> Self {
        Self { origin: self.origin + shift, ..self }
    }

    /// Slid just far enough to have this point of the world `margin` points inside the frame.
    pub fn showing(self, point: Vec2, margin: f32) -> Self {
        let inside = self.frame.grown(-margin.min(self.frame.size().min_element() / 4.0));
        let at = self.to_picture(point);
        Self { origin: self.origin + (at.max(inside.min).min(inside.max) - at), ..self }
    }

    #[inline]
    pub fn to_picture(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    pub fn to_world(self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.scale
    }

    pub fn region(self, region: Region) -> Region {
        Region { min: self.to_picture(region.min), max: self.to_picture(region.max) }
    }

    pub fn visible_world(self) -> Region {
        Region { min: self.to_world(self.frame.min), max: self.to_world(self.frame.max) }
    }
}
