//! Making a change to a scene. The old scene stays as it was, so a refused change changes nothing.

use std::sync::Arc;

use glam::Vec2;

use super::address::{Part, Setting};
use super::change::{Change, checked_start};
use super::data::Scene;
use super::group::Group;
use super::link::Link;
use super::view::View;
use crate::error::Error;
use crate::model::environment::field::Field;
use crate::model::environment::path::Path;
use crate::model::environment::wall::Wall;
use crate::params::{ParamType, Params, Value, spelling};

fn not_there() -> Error {
    Error::invalid("that part of the scene is not there")
}

impl Scene {
    /// The scene after a change, or why the change cannot be made.
    pub fn changed(&self, change: &Change) -> Result<Self, Error> {
        let mut scene = self.clone();
        scene.apply(change)?;
        scene.validate()?;
        Ok(scene)
    }

    /// For following a log: skips what a replay would skip, and leaves it to the replay to say so.
    pub fn change_if_possible(&mut self, change: &Change) {
        if let Ok(changed) = self.changed(change) {
            *self = changed;
        }
    }

    /// The scene with values set by address. Only the end result has to be valid as a whole.
    pub fn with(&self, settings: &[Setting]) -> Result<Self, Error> {
        let mut scene = self.clone();
        for (address, value) in settings {
            scene.set_by_address(address, value).map_err(|error| error.about(address))?;
        }
        scene.validate()?;
        Ok(scene)
    }

    fn set_by_address(&mut self, address: &str, value: &Value) -> Result<(), Error> {
        let (part, key) = self.resolve(address)?;
        self.apply(&Change::Set { part, key, value: value.clone() })
    }

    /// Makes a change without asking whether the whole is still valid. After an error, it may be half made.
    pub fn apply(&mut self, change: &Change) -> Result<(), Error> {
        match change {
            Change::Set { part, key, value } => self.set_value(*part, key, value)?,
            Change::Append { part, key, item } => self.append(*part, key, item)?,
            Change::Add { part, values } => self.add(*part, values)?,
            Change::Remove(part) => self.remove(*part)?,
            Change::MoveLink { group, from, to } => self.group_mut(*group)?.move_link(*from, *to)?,
            Change::AddVehicle { group, position } => self.group_mut(*group)?.add_vehicle(*position)?,
            Change::PlaceVehicle { group, place, position, velocity } => {
                self.group_mut(*group)?.place_vehicle(*place, *position, *velocity)?;
            }
            Change::RemoveVehicle { group, place } => self.group_mut(*group)?.remove_vehicle(*place)?,
            Change::DragTarget(position) => {
                // It moves only the running target, but must be somewhere that a file could name.
                checked_start(*position, Vec2::ZERO)?;
            }
        }
        // What is plotted may go with a zone, a state or a script's old text. That is no reason to refuse.
        if change.part() != Part::View && self.check_quantity(&self.view.plot).is_err() {
            self.view.plot = View::default().plot;
        }
        for group in &mut self.groups {
            if group.vehicles.len() > group.count {
                Arc::make_mut(&mut group.vehicles).truncate(group.count);
            }
        }
        Ok(())
    }

    fn params_mut(&mut self, part: Part) -> Result<&mut dyn Params, Error> {
        self.part_mut(part).ok_or_else(not_there)
    }

    fn group_mut(&mut self, index: usize) -> Result<&mut Group, Error> {
        self.groups.get_mut(index).ok_or_else(not_there)
    }

    fn set_value(&mut self, part: Part, key: &str, value: &Value) -> Result<(), Error> {
        if spelling::fold(key) != "name" {
            let unit = self.world.unit;
            return unit.set(self.params_mut(part)?, key, value);
        }
        let before = self.clone();
        self.params_mut(part)?.set(key, value)?;
        self.follow_rename(&before, part)
    }

    fn append(&mut self, part: Part, key: &str, item: &Value) -> Result<(), Error> {
        // A hand draws these an item at a time, and must not pay for writing out the earlier ones each time.
        match (part, key) {
            (Part::Path(i), "points") if i < self.paths.len() => {
                self.paths[i].points.extend(with_only::<Path>(key, item)?.points);
            }
            (Part::Wall(i), "points") if i < self.walls.len() => {
                self.walls[i].points.extend(with_only::<Wall>(key, item)?.points);
            }
            (Part::Field(i), "painted") if i < self.fields.len() => {
                self.fields[i].painted.extend(with_only::<Field>(key, item)?.painted);
            }
            _ => self.append_to_any_list(part, key, item)?,
        }
        Ok(())
    }

    fn append_to_any_list(&mut self, part: Part, key: &str, item: &Value) -> Result<(), Error> {
        let params = self.params_mut(part)?;
        let Some(Value::List(mut items)) = params.get(key) else {
            return Err(Error::invalid(format!("`{key}` is not a list")));
        };
        items.push(item.clone());
        params.set(key, &Value::List(items))
    }

    fn add(&mut self, part: Part, mut values: &[(String, Value)]) -> Result<(), Error> {
        match part {
            Part::Obstacle(i) => insert(&mut self.obstacles, i, Default::default())?,
            Part::Wall(i) => insert(&mut self.walls, i, Default::default())?,
            Part::Path(i) => insert(&mut self.paths, i, Default::default())?,
            Part::Field(i) => insert(&mut self.fields, i, Default::default())?,
            Part::Group(i) => insert(&mut self.groups, i, Default::default())?,
            Part::Claim(i) => insert(&mut self.claims, i, Default::default())?,
            Part::Zone(i) => insert(&mut self.zones, i, Default::default())?,
            Part::Source(i) => insert(&mut self.sources, i, Default::default())?,
            Part::State(group, i) => insert(&mut self.group_mut(group)?.states, i, Default::default())?,
            Part::Transition(group, i) => {
                insert(&mut self.group_mut(group)?.transitions, i, Default::default())?
            }
            Part::Task if self.task.is_none() => self.task = Some(Default::default()),
            Part::Link(group, i) => {
                let [(_, kind), rest @ ..] = values else {
                    return Err(Error::invalid("a behaviour needs a `kind`"));
                };
                let mut link = Link::of_kind(&String::from_value(kind)?)?;
                link.id = self.unused_link_id();
                insert(&mut self.group_mut(group)?.chain, i, link)?;
                values = rest;
            }
            Part::Top | Part::World | Part::Target | Part::View | Part::Map | Part::Task => {
                return Err(Error::invalid("a scene has only one of those"));
            }
        }
        let unit = self.world.unit;
        let params = self.params_mut(part)?;
        unit.set_defaults(params);
        for (key, value) in values {
            params.set(key, value)?;
        }
        Ok(())
    }

    fn remove(&mut self, part: Part) -> Result<(), Error> {
        self.spend_link_ids();
        match part {
            Part::Obstacle(i) => remove(&mut self.obstacles, i),
            Part::Wall(i) => remove(&mut self.walls, i),
            Part::Path(i) => remove(&mut self.paths, i),
            Part::Field(i) => remove(&mut self.fields, i),
            Part::Group(i) => remove(&mut self.groups, i),
            Part::Link(group, i) => remove(&mut self.group_mut(group)?.chain, i),
            Part::Claim(i) => remove(&mut self.claims, i),
            Part::Zone(i) => {
                self.forget_zone(i);
                remove(&mut self.zones, i)
            }
            Part::Source(i) => remove(&mut self.sources, i),
            Part::State(group, i) => {
                let group = self.group_mut(group)?;
                group.forget_state(i);
                remove(&mut group.states, i)
            }
            Part::Transition(group, i) => remove(&mut self.group_mut(group)?.transitions, i),
            Part::Task => self.task.take().map(drop).ok_or_else(not_there),
            Part::Top | Part::World | Part::Target | Part::View | Part::Map => {
                Err(Error::invalid("a scene cannot do without that"))
            }
        }
    }
}

impl Group {
    fn move_link(&mut self, from: usize, to: usize) -> Result<(), Error> {
        if from.max(to) >= self.chain.len() {
            return Err(not_there());
        }
        let link = self.chain.remove(from);
        self.chain.insert(to, link);
        Ok(())
    }

    fn add_vehicle(&mut self, position: Vec2) -> Result<(), Error> {
        let start = checked_start(position, Vec2::ZERO)?;
        Arc::make_mut(&mut self.vehicles).push(start);
        self.count += 1;
        Ok(())
    }

    fn place_vehicle(&mut self, place: usize, position: Vec2, velocity: Vec2) -> Result<(), Error> {
        if place >= self.count {
            return Err(not_there());
        }
        let start = checked_start(position, velocity)?;
        // A listed vehicle also starts from there, so that a scene built by hand is saved as it looks.
        if place < self.vehicles.len() {
            let listed = &mut Arc::make_mut(&mut self.vehicles)[place];
            listed.position = start.position;
            listed.velocity = start.velocity;
        }
        Ok(())
    }

    fn remove_vehicle(&mut self, place: usize) -> Result<(), Error> {
        if place >= self.count {
            return Err(not_there());
        }
        if place < self.vehicles.len() {
            Arc::make_mut(&mut self.vehicles).remove(place);
        }
        self.count -= 1;
        Ok(())
    }
}

/// A part whose list under `key` is that one item, checked as any other would be.
fn with_only<P: Params + Default>(key: &str, item: &Value) -> Result<P, Error> {
    let mut params = P::default();
    params.set(key, &Value::List(vec![item.clone()]))?;
    Ok(params)
}

fn insert<T>(list: &mut Vec<T>, index: usize, item: T) -> Result<(), Error> {
    if index > list.len() {
        return Err(not_there());
    }
    list.insert(index, item);
    Ok(())
}

fn remove<T>(list: &mut Vec<T>, index: usize) -> Result<(), Error> {
    if index >= list.len() {
        return Err(not_there());
    }
    list.remove(index);
    Ok(())
}
