//! The deliberate changes that can be made to a scene.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::address::Part;
use super::data::Scene;
use super::group::{Link, Start};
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
        Self::Add { part, values: values.into_iter().map(|(key, value)| (key.into(), value)).collect() }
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

const GONE: &str = "that part of the scene is not there";

impl Scene {
    /// The scene after a change, or why the change cannot be made.
    pub fn changed(&self, change: &Change) -> Result<Self, Error> {
        let mut scene = self.clone();
        scene.change(change)?;
        scene.validate().map_err(|error| error.message)?;
        Ok(scene)
    }

    /// The scene with values set by address. Only the end result has to be valid as a whole.
    pub fn with(&self, settings: &[(String, Value)]) -> Result<Self, Error> {
        let mut scene = self.clone();
        for (address, value) in settings {
            let set = |(part, key)| {
                scene.clone().changed_unchecked(&Change::Set { part, key, value: value.clone() })
            };
            scene = scene.resolve(address).and_then(set).map_err(|fault| format!("{address}: {fault}"))?;
        }
        scene.validate().map_err(|error| error.message)?;
        Ok(scene)
    }

    fn changed_unchecked(mut self, change: &Change) -> Result<Self, Error> {
        self.change(change).map(|()| self)
    }

    fn change(&mut self, change: &Change) -> Result<(), Error> {
        match *change {
            Change::Set { part, ref key, ref value } => self.part_mut(part).ok_or(GONE)?.set(key, value)?,
            Change::Append { part, ref key, ref item } => {
                let params = self.part_mut(part).ok_or(GONE)?;
                let Some(Value::List(mut items)) = params.get(key) else {
                    return Err(Error::from(format!("`{key}` is not a list")));
                };
                items.push(item.clone());
                params.set(key, &Value::List(items))?;
            }
            Change::Add { part, ref values } => self.insert(part, values)?,
            Change::Remove(part) => self.remove(part)?,
            Change::MoveLink { group, from, to } => {
                let chain = &mut self
                    .groups
                    .get_mut(group)
                    .filter(|it| from.max(to) < it.chain.len())
                    .ok_or(GONE)?
                    .chain;
                let link = chain.remove(from);
                chain.insert(to, link);
            }
            Change::AddVehicle { group, position } => {
                let group = self.groups.get_mut(group).ok_or(GONE)?;
                Arc::make_mut(&mut group.vehicles).push(checked_start(position, Vec2::ZERO)?);
                group.count += 1;
            }
            Change::PlaceVehicle { group, place, position, velocity } => {
                let group = self.groups.get_mut(group).filter(|it| place < it.count).ok_or(GONE)?;
                let start = checked_start(position, velocity)?;
                // A listed vehicle also starts from there, so that a scene built by hand is saved as it looks.
                if place < group.vehicles.len() {
                    Arc::make_mut(&mut group.vehicles)[place] = start;
                }
            }
            Change::RemoveVehicle { group, place } => {
                let group = self.groups.get_mut(group).filter(|it| place < it.count).ok_or(GONE)?;
                if place < group.vehicles.len() {
                    Arc::make_mut(&mut group.vehicles).remove(place);
                }
                group.count -= 1;
            }
            Change::DragTarget(to) => _ = checked_start(to, Vec2::ZERO)?,
        }
        for group in self.groups.iter_mut().filter(|group| group.vehicles.len() > group.count) {
            Arc::make_mut(&mut group.vehicles).truncate(group.count);
        }
        Ok(())
    }

    fn insert(&mut self, part: Part, mut values: &[(String, Value)]) -> Result<(), Error> {
        fn insert<T>(list: &mut Vec<T>, index: usize, item: T) -> Result<(), Error> {
            if index > list.len() {
                return Err(GONE.into());
            }
            list.insert(index, item);
            Ok(())
        }
        match part {
            Part::Obstacle(i) => insert(&mut self.obstacles, i, Default::default())?,
            Part::Wall(i) => insert(&mut self.walls, i, Default::default())?,
            Part::Path(i) => insert(&mut self.paths, i, Default::default())?,
            Part::Field(i) => insert(&mut self.fields, i, Default::default())?,
            Part::Group(i) => insert(&mut self.groups, i, Default::default())?,
            Part::Link(group, i) => {
                let ((_, kind), rest) = values.split_first().ok_or("a behaviour needs a `kind`")?;
                let mut link = Link::of_kind(&String::from_value(kind)?)?;
                link.id = self.unused_link_id();
                insert(&mut self.groups.get_mut(group).ok_or(GONE)?.chain, i, link)?;
                values = rest;
            }
            _ => return Err("a scene has only one of those".into()),
        }
        let params = self.part_mut(part).ok_or(GONE)?;
        values.iter().try_for_each(|(key, value)| params.set(key, value))
    }

    fn remove(&mut self, part: Part) -> Result<(), Error> {
        self.part(part).ok_or(GONE)?;
        match part {
            Part::Obstacle(i) => drop(self.obstacles.remove(i)),
            Part::Wall(i) => drop(self.walls.remove(i)),
            Part::Path(i) => drop(self.paths.remove(i)),
            Part::Field(i) => drop(self.fields.remove(i)),
            Part::Group(i) => drop(self.groups.remove(i)),
            Part::Link(group, i) => drop(self.groups[group].chain.remove(i)),
            _ => return Err("a scene cannot do without that".into()),
        }
        Ok(())
    }
}

pub fn checked_start(position: Vec2, velocity: Vec2) -> Result<Start, Error> {
    let mut start = Start::default();
    start.set("position", &position.to_value())?;
    start.set("velocity", &velocity.to_value())?;
    Ok(start)
}
