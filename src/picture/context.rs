//! What every layer draws with.

use glam::Vec2;

use super::link_colours::LinkColours;
use super::primitives::camera::Projection;
use super::primitives::canvas::{Canvas, TextStyle};
use super::primitives::labels::Labels;
use super::primitives::theme::ColourRole;
use super::request::Request;
use super::scales::Scales;
use crate::analysis::breakdown::ForceBreakdown;
use crate::history::snapshot::Snapshot;
use crate::model::body::Body;
use crate::scene::data::Scene;

/// The smallest type that the back row can read, in points.
const LABEL_SIZE: f32 = 18.0;
const BOLD_LABEL_SIZE: f32 = 20.0;

/// One world being painted: what each layer is handed.
pub struct Painting<'a> {
    pub request: &'a Request<'a>,
    pub snapshot: &'a Snapshot,
    pub canvas: &'a mut Canvas,
    pub projection: Projection,
    pub scales: Scales,
    pub colours: &'a LinkColours<'a>,
    pub labels: Labels,
}

impl<'a> Painting<'a> {
    pub fn scene(&self) -> &'a Scene {
        &self.snapshot.world.scene
    }

    /// Where a body is in the picture.
    #[inline]
    pub fn position_of(&self, body: &Body) -> Vec2 {
        self.projection.to_picture(self.request.lagged_position(body))
    }

    pub fn link_colour(&self, breakdown: &ForceBreakdown, link: usize) -> ColourRole {
        self.colours.get(&self.scene().groups[breakdown.group].chain[link])
    }

    /// For a label that matters, such as a force's.
    pub fn bold_label(&self, colour: ColourRole) -> TextStyle {
        TextStyle::label(BOLD_LABEL_SIZE * self.request.text_scale, colour)
    }

    /// For a label that gives way to the bold ones.
    pub fn light_label(&self, colour: ColourRole) -> TextStyle {
        TextStyle { bold: false, ..TextStyle::label(LABEL_SIZE * self.request.text_scale, colour) }
    }
}
