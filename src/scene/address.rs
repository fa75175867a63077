//! Naming the parts of a scene and their parameters, as in `boids.cohesion.radius`.

use serde::{Deserialize, Serialize};

use super::data::Scene;
use super::group::LinkId;
use crate::error::Error;
use crate::params::{Params, Value, spelling};
use crate::text::shorten;

/// One table of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Top,
    World,
    Target,
    View,
    Obstacle(usize),
    Wall(usize),
    Path(usize),
    Field(usize),
    Group(usize),
    Link(usize, usize),
}

/// Written once, for both the shared and the mutable lookup.
macro_rules! look_up {
    ($scene:ident, $part:ident, $get:ident, $($borrow:tt)+) => {
        Some(match $part {
            Part::Top => $scene,
            Part::World => $($borrow)+ $scene.world,
            Part::Target => $($borrow)+ $scene.target,
            Part::View => $($borrow)+ $scene.view,
            Part::Obstacle(i) => $scene.obstacles.$get(i)?,
            Part::Wall(i) => $scene.walls.$get(i)?,
            Part::Path(i) => $scene.paths.$get(i)?,
            Part::Field(i) => $scene.fields.$get(i)?,
            Part::Group(i) => $scene.groups.$get(i)?,
            Part::Link(group, i) => $scene.groups.$get(group)?.chain.$get(i)?,
        })
    };
}

impl Scene {
    pub fn part(&self, part: Part) -> Option<&dyn Params> {
        look_up!(self, part, get, &)
    }

    pub fn part_mut(&mut self, part: Part) -> Option<&mut dyn Params> {
        look_up!(self, part, get_mut, &mut)
    }

    /// Where the link with this id stands now.
    pub fn part_of_link(&self, id: LinkId) -> Option<Part> {
        self.groups.iter().enumerate().find_map(|(group_index, group)| {
            let place = group.chain.iter().position(|link| link.id == id)?;
            Some(Part::Link(group_index, place))
        })
    }

    /// Every part that bears on the motion.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        let groups = self.groups.iter().enumerate().flat_map(|(index, group)| {
            std::iter::once(Part::Group(index))
                .chain((0..group.chain.len()).map(move |link| Part::Link(index, link)))
        });
        [Part::World, Part::Target]
            .into_iter()
            .chain((0..self.obstacles.len()).map(Part::Obstacle))
            .chain((0..self.walls.len()).map(Part::Wall))
            .chain((0..self.paths.len()).map(Part::Path))
            .chain((0..self.fields.len()).map(Part::Field))
            .chain(groups)
    }

    /// The address of a part, up to its last dot.
    pub fn name_of(&self, part: Part) -> String {
        match part {
            Part::Top => "scene".into(),
            Part::World => "world".into(),
            Part::Target => "target".into(),
            Part::View => "view".into(),
            Part::Obstacle(i) => format!("obstacle.{i}"),
            Part::Wall(i) => format!("wall.{i}"),
            Part::Path(i) => format!("path.{}", self.paths[i].name),
            Part::Field(i) => format!("field.{}", self.fields[i].name),
            Part::Group(i) => self.groups[i].name.clone(),
            Part::Link(group, i) => {
                format!("{}.{}", self.groups[group].name, self.groups[group].chain[i].name())
            }
        }
    }

    /// The part and the exact key that an address names.
    pub fn resolve(&self, address: &str) -> Result<(Part, String), Error> {
        let form = "an address is like `world.rate`, `GROUP.max_speed` or `GROUP.BEHAVIOUR.weight`";
        let (owner, key) = address.rsplit_once('.').ok_or(form)?;
        // A group may be called `world`, so every part of that name gets its chance.
        let mut fault = Error::invalid(form);
        for part in self.parts_called(owner)? {
            match self.part(part).ok_or(form)?.spec(key) {
                Ok(spec) => return Ok((part, spec.key.into_owned())),
                Err(unknown) => fault = unknown,
            }
        }
        Err(fault)
    }

    fn parts_called(&self, owner: &str) -> Result<Vec<Part>, Error> {
        let named: Vec<(Part, String)> =
            self.parts().chain([Part::View]).map(|part| (part, self.name_of(part))).collect();
        let of_kind = |part| match part {
            Part::Link(group, i) => {
                format!("{}.{}", self.groups[group].name, self.groups[group].chain[i].behaviour.kind())
            }
            _ => String::new(),
        };
        let folded = spelling::fold(owner);
        type Test<'a> = &'a dyn Fn(Part, &str) -> bool;
        let tests: [Test; 3] =
            [&|_, name| name == owner, &|_, name| spelling::fold(name) == folded, &|part, _| {
                !folded.is_empty() && spelling::fold(&of_kind(part)) == folded
            }];
        for test in tests {
            let parts: Vec<Part> =
                named.iter().filter(|(part, name)| test(*part, name)).map(|(part, _)| *part).collect();
            match parts[..] {
                [] => {}
                [Part::Link(..), Part::Link(..), ..] => {
                    return Err(Error::from(format!(
                        "`{owner}` could be several behaviours: give each a `name`"
                    )));
                }
                _ => return Ok(parts),
            }
        }
        let alike = named.iter().filter(|(_, name)| name.contains('.') == owner.contains('.'));
        let names: Vec<&str> = alike.map(|(_, name)| &**name).rev().take(40).collect();
        spelling::choose("name", owner, &names).map(|_| Vec::new())
    }

    /// What another scene has otherwise, as `address: here → there`.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let mut lines = Vec::new();
        let names = |scene: &Self| scene.parts().map(|part| (scene.name_of(part), part)).collect::<Vec<_>>();
        let (ours, theirs) = (names(self), names(other));
        let counterpart: std::collections::HashMap<_, _> = theirs.iter().rev().cloned().collect();
        let known: std::collections::HashSet<_> = ours.iter().map(|(name, _)| name).collect();
        for (name, part) in &ours {
            let same_place = other.part(*part).filter(|_| other.name_of(*part) == *name);
            let (Some(here), Some(there)) =
                (self.part(*part), same_place.or_else(|| other.part(*counterpart.get(name)?)))
            else {
                lines.push(format!("{name}: removed"));
                continue;
            };
            if same_place.is_none() {
                lines.push(format!("{name}: moved"));
            }
            for spec in here.specs() {
                let brief = |value: &Value| shorten(&value.to_string());
                match (here.get(&spec.key), there.get(&spec.key)) {
                    (Some(a), Some(b)) if a != b && brief(&a).len() + brief(&b).len() < 50 => {
                        lines.push(format!("{name}.{}: {a} → {b}", spec.key));
                    }
                    (a, b) if a != b => lines.push(format!("{name}.{}: changed", spec.key)),
                    _ => {}
                }
            }
        }
        lines.extend(
            theirs.iter().filter(|(name, _)| !known.contains(name)).map(|(name, _)| format!("{name}: added")),
        );
        let moved = self.groups.iter().zip(&other.groups).filter(|(a, b)| a.vehicles != b.vehicles);
        lines.extend(moved.map(|(group, _)| format!("{}.vehicles: changed", group.name)));
        lines
    }
}
