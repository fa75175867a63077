//! What is to be drawn.

use glam::Vec2;

use super::primitives::camera::Camera;
use crate::history::snapshot::Snapshot;
use crate::model::body::Body;
use crate::scene::contrast::Contrast;
use crate::scene::view::View;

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
    /// How A and B differ. Without it, their headings are bare letters.
    pub contrast: Option<&'a Contrast>,
    /// Whether A is a ghost in B's world, and not beside it.
    pub overlay: bool,
    pub view: &'a View,
    pub camera: Camera,
    /// Whether the view slides along to keep the selected vehicle in sight.
    pub keeps_in_sight: bool,
    /// How many seconds before the snapshot to draw, so that motion between steps is smooth.
    pub lag: f32,
    /// Whether title, caption and legend are written. A lesson's page has words of its own.
    pub heading: bool,
    /// Whether room is left under the world for the window's status line.
    pub status_line: bool,
    /// How much larger than usual words, arrows and the selected vehicle are.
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
            contrast: None,
            overlay: false,
            view,
            camera: Camera::default(),
            keeps_in_sight: true,
            lag: 0.0,
            heading: true,
            status_line: false,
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

    /// Whether a lesson's question is open, so that only what is given may be drawn.
    pub fn is_holding_back(&self) -> bool {
        self.revealed.is_some()
    }

    /// A step moves a body by its velocity, so going back along that finds it between two steps.
    #[inline]
    pub fn lagged_position(&self, body: &Body) -> Vec2 {
        body.position - body.velocity * self.lag
    }
}
