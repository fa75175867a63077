//! Naming the parts of a scene and their parameters, as in `boids.cohesion.radius`.

use serde::{Deserialize, Serialize};

use super::data::Scene;
use super::link::{Link, LinkId};
use crate::error::Error;
use crate::model::environment::zone::Area;
use crate::params::{Kind, Params, Spec, Value, spelling};

const ADDRESS_FORM: &str = "an address is like `world.rate`, `GROUP.max_speed` or `GROUP.BEHAVIOUR.weight`";
/// More names than this would make a message too long to read.
const MAX_SUGGESTIONS: usize = 40;

/// An address, and the value to give it.
pub type Setting = (String, Value);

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
    Task,
    Claim(usize),
    Zone(usize),
    Source(usize),
    /// These two have their group's place first, as a link does.
    State(usize, usize),
    Transition(usize, usize),
    Map,
}

impl Part {
    /// The group that it is, or is in.
    pub fn group(self) -> Option<usize> {
        match self {
            Self::Group(group)
            | Self::Link(group, _)
            | Self::State(group, _)
            | Self::Transition(group, _) => Some(group),
            _ => None,
        }
    }
}

impl Scene {
    /// Whether a key means anything to its part as that now is: a wheelbase means nothing to a ship.
    pub fn has_use_for(&self, part: Part, key: &str) -> bool {
        match part {
            Part::Group(group) => self.groups[group].has_use_for(key),
            Part::Zone(zone) => match key {
                "radius" => matches!(self.zones[zone].shape(), Area::Circle { .. }),
                "area" => self.zones[zone].line.is_none(),
                _ => true,
            },
            _ => true,
        }
    }

    /// The names that a parameter of this part can refer to.
    pub fn names_at(&self, part: Part, kind: Kind) -> Vec<&str> {
        match part.group().and_then(|group| self.groups.get(group)) {
            Some(group) if kind == Kind::State => {
                group.states.iter().map(|state| state.name.as_str()).collect()
            }
            Some(_) | None => self.names_for(kind),
        }
    }

    pub fn part(&self, part: Part) -> Option<&dyn Params> {
        Some(match part {
            Part::Top => self,
            Part::World => &self.world,
            Part::Target => &self.target,
            Part::View => &self.view,
            Part::Map => &self.map,
            Part::Obstacle(i) => self.obstacles.get(i)?,
            Part::Wall(i) => self.walls.get(i)?,
            Part::Path(i) => self.paths.get(i)?,
            Part::Field(i) => self.fields.get(i)?,
            Part::Group(i) => self.groups.get(i)?,
            Part::Link(group, i) => self.groups.get(group)?.chain.get(i)?,
            Part::Task => self.task.as_ref()?,
            Part::Claim(i) => self.claims.get(i)?,
            Part::Zone(i) => self.zones.get(i)?,
            Part::Source(i) => self.sources.get(i)?,
            Part::State(group, i) => self.groups.get(group)?.states.get(i)?,
            Part::Transition(group, i) => self.groups.get(group)?.transitions.get(i)?,
        })
    }

    pub fn part_mut(&mut self, part: Part) -> Option<&mut dyn Params> {
        Some(match part {
            Part::Top => self,
            Part::World => &mut self.world,
            Part::Target => &mut self.target,
            Part::View => &mut self.view,
            Part::Map => &mut self.map,
            Part::Obstacle(i) => self.obstacles.get_mut(i)?,
            Part::Wall(i) => self.walls.get_mut(i)?,
            Part::Path(i) => self.paths.get_mut(i)?,
            Part::Field(i) => self.fields.get_mut(i)?,
            Part::Group(i) => self.groups.get_mut(i)?,
            Part::Link(group, i) => self.groups.get_mut(group)?.chain.get_mut(i)?,
            Part::Task => self.task.as_mut()?,
            Part::Claim(i) => self.claims.get_mut(i)?,
            Part::Zone(i) => self.zones.get_mut(i)?,
            Part::Source(i) => self.sources.get_mut(i)?,
            Part::State(group, i) => self.groups.get_mut(group)?.states.get_mut(i)?,
            Part::Transition(group, i) => self.groups.get_mut(group)?.transitions.get_mut(i)?,
        })
    }

    /// Where the link with this id stands now.
    pub fn part_of_link(&self, id: LinkId) -> Option<Part> {
        self.groups.iter().enumerate().find_map(|(group_index, group)| {
            let place = group.chain.iter().position(|link| link.id == id)?;
            Some(Part::Link(group_index, place))
        })
    }

    /// The link that a part is, if it is one.
    pub fn link_at(&self, part: Part) -> Option<&Link> {
        let Part::Link(group, place) = part else { return None };
        self.groups.get(group)?.chain.get(place)
    }

    /// Every part that bears on the motion.
    pub fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let obstacles = (0..self.obstacles.len()).map(Part::Obstacle);
        let walls = (0..self.walls.len()).map(Part::Wall);
        [Part::World, Part::Target].into_iter().chain(obstacles).chain(walls).chain(self.parts_with_names())
    }

    fn parts_with_names(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        parts.extend((!self.map.is_empty()).then_some(Part::Map));
        parts.extend((0..self.paths.len()).map(Part::Path));
        parts.extend((0..self.fields.len()).map(Part::Field));
        parts.extend((0..self.zones.len()).map(Part::Zone));
        parts.extend((0..self.sources.len()).map(Part::Source));
        for (index, group) in self.groups.iter().enumerate() {
            parts.push(Part::Group(index));
            parts.extend((0..group.states.len()).map(|place| Part::State(index, place)));
            parts.extend((0..group.transitions.len()).map(|place| Part::Transition(index, place)));
            parts.extend((0..group.chain.len()).map(|place| Part::Link(index, place)));
        }
        parts
    }

    /// The address of a part, up to its last dot.
    pub fn name_of(&self, part: Part) -> String {
        match part {
            Part::Top => "scene".into(),
            Part::World => "world".into(),
            Part::Target => "target".into(),
            Part::View => "view".into(),
            Part::Map => "map".into(),
            Part::Task => "task".into(),
            Part::Claim(i) => format!("claim.{i}"),
            Part::Obstacle(i) => format!("obstacle.{i}"),
            Part::Wall(i) => format!("wall.{i}"),
            Part::Path(i) => format!("path.{}", self.paths[i].name),
            Part::Field(i) => format!("field.{}", self.fields[i].name),
            Part::Zone(i) => format!("zone.{}", self.zones[i].name),
            Part::Source(i) => format!("source.{}", self.sources[i].name),
            Part::State(group, i) => {
                format!("{}.state.{}", self.groups[group].name, self.groups[group].states[i].name)
            }
            Part::Transition(group, i) => format!("{}.transition.{i}", self.groups[group].name),
            Part::Group(i) => self.groups[i].name.clone(),
            Part::Link(group, i) => {
                format!("{}.{}", self.groups[group].name, self.groups[group].chain[i].name())
            }
        }
    }

    /// Whether some link, in any group, has this name or is of this kind.
    pub fn check_link_name(&self, name: &str) -> Result<(), Error> {
        if self.links().any(|link| link.answers_to(name)) {
            return Ok(());
        }
        let names: Vec<&str> = self.links().map(Link::name).take(MAX_SUGGESTIONS).collect();
        Err(spelling::unknown("behaviour", name, &names))
    }

    /// The part and the exact key that an address names.
    pub fn resolve(&self, address: &str) -> Result<(Part, String), Error> {
        let mut error = Error::invalid(ADDRESS_FORM);
        let Some((owner, key)) = address.rsplit_once('.') else { return Err(error) };
        // A group may be called `world`, so every part of that name gets its chance.
        for part in self.parts_called(owner)? {
            let Some(params) = self.part(part) else { continue };
            match params.spec(key) {
                Ok(spec) => return Ok((part, spec.key.into_owned())),
                Err(unknown_key) => error = unknown_key,
            }
        }
        Err(error)
    }

    /// The declaration of the parameter at an address, in the world's unit.
    pub fn spec_at(&self, address: &str) -> Result<Spec, Error> {
        let (part, key) = self.resolve(address)?;
        let params = self.part(part).expect("an address resolves only to a part that is there");
        Ok(self.world.unit.suit(params.spec(&key)?))
    }

    /// The parts of that very name; or else of that name in another spelling; or else the links of that kind.
    pub(super) fn parts_called(&self, owner: &str) -> Result<Vec<Part>, Error> {
        let folded = spelling::fold(owner);
        let named = self.with_names(self.parts_that_may_be(&folded));

        let mut found = parts_where(&named, |_, name| name == owner);
        if found.is_empty() {
            found = parts_where(&named, |_, name| spelling::fold(name) == folded);
        }
        if found.is_empty() {
            found = parts_where(&named, |part, _| {
                self.address_by_kind(part).is_some_and(|address| spelling::fold(&address) == folded)
            });
        }
        match found[..] {
            [] => Err(unknown_owner(owner, &self.with_names(self.parts().chain([Part::View])))),
            [Part::Link(..), Part::Link(..), ..] => {
                Err(Error::invalid(format!("`{owner}` could be several behaviours: give each a `name`")))
            }
            [_, ..] => Ok(found),
        }
    }

    /// Of what may be thousands of obstacles and walls, only those whose number ends the name.
    fn parts_that_may_be(&self, owner: &str) -> Vec<Part> {
        let mut parts = vec![Part::World, Part::Target];
        if let Some((_, ending)) = owner.rsplit_once('.')
            && let Ok(number) = ending.parse()
        {
            parts.extend([Part::Obstacle(number), Part::Wall(number)]);
            parts.retain(|&part| self.part(part).is_some());
        }
        parts.extend(self.parts_with_names());
        parts.push(Part::View);
        parts
    }

    fn with_names(&self, parts: impl IntoIterator<Item = Part>) -> Vec<(Part, String)> {
        parts.into_iter().map(|part| (part, self.name_of(part))).collect()
    }

    /// A link with a name of its own still answers to its kind.
    fn address_by_kind(&self, part: Part) -> Option<String> {
        let Part::Link(group, place) = part else { return None };
        let group = &self.groups[group];
        Some(format!("{}.{}", group.name, group.chain[place].behaviour.kind()))
    }
}

fn parts_where(named: &[(Part, String)], is_wanted: impl Fn(Part, &str) -> bool) -> Vec<Part> {
    named.iter().filter(|(part, name)| is_wanted(*part, name)).map(|(part, _)| *part).collect()
}

fn unknown_owner(owner: &str, named: &[(Part, String)]) -> Error {
    // From the end, where the groups are, since a scene may have thousands of obstacles.
    let names = named.iter().rev().map(|(_, name)| name.as_str());
    let alike = names.filter(|name| name.contains('.') == owner.contains('.'));
    let suggestions: Vec<&str> = alike.take(MAX_SUGGESTIONS).collect();
    spelling::unknown("name", owner, &suggestions)
}
