//! From the world to the picture, and back.

use glam::Vec2;

use crate::math::rect::Region;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// 1 fits the whole world.
    pub zoom: f32,
    /// What is in the middle, as a share of the world's size.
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
    origin: Vec2,
}

impl Camera {
    pub fn projection(&self, frame: Region, world: Vec2) -> Projection {
        let scale = ((frame.size() - 12.0).max(Vec2::ONE) / world).min_element() * self.zoom;
        Projection { frame, scale, origin: frame.centre() - self.focus * world * scale }
    }

    /// Zooms so that what is under `point` stays there.
    pub fn zoom_by(&mut self, factor: f32, point: Vec2, projection: &Projection, world: Vec2) {
        let zoom = (self.zoom * factor).clamp(0.25, 2000.0);
        let fixed = projection.to_world(point) / world;
        self.focus = fixed + (self.focus - fixed) * (self.zoom / zoom);
        self.zoom = zoom;
    }

    pub fn pan(&mut self, drag: Vec2, projection: &Projection, world: Vec2) {
        self.focus =
            (self.focus - drag / projection.scale / world).clamp(Vec2::splat(-2.0), Vec2::splat(3.0));
        self.follows = false;
    }
}

impl Projection {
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
