//! What a behaviour can aim at.

use glam::Vec2;

use crate::error::Error;
use crate::model::body::Body;
use crate::params::{Kind, ParamType, Value};

/// What a behaviour aims at. As a parameter, it is the `target` key of a scene file and a menu in the window.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// The scene's target, which the mouse can take over.
    Main,
    /// The nearest member of a group, or else `"next"` or `"goal"`.
    Named(String),
    /// A fixed place.
    Point(Vec2),
}

impl Target {
    /// Names the next member of one's own group, unless a group is called that.
    pub(crate) const NEXT: &str = "next";
    /// Names each vehicle's own goal, likewise.
    pub(crate) const GOAL: &str = "goal";
    pub(crate) const WORDS: [&str; 2] = [Self::NEXT, Self::GOAL];
}

impl ParamType for Target {
    const KIND: Kind = Kind::Target;

    fn to_value(&self) -> Value {
        match self {
            Self::Main => Value::Text(String::new()),
            Self::Named(name) => name.to_value(),
            Self::Point(point) => point.to_value(),
        }
    }

    fn from_value(value: &Value) -> Result<Self, Error> {
        match value {
            Value::Text(name) if name.is_empty() => Ok(Self::Main),
            Value::Text(name) => Ok(Self::Named(name.clone())),
            Value::List(_) => Vec2::from_value(value).map(Self::Point),
            _ => Err(value.expected("a group's name or a point [x, y]")),
        }
    }
}

/// A target, found.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Quarry {
    /// In px. A vehicle is placed the short way across a wrapping edge.
    pub position: Vec2,
    /// In px/s.
    pub velocity: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    /// The size of its body, which for a point is 0.
    pub radius: f32,
}

impl Quarry {
    pub(crate) fn new(body: Body, radius: f32) -> Self {
        Self { position: body.position, velocity: body.velocity, heading: body.heading, radius }
    }
}
