//! What a behaviour can aim at.

use glam::Vec2;

use crate::error::Error;
use crate::model::body::Body;
use crate::params::{Kind, ParamType, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The scene's target, which the mouse can take over.
    Main,
    /// The nearest member of a group, or else [`Target::NEXT`].
    Named(String),
    Point(Vec2),
}

impl Target {
    /// Names the next member of one's own group, unless a group is called that.
    pub const NEXT: &str = "next";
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
pub struct Quarry {
    pub position: Vec2,
    pub velocity: Vec2,
    pub heading: Vec2,
    pub radius: f32,
}

impl Quarry {
    pub fn new(body: Body, radius: f32) -> Self {
        Self { position: body.position, velocity: body.velocity, heading: body.heading, radius }
    }
}
