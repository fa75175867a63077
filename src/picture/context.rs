//! What every layer draws with.

use glam::Vec2;

use super::link_colours::LinkColours;
use super::primitives::arrow::{SHORTEST_BROKEN, VELOCITY_WIDTH};
use super::primitives::camera::Projection;
use super::primitives::canvas::{Canvas, TextStyle};
use super::primitives::labels::Labels;
use super::primitives::theme::ColourRole;
use super::request::Request;
use super::scales::Scales;
use crate::analysis::breakdown::ForceBreakdown;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;
use crate::model::body::Body;
use crate::params::Choice;
use crate::scene::data::Scene;
use crate::text::brief;

/// The smallest type that the back row can read, in points.
const LABEL_SIZE: f32 = 18.0;
const BOLD_LABEL_SIZE: f32 = 20.0;
/// An arrow that is too long for the stage ends this many points inside it, so that its barbs show.
const HEAD_ROOM: f32 = 6.0;

/// One world being painted: what each layer is handed.
pub struct Painting<'a> {
    pub request: &'a Request<'a>,
    pub snapshot: &'a Snapshot,
    pub canvas: &'a mut Canvas,
    pub projection: Projection,
    pub scales: Scales,
    pub colours: &'a LinkColours<'a>,
    pub labels: Labels,
    /// The world's border, if the world wraps and all of it is on the stage.
    pub seam: Option<Region>,
    /// While what crosses the seam is drawn again on the far side, how far off that is.
    pub echo: Option<Vec2>,
    /// The box round the arrows and circles that have been drawn for a vehicle.
    pub reach: Option<Region>,
}

impl<'a> Painting<'a> {
    pub fn scene(&self) -> &'a Scene {
        &self.snapshot.world.scene
    }

    /// As in "3.5 m".
    pub fn length_in_words(&self, length: f32) -> String {
        format!("{} {}", brief(length), self.scene().world.unit.word())
    }

    /// Where a body is in the picture.
    #[inline]
    pub fn position_of(&self, body: &Body) -> Vec2 {
        self.projection.to_picture(self.request.lagged_position(body))
    }

    pub fn reach_to(&mut self, region: Region) {
        self.reach = Some(self.reach.map_or(region, |reach| reach.joined(region)));
    }

    pub fn solid_arrow(&mut self, tail: Vec2, arrow: Vec2, width: f32, colour: ColourRole) {
        let Some(drawn) = self.fit(tail, arrow) else { return };
        self.canvas.arrow(tail, drawn, width, colour);
        if drawn != arrow {
            self.canvas.break_mark(tail, drawn, width, colour);
        }
    }

    pub fn dashed_arrow(&mut self, tail: Vec2, arrow: Vec2, dash: f32, colour: ColourRole) {
        let Some(drawn) = self.fit(tail, arrow) else { return };
        self.canvas.velocity_arrow(tail, drawn, dash, colour);
        if drawn != arrow {
            self.canvas.break_mark(tail, drawn, VELOCITY_WIDTH, colour);
        }
    }

    /// The arrow; or, if its head would be nowhere on the stage, as much of it as there is room for.
    /// An echo has only those that cross the seam.
    fn fit(&mut self, tail: Vec2, arrow: Vec2) -> Option<Vec2> {
        if let Some(shift) = self.echo {
            return self.crosses_the_seam(tail - shift, arrow).then_some(arrow);
        }
        let crosses_the_seam = self.crosses_the_seam(tail, arrow);
        if crosses_the_seam || self.seam.is_none() {
            self.reach_to(Region::between(tail, tail + arrow));
        }
        Some(if crosses_the_seam { arrow } else { self.part_with_room(tail, arrow).unwrap_or(arrow) })
    }

    /// A head that is far from its vehicle is hard to read. So an arrow comes in on the other side of
    /// a world that wraps only if there is no room even to break it.
    fn crosses_the_seam(&self, tail: Vec2, arrow: Vec2) -> bool {
        // One that is longer than the world would have to cross again and again.
        let may_cross = self.seam.is_some_and(|border| arrow.abs().cmplt(border.size()).all());
        let part = self.part_with_room(tail, arrow).unwrap_or(Vec2::ZERO);
        may_cross && part != arrow && part.length() < SHORTEST_BROKEN
    }

    /// As much of an arrow as leaves room for its head, if any of it is on the stage.
    pub fn part_with_room(&self, tail: Vec2, arrow: Vec2) -> Option<Vec2> {
        let room = self.projection.frame.grown(-HEAD_ROOM);
        if room.contains(tail + arrow) {
            return Some(arrow);
        }
        room.part_of_segment(tail, tail + arrow).map(|[_, end]| end - tail)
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
