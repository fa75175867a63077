//! The shapes that a picture is made of.

use glam::Vec2;

use super::swarm::Swarm;
use super::theme::ColourRole;
use crate::math::rect::Region;

/// The size, in pixels, up to which a point is one pixel.
const USUAL_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// Later shapes lie on top of earlier ones.
pub type Picture = Vec<Shape>;

#[derive(Clone, Debug)]
pub enum Shape {
    /// The shapes that follow are cut off outside this.
    Clip(Region),
    Line {
        points: Vec<Vec2>,
        closed: bool,
        width: f32,
        colour: ColourRole,
    },
    /// A filled polygon, all of which can be seen from its first corner.
    Fan {
        points: Vec<Vec2>,
        colour: ColourRole,
    },
    Disc {
        centre: Vec2,
        radius: f32,
        colour: ColourRole,
    },
    /// `at` is the top left corner. A halo of paper keeps it legible over anything.
    Text {
        at: Vec2,
        text: String,
        size: f32,
        bold: bool,
        colour: ColourRole,
        halo: bool,
    },
    Swarm(Swarm),
}

impl Shape {
    pub fn fade(&mut self, opacity: f32) {
        match self {
            Self::Line { colour, .. }
            | Self::Fan { colour, .. }
            | Self::Disc { colour, .. }
            | Self::Text { colour, .. } => *colour = colour.faded(opacity),
            Self::Clip(_) | Self::Swarm(_) => {}
        }
    }
}

/// Pixels to a point, so that a large window or figure shows the same layout, larger.
pub fn pixels_a_point(size: Vec2) -> f32 {
    (size / USUAL_SIZE).min_element().max(1.0)
}
