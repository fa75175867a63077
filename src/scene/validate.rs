//! What makes a whole scene valid: it keeps to the limits, and every name refers to something.

use super::address::Part;
use super::data::Scene;
use super::limits::{CELLS, FIELDS, GROUPS, HILLS, LINKS, PATHS, POINTS, SOLIDS, STROKES, VEHICLES};
use crate::behaviours::support::target::Target;
use crate::error::Error;
use crate::model::environment::bounds::Edges;
use crate::params::{Kind, Value, spelling};
use crate::text::shorten;

/// What is wrong with a scene, and where.
pub struct ValidationError {
    pub part: Part,
    pub key: String,
    pub message: String,
}

impl Scene {
    pub fn validate(&self) -> Result<(), ValidationError> {
        let (mut vehicles, mut solids, mut cells) = (0, 0, 0usize);
        for part in self.parts() {
            let at = |key: &str, outcome: Result<(), Error>| {
                outcome.map_err(|fault| ValidationError {
                    part,
                    key: key.into(),
                    message: format!("`{key}`: {fault}"),
                })
            };
            let some_points = |count, least| {
                at("points", POINTS.admit(count))?;
                at(
                    "points",
                    if count >= least { Ok(()) } else { Err(Error::from(format!("needs at least {least}"))) },
                )
            };
            match part {
                Part::Obstacle(i) => {
                    let corners = self.obstacles[i].points.len();
                    some_points(corners, if corners == 0 { 0 } else { 3 })?;
                    solids += corners.max(1);
                    at("obstacle", SOLIDS.admit(solids))?;
                }
                Part::Wall(i) => {
                    some_points(self.walls[i].points.len(), 2)?;
                    solids += self.walls[i].points.len() - usize::from(!self.walls[i].closed);
                    at("wall", SOLIDS.admit(solids))?;
                }
                Part::Path(i) => {
                    at("path", PATHS.admit(i + 1))?;
                    some_points(self.paths[i].points.len(), 1)?;
                    at("name", usable_name(&self.paths[i].name, self.paths[..i].iter().map(|it| &it.name)))?;
                }
                Part::Field(i) => {
                    let field = &self.fields[i];
                    cells = cells.saturating_add(field.shape(self.bounds().size).iter().product());
                    at("field", FIELDS.admit(i + 1))?;
                    at("cell", CELLS.admit(cells))?;
                    at("hills", HILLS.admit(field.hills.len()))?;
                    at("painted", STROKES.admit(field.painted.len()))?;
                    at("name", usable_name(&field.name, self.fields[..i].iter().map(|it| &it.name)))?;
                }
                Part::Group(i) => {
                    let group = &self.groups[i];
                    vehicles += group.count;
                    at("group", GROUPS.admit(i + 1))?;
                    at("count", VEHICLES.admit(vehicles))?;
                    at("behaviour", LINKS.admit(group.chain.len()))?;
                    at("name", usable_name(&group.name, self.groups[..i].iter().map(|it| &it.name)))?;
                    at("catches", self.check_reference(Kind::Group, &group.catches.0))?;
                    at("vehicles", self.check_starts(i))?;
                }
                Part::Link(group, i) => {
                    let (earlier, link) = (&self.groups[group].chain[..i], &self.groups[group].chain[i]);
                    if !link.settings.name.is_empty() {
                        at(
                            "name",
                            usable_name(&link.settings.name, earlier.iter().map(|it| &it.settings.name)),
                        )?;
                    }
                    if link.behaviour.params().get("source") == Some(Value::Text(String::new())) {
                        at("source", Err("a script needs some text".into()))?;
                    }
                    for spec in link.behaviour.params().specs() {
                        if let Some(Value::Text(name)) = link.behaviour.params().get(&spec.key) {
                            at(&spec.key, self.check_reference(spec.kind, &name))?;
                        }
                    }
                }
                _ => {}
            }
        }
        if self.groups.is_empty() {
            return Err(ValidationError {
                part: Part::Top,
                key: "group".into(),
                message: "a scene needs at least one [[group]]".into(),
            });
        }
        Ok(())
    }

    /// The names that a parameter of this kind can refer to.
    pub fn names_for(&self, kind: Kind) -> Vec<&str> {
        let groups = self.groups.iter().map(|group| &*group.name);
        match kind {
            Kind::Group => groups.collect(),
            Kind::Target => groups.chain([Target::NEXT]).collect(),
            Kind::Path => self.paths.iter().map(|path| &*path.name).collect(),
            Kind::Field => self.fields.iter().map(|field| &*field.name).collect(),
            _ => Vec::new(),
        }
    }

    fn check_reference(&self, kind: Kind, name: &str) -> Result<(), Error> {
        let names = self.names_for(kind);
        let what = match kind {
            Kind::Group | Kind::Target => "group",
            Kind::Path => "path",
            Kind::Field => "field",
            _ => return Ok(()),
        };
        match name {
            "" if names.is_empty() => Err(Error::from(format!("the scene has no [[{what}]] to follow"))),
            "" => Ok(()),
            _ => spelling::choose(what, name, &names).map(drop),
        }
    }

    fn check_starts(&self, group: usize) -> Result<(), Error> {
        let bounds = self.bounds();
        let outside =
            self.groups[group].vehicles.iter().find(|start| !bounds.region().contains(start.position));
        match outside.filter(|_| bounds.edges != Edges::Open) {
            Some(start) => Err(Error::from(format!(
                "the position {} is outside the world of size {}: move it, or set edges = \"open\"",
                start.position, bounds.size
            ))),
            None => Ok(()),
        }
    }
}

fn usable_name<'a>(name: &str, mut earlier: impl Iterator<Item = &'a String>) -> Result<(), Error> {
    if name.is_empty() || name.contains('.') {
        Err("a name must be some text without a dot".into())
    } else if earlier.any(|other| other == name) {
        Err(Error::from(format!("`{}` is used twice: give each its own name", shorten(name))))
    } else {
        Ok(())
    }
}
