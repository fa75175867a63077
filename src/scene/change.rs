//! The deliberate changes that can be made to a scene.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::address::Part;
use super::group::Start;
use crate::error::Error;
use crate::params::{ParamType, Params, Value};

/// A deliberate edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Set {
        part: Part,
        key: String,
        value: Value,
    },
    /// Adds an item to a parameter that is a list.
    Append {
        part: Part,
        key: String,
        item: Value,
    },
    /// Inserts a new part. A link's first value is its `kind`.
    Add {
        part: Part,
        values: Vec<(String, Value)>,
    },
    Remove(Part),
    MoveLink {
        group: usize,
        from: usize,
        to: usize,
    },
    AddVehicle {
        group: usize,
        position: Vec2,
    },
    PlaceVehicle {
        group: usize,
        place: usize,
        position: Vec2,
        velocity: Vec2,
    },
    RemoveVehicle {
        group: usize,
        place: usize,
    },
    DragTarget(Vec2),
}

impl Change {
    pub fn set(part: Part, key: &str, value: &impl ParamType) -> Self {
        Self::Set { part, key: key.into(), value: value.to_value() }
    }

    pub fn add<const N: usize>(part: Part, values: [(&str, Value); N]) -> Self {
        let values = values.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        Self::Add { part, values }
    }

    /// Whether other things have other numbers afterward.
    pub fn renumbers(&self) -> bool {
        !matches!(
            self,
            Self::Set { .. } | Self::Append { .. } | Self::PlaceVehicle { .. } | Self::DragTarget(_)
        )
    }

    /// The part of the scene that it changes.
    pub fn part(&self) -> Part {
        match *self {
            Self::Set { part, .. }
            | Self::Append { part, .. }
            | Self::Add { part, .. }
            | Self::Remove(part) => part,
            Self::MoveLink { group, .. }
            | Self::AddVehicle { group, .. }
            | Self::PlaceVehicle { group, .. }
            | Self::RemoveVehicle { group, .. } => Part::Group(group),
            Self::DragTarget(_) => Part::Target,
        }
    }
}

/// A start whose numbers are in the range that a file could hold.
pub fn checked_start(position: Vec2, velocity: Vec2) -> Result<Start, Error> {
    let mut start = Start::default();
    start.set("position", &position.to_value())?;
    start.set("velocity", &velocity.to_value())?;
    Ok(start)
}
