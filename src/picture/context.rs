//! What is to be drawn, and what every layer draws with.

use glam::{Vec2, vec2};

use super::primitives::camera::{Camera, Projection};
use super::primitives::canvas::{Canvas, TextStyle};
use super::primitives::labels::Labels;
use super::primitives::theme::ColourRole;
use crate::analysis::breakdown::ForceBreakdown;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;
use crate::model::body::Body;
use crate::scene::data::Scene;
use crate::scene::view::View;

/// A usual max force, and how many points long it is drawn.
const USUAL_FORCE: f32 = 300.0;
const USUAL_FORCE_LENGTH: f32 = 125.0;
/// A usual top speed, and how many points long it is drawn.
const USUAL_SPEED: f32 = 200.0;
const USUAL_SPEED_LENGTH: f32 = 110.0;
/// Side by side each world is smaller, and so are its arrows.
const SIDE_BY_SIDE_ZOOM: f32 = 0.65;
const LABEL_SIZE: f32 = 15.0;

/// The arrow to light up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Highlight {
    /// By its place in the chain.
    Link(usize),
    Result,
}

/// Everything that a picture depends on, except its frame.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub snapshot: &'a Snapshot,
    /// A, in a comparison.
    pub other: Option<&'a Snapshot>,
    /// Whether A is a ghost in B's world, and not beside it.
    pub overlay: bool,
    pub view: &'a View,
    pub camera: Camera,
    /// How many seconds before the snapshot to draw, so that motion between steps is smooth.
    pub lag: f32,
    /// Whether the title and the caption are written.
    pub heading: bool,
    pub text_scale: f32,
    pub highlight: Option<Highlight>,
    /// While a lesson reveals the forces one by one, how many are out.
    pub revealed: Option<usize>,
}

impl<'a> Request<'a> {
    pub fn of(snapshot: &'a Snapshot, view: &'a View) -> Self {
        Self {
            snapshot,
            other: None,
            overlay: false,
            view,
            camera: Camera::default(),
            lag: 0.0,
            heading: true,
            text_scale: 1.0,
            highlight: None,
            revealed: None,
        }
    }

    /// A, if it stands beside B.
    pub fn beside(&self) -> Option<&'a Snapshot> {
        if self.overlay { None } else { self.other }
    }

    /// A, if it is a ghost in B's world.
    pub fn ghost(&self) -> Option<&'a Snapshot> {
        if self.overlay { self.other } else { None }
    }

    /// The projection of the main world, and that of A's if it stands beside it.
    pub fn projections(&self, frame: Region) -> (Projection, Option<Projection>) {
        let Some(other) = self.beside() else {
            return (self.projection(self.snapshot, frame), None);
        };
        let middle = frame.centre().x;
        let left = Region { max: vec2(middle, frame.max.y), ..frame };
        let right = Region { min: vec2(middle, frame.min.y), ..frame };
        (self.projection(self.snapshot, right), Some(self.projection(other, left)))
    }

    fn projection(&self, snapshot: &Snapshot, frame: Region) -> Projection {
        let world_size = snapshot.world.environment.bounds.size;
        let mut camera = self.camera;
        if camera.follows
            && let Some(selected) = &snapshot.selected
        {
            camera.focus = self.lagged_position(&selected.body) / world_size;
        }
        camera.projection(frame, world_size)
    }

    /// A step moves a body by its velocity, so going back along that finds it between two steps.
    #[inline]
    fn lagged_position(&self, body: &Body) -> Vec2 {
        body.position - body.velocity * self.lag
    }

    pub fn scales(&self) -> Scales {
        let zoom = if self.beside().is_some() { SIDE_BY_SIDE_ZOOM } else { 1.0 };
        Scales::of(&self.snapshot.world.scene, zoom)
    }
}

/// How long arrows are drawn. One scale of each kind serves the whole picture.
#[derive(Clone, Copy)]
pub struct Scales {
    /// Points to a unit of force.
    pub force: f32,
    /// Points to a pixel a second.
    pub velocity: f32,
}

impl Scales {
    pub fn of(scene: &Scene, zoom: f32) -> Self {
        let max_force = scene.groups.iter().map(|group| group.max_force).fold(0.0, f32::max);
        let max_speed = scene.groups.iter().map(|group| group.max_speed).fold(0.0, f32::max);
        Self {
            force: USUAL_FORCE_LENGTH * (zoom / nearest_doubling(max_force, USUAL_FORCE)),
            velocity: USUAL_SPEED_LENGTH * (zoom / nearest_doubling(max_speed, USUAL_SPEED)),
        }
    }
}

/// `usual`, doubled or halved until it is near `amount`. The scales change only in such doublings,
/// so that a slider is seen to lengthen the arrows.
fn nearest_doubling(amount: f32, usual: f32) -> f32 {
    // Zero has no logarithm.
    let doublings = (amount.max(1e-3) / usual).log2().round();
    usual * doublings.exp2()
}

/// One world being painted: what each layer is handed.
pub struct Painting<'a> {
    pub request: &'a Request<'a>,
    pub snapshot: &'a Snapshot,
    pub canvas: &'a mut Canvas,
    pub projection: Projection,
    pub scales: Scales,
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
        ColourRole::of_link(&self.scene().groups[breakdown.group].chain[link])
    }

    /// For a label that matters, such as a force's.
    pub fn bold_label(&self, colour: ColourRole) -> TextStyle {
        TextStyle::label(LABEL_SIZE * self.request.text_scale, colour)
    }

    /// For a label that gives way to the bold ones.
    pub fn light_label(&self, colour: ColourRole) -> TextStyle {
        TextStyle { bold: false, ..self.bold_label(colour) }
    }
}
