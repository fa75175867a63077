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

/// The arrow to light up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Highlight {
    /// By its place in the chain.
    Link(usize),
    Result,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub snapshot: &'a Snapshot,
    /// A, in a comparison.
    pub other: Option<&'a Snapshot>,
    /// Whether A is a ghost on B's stage.
    pub overlay: bool,
    pub view: &'a View,
    pub camera: Camera,
    /// How many seconds before the snapshot to draw, so that motion between steps is smooth.
    pub lag: f32,
    pub heading: bool,
    pub text_scale: f32,
    pub highlight: Option<Highlight>,
    /// While a lesson reveals the forces one by one, how many are out.
    pub revealed: Option<usize>,
}

impl<'a> Request<'a> {
    pub fn of(snapshot: &'a Snapshot, view: &'a View) -> Self {
        let (other, highlight, revealed) = (None, None, None);
        Self {
            snapshot,
            other,
            overlay: false,
            view,
            camera: Camera::default(),
            lag: 0.0,
            heading: true,
            text_scale: 1.0,
            highlight,
            revealed,
        }
    }

    /// The lens on the main stage, and the one on A's if that stands beside it.
    pub fn projections(&self, frame: Region) -> (Projection, Option<Projection>) {
        let projection = |frame, snapshot: &Snapshot| {
            let (mut camera, size) = (self.camera, snapshot.world.environment.bounds.size);
            if let Some(breakdown) = snapshot.selected.as_ref().filter(|_| camera.follows) {
                camera.focus = (breakdown.body.position - breakdown.body.velocity * self.lag) / size;
            }
            camera.projection(frame, size)
        };
        let Some(other) = self.other.filter(|_| !self.overlay) else {
            return (projection(frame, self.snapshot), None);
        };
        let middle = frame.centre().x;
        let (left, right) = (
            Region { max: vec2(middle, frame.max.y), ..frame },
            Region { min: vec2(middle, frame.min.y), ..frame },
        );
        (projection(right, self.snapshot), Some(projection(left, other)))
    }

    pub fn scales(&self) -> Scales {
        Scales::of(&self.snapshot.world.scene, if self.other.is_some() && !self.overlay { 0.65 } else { 1.0 })
    }
}

/// Points to a unit of force, and to a pixel a second.
#[derive(Clone, Copy)]
pub struct Scales {
    pub force: f32,
    pub velocity: f32,
}

impl Scales {
    /// The scales change only in doublings, so that a slider is seen to lengthen the arrows.
    pub fn of(scene: &Scene, zoom: f32) -> Self {
        let scale = |most: f32, usual: f32| zoom / (usual * (most.max(1e-3) / usual).log2().round().exp2());
        let most =
            |of: fn(&crate::scene::group::Group) -> f32| scene.groups.iter().map(of).fold(0.0, f32::max);
        Self {
            force: 125.0 * scale(most(|it| it.max_force), 300.0),
            velocity: 110.0 * scale(most(|it| it.max_speed), 200.0),
        }
    }
}

/// One stage being painted. Its methods are spread over the files of this folder, by subject.
pub struct Painting<'a> {
    pub request: &'a Request<'a>,
    pub snapshot: &'a Snapshot,
    pub canvas: &'a mut Canvas,
    pub projection: Projection,
    pub scales: Scales,
    pub labels: Labels,
    /// The ids of the neighbours that the selected vehicle counted.
    pub counted: Vec<usize>,
}

impl<'a> Painting<'a> {
    pub fn scene(&self) -> &'a Scene {
        &self.snapshot.world.scene
    }

    /// A step moves a body by its velocity, so going back along that finds it between two steps.
    #[inline]
    pub fn place(&self, body: &Body) -> Vec2 {
        self.projection.to_picture(body.position - body.velocity * self.request.lag)
    }

    pub fn link_ink(&self, breakdown: &ForceBreakdown, link: usize) -> ColourRole {
        ColourRole::of_link(&self.scene().groups[breakdown.group].chain[link])
    }

    pub fn label_style(&self, colour: ColourRole) -> TextStyle {
        TextStyle::label(15.0 * self.request.text_scale, colour)
    }
}
