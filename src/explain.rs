//! Explaining is running a behaviour again with a listener.
//!
//! A behaviour passes its intermediate values through `why`. Stepping hands it [`Silent`], which
//! compiles away; the inspector and the picture hand it a list of [`Note`]s. So what is shown is
//! what was computed, never a second formula.

use std::borrow::Cow;

use glam::Vec2;

use crate::math::half_planes::HalfPlane;
use crate::math::rect::Region;

pub type Label = Cow<'static, str>;

/// A vehicle may have a million neighbours, and nobody can read that many lines.
pub const MAX_NOTES: usize = 400;

/// One line of arithmetic, or one piece of construction geometry in world coordinates.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Remark(Label),
    Number(Label, f32),
    Vector(Label, Vec2),
    /// The velocity that the behaviour would like to have.
    Desired(Vec2),
    /// A circle round something other than the vehicle.
    Zone(Label, Vec2, f32),
    /// A circle that travels with the vehicle.
    Circle(Label, Vec2, f32),
    Point(Label, Vec2),
    /// Where the vehicle will be if it does not steer.
    Future(Vec2),
    /// Where the vehicle means to be; the `off_mark` measure is the distance to it.
    Mark(Label, Vec2),
    Line(Vec2, Vec2),
    /// A point on a surface, and the direction out of it.
    Normal(Vec2, Vec2),
    Area(Label, Region),
    /// The square of a field that is read, and the way that it points.
    Cell(Region, Vec2),
    /// How far and how wide the vehicle looks.
    View {
        radius: f32,
        angle: f32,
    },
    Neighbour {
        id: u32,
        offset: Vec2,
    },
    /// The way that the behaviour would like to face.
    Facing(Vec2),
    /// The velocities that are open to the vehicle: those up to its top speed, and inside every half-plane.
    VelocitySpace {
        max_speed: f32,
        half_planes: Vec<HalfPlane>,
        wanted: Vec2,
        chosen: Vec2,
    },
    /// One direction of context steering, with its scores from 0 to 1.
    Spoke {
        direction: Vec2,
        interest: f32,
        danger: f32,
    },
}

/// A listener to a behaviour's working. A method that takes a value gives it back, so that it can be
/// wrapped round part of a formula.
pub trait Explain {
    /// Whether anyone listens, for the rare working that is too costly to prepare otherwise.
    #[doc(hidden)]
    const LISTENING: bool;

    /// Takes a closure, so that a note that nobody hears is never made.
    #[doc(hidden)]
    fn note(&mut self, note: impl FnOnce() -> Note);

    /// Shows a line of arithmetic that comes to a number.
    fn number(&mut self, label: &'static str, number: f32) -> f32 {
        self.note(|| Note::Number(label.into(), number));
        number
    }

    /// Shows a line of arithmetic that comes to a vector.
    fn vector(&mut self, label: &'static str, vector: Vec2) -> Vec2 {
        self.note(|| Note::Vector(label.into(), vector));
        vector
    }

    /// Marks a point on the stage.
    fn point(&mut self, label: &'static str, at: Vec2) -> Vec2 {
        self.note(|| Note::Point(label.into(), at));
        at
    }

    /// Marks where the vehicle will be if it does not steer.
    fn future(&mut self, at: Vec2) -> Vec2 {
        self.note(|| Note::Future(at));
        at
    }

    /// Marks where the vehicle means to be. The `off_mark` measure is the distance to it.
    fn mark(&mut self, label: &'static str, at: Vec2) -> Vec2 {
        self.note(|| Note::Mark(label.into(), at));
        at
    }

    /// Draws a circle round something other than the vehicle.
    fn zone(&mut self, label: &'static str, centre: Vec2, radius: f32) {
        self.note(|| Note::Zone(label.into(), centre, radius));
    }

    /// Draws a circle that travels with the vehicle.
    fn circle(&mut self, label: &'static str, centre: Vec2, radius: f32) {
        self.note(|| Note::Circle(label.into(), centre, radius));
    }

    /// Draws a line.
    fn line(&mut self, from: Vec2, to: Vec2) {
        self.note(|| Note::Line(from, to));
    }

    /// Shows a line of words.
    fn remark(&mut self, remark: &'static str) {
        self.note(|| Note::Remark(remark.into()));
    }

    /// Gives no force, and says why. Having nothing to react to is no reason to brake.
    fn nothing(&mut self, reason: &'static str) -> Vec2 {
        self.remark(reason);
        Vec2::ZERO
    }
}

/// The listener while the world steps.
#[derive(Default)]
pub struct Silent;

impl Explain for Silent {
    const LISTENING: bool = false;

    #[inline(always)]
    fn note(&mut self, _: impl FnOnce() -> Note) {}
}

impl Explain for Vec<Note> {
    const LISTENING: bool = true;

    fn note(&mut self, note: impl FnOnce() -> Note) {
        let note = note();
        let is_neighbour = matches!(note, Note::Neighbour { .. });
        if self.len() < MAX_NOTES || !is_neighbour {
            self.push(note);
        }
    }
}
