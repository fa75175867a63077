//! What makes a whole scene valid: it keeps to the limits, and every name refers to something.

use glam::Vec2;

use super::address::Part;
use super::data::Scene;
use super::limits::{
    CELLS, FIELDS, GROUPS, HILLS, LINKS, PATHS, POINTS, SCRIPTED_CELLS, SOLIDS, SOURCES, STATES, STROKES,
    TRANSITIONS, VEHICLES, ZONES,
};
use crate::behaviours::script::FieldProgram;
use crate::behaviours::support::target::Target;
use crate::error::{Error, ErrorKind};
use crate::model::environment::bounds::Edges;
use crate::model::environment::field::{Field, Pattern};
use crate::params::spelling::Nearest;
use crate::params::{Kind, Value, slips, spelling};
use crate::text::shorten;

/// What is wrong with a scene, and where, so that a reader can find the line.
pub struct ValidationError {
    pub part: Part,
    pub key: String,
    pub error: Error,
}

impl From<ValidationError> for Error {
    fn from(invalid: ValidationError) -> Self {
        invalid.error
    }
}

impl Scene {
    pub fn validate(&self) -> Result<(), ValidationError> {
        let mut validator = Validator { scene: self, part: Part::Top, vehicles: 0, solids: 0, cells: 0 };
        for part in self.parts() {
            validator.check_part(part)?;
        }
        if self.groups.is_empty() {
            let error = Error::invalid("a scene needs at least one [[group]]");
            return Err(ValidationError { part: Part::Top, key: "group".into(), error });
        }
        Ok(())
    }
}

/// Goes through the parts in turn, and adds up what has a limit for the whole scene.
struct Validator<'a> {
    scene: &'a Scene,
    /// The one that is being checked.
    part: Part,
    vehicles: usize,
    solids: usize,
    cells: usize,
}

impl Validator<'_> {
    fn check_part(&mut self, part: Part) -> Result<(), ValidationError> {
        self.part = part;
        match part {
            Part::Obstacle(index) => self.check_obstacle(index),
            Part::Wall(index) => self.check_wall(index),
            Part::Path(index) => self.check_path(index),
            Part::Field(index) => self.check_field(index),
            Part::Group(index) => self.check_group(index),
            Part::Link(group, place) => self.check_link(group, place),
            Part::Zone(index) => self.check_zone(index),
            Part::Source(index) => self.check_source(index),
            Part::State(group, place) => self.check_state(group, place),
            Part::Transition(group, place) => self.check_transition(group, place),
            // A measure may come and go with a script's text, so an unknown one is only a warning.
            Part::View | Part::Claim(_) => Ok(()),
            // The ranges of their parameters are all that they must keep to.
            Part::Top | Part::World | Part::Target | Part::Map | Part::Task => Ok(()),
        }
    }

    /// Lays any error at a key of the present part.
    fn at(&self, key: &str, outcome: Result<(), Error>) -> Result<(), ValidationError> {
        outcome.map_err(|error| ValidationError {
            part: self.part,
            key: key.into(),
            error: error.about(format_args!("`{key}`")),
        })
    }

    fn check_obstacle(&mut self, index: usize) -> Result<(), ValidationError> {
        let corners = self.scene.obstacles[index].points.len();
        let is_circle = corners == 0;
        if !is_circle {
            self.at("points", check_points(corners, 3))?;
        }
        self.solids += corners.max(1);
        self.at("obstacle", SOLIDS.check(self.solids))
    }

    fn check_wall(&mut self, index: usize) -> Result<(), ValidationError> {
        let wall = &self.scene.walls[index];
        let corners = wall.points.len();
        self.at("points", check_points(corners, 2))?;
        self.solids += if wall.closed { corners } else { corners - 1 };
        self.at("wall", SOLIDS.check(self.solids))
    }

    fn check_path(&self, index: usize) -> Result<(), ValidationError> {
        let path = &self.scene.paths[index];
        let earlier_names = self.scene.paths[..index].iter().map(|earlier| &earlier.name);
        self.at("path", PATHS.check(index + 1))?;
        self.at("points", check_points(path.points.len(), 1))?;
        self.at("name", check_name(&path.name, earlier_names))
    }

    fn check_field(&mut self, index: usize) -> Result<(), ValidationError> {
        let field = &self.scene.fields[index];
        let earlier_names = self.scene.fields[..index].iter().map(|earlier| &earlier.name);
        let [columns, rows] = field.shape(self.scene.bounds().size);
        self.cells = self.cells.saturating_add(columns.saturating_mul(rows));
        self.at("field", FIELDS.check(index + 1))?;
        self.at("cell", CELLS.check(self.cells))?;
        if field.kind == Pattern::Script {
            self.at("cell", SCRIPTED_CELLS.check(columns * rows))?;
            self.at("source", check_field_script(field, self.scene.bounds().size))?;
        }
        self.at("hills", HILLS.check(field.hills.len()))?;
        self.at("painted", STROKES.check(field.painted.len()))?;
        self.at("name", check_name(&field.name, earlier_names))
    }

    fn check_zone(&self, index: usize) -> Result<(), ValidationError> {
        let zone = &self.scene.zones[index];
        let earlier_names = self.scene.zones[..index].iter().map(|earlier| &earlier.name);
        self.at("zone", ZONES.check(index + 1))?;
        self.at("name", check_counted_name(&zone.name, earlier_names))?;
        self.at("group", check_reference(self.scene, Kind::Group, &zone.group.0))
    }

    fn check_source(&self, index: usize) -> Result<(), ValidationError> {
        let source = &self.scene.sources[index];
        let earlier_names = self.scene.sources[..index].iter().map(|earlier| &earlier.name);
        self.at("source", SOURCES.check(index + 1))?;
        self.at("name", check_name(&source.name, earlier_names))?;
        self.at("group", check_reference(self.scene, Kind::Group, &source.group.0))
    }

    fn check_state(&self, group: usize, place: usize) -> Result<(), ValidationError> {
        let states = &self.scene.groups[group].states;
        self.at("state", STATES.check(place + 1))?;
        self.at(
            "name",
            check_counted_name(&states[place].name, states[..place].iter().map(|earlier| &earlier.name)),
        )
    }

    fn check_transition(&self, group: usize, place: usize) -> Result<(), ValidationError> {
        let transition = &self.scene.groups[group].transitions[place];
        self.at("transition", TRANSITIONS.check(place + 1))?;
        if transition.to.0.is_empty() {
            return self.at("to", Err(Error::invalid("a transition needs the state that it leads to")));
        }
        self.at("from", self.check_state_name(&transition.from.0))?;
        self.at("to", self.check_state_name(&transition.to.0))?;
        if let Target::Named(name) = &transition.target {
            self.at("target", check_reference(self.scene, Kind::Target, name))?;
        }
        if transition.has_use_for("zone") && self.scene.zones.is_empty() {
            let message = "the scene has no zone yet: draw one with the Zone tool, or write a [[zone]]";
            return self.at("when", Err(Error::new(ErrorKind::UnknownName, message)));
        }
        if transition.zone.0.is_empty() {
            return Ok(());
        }
        self.at("zone", check_reference(self.scene, Kind::Zone, &transition.zone.0))
    }

    /// Among the states of the present part's group. No name is no error.
    fn check_state_name(&self, name: &str) -> Result<(), Error> {
        let names = self.scene.names_at(self.part, Kind::State);
        if name.is_empty() {
            Ok(())
        } else if names.is_empty() {
            let message =
                format!("the group has no states: add [[group.state]] with name = \"{}\"", shorten(name));
            Err(Error::new(ErrorKind::UnknownName, message))
        } else {
            spelling::choose("state", name, &names).map(drop)
        }
    }

    fn check_group(&mut self, index: usize) -> Result<(), ValidationError> {
        let group = &self.scene.groups[index];
        let earlier_names = self.scene.groups[..index].iter().map(|earlier| &earlier.name);
        self.vehicles += group.count;
        self.at("group", GROUPS.check(index + 1))?;
        self.at("count", VEHICLES.check(self.vehicles))?;
        self.at("behaviour", LINKS.check(group.chain.len()))?;
        self.at("name", check_name(&group.name, earlier_names))?;
        self.at("catches", check_reference(self.scene, Kind::Group, &group.catches.0))?;
        for start in group.vehicles.iter().filter(|start| !start.state.0.is_empty()) {
            self.at("vehicles", self.check_state_name(&start.state.0))?;
        }
        self.at("vehicles", check_starts(self.scene, index))
    }

    fn check_link(&self, group: usize, place: usize) -> Result<(), ValidationError> {
        let chain = &self.scene.groups[group].chain;
        let link = &chain[place];
        if !link.settings.name.is_empty() {
            let earlier_names = chain[..place].iter().map(|earlier| &earlier.settings.name);
            self.at("name", check_name(&link.settings.name, earlier_names))?;
        }
        self.at("states", STATES.check(link.settings.states.len()))?;
        for name in &link.settings.states {
            self.at("states", check_name(name, [].iter()).and_then(|()| self.check_state_name(name)))?;
        }
        if link.script().is_some_and(|script| script.source.is_empty()) {
            return self.at("source", Err(Error::invalid("a script needs some text")));
        }
        let params = link.behaviour.params();
        for spec in params.specs() {
            if let Some(Value::Text(name)) = params.get(&spec.key) {
                self.at(&spec.key, check_reference(self.scene, spec.kind, &name))?;
            }
        }
        Ok(())
    }
}

/// Tries a few of its cells at the start, which shows most errors before anything runs.
fn check_field_script(field: &Field, world_size: Vec2) -> Result<(), Error> {
    const CELLS_TRIED: usize = 16;
    let grid = field.grid(world_size);
    let some_cells = grid.cells().step_by(grid.cells().len().div_ceil(CELLS_TRIED));
    let program = FieldProgram::compile(&field.source)?;
    program.directions(some_cells.map(|cell| grid.centre(cell)), 0.0, &mut Vec::new())?;
    Ok(())
}

fn check_points(count: usize, min: usize) -> Result<(), Error> {
    if count < min {
        return Err(Error::invalid(format!("needs at least {min}")));
    }
    POINTS.check(count)
}

fn check_name<'a>(name: &str, mut earlier_names: impl Iterator<Item = &'a String>) -> Result<(), Error> {
    if name.is_empty() || name.contains('.') {
        return Err(Error::invalid("a name must be some text without a dot"));
    }
    if earlier_names.any(|earlier| earlier == name) {
        return Err(Error::invalid(format!("`{}` is used twice: give each its own name", shorten(name))));
    }
    Ok(())
}

/// It is also part of a measure's name, in which the spelling makes no difference.
fn check_counted_name<'a>(name: &str, earlier_names: impl Iterator<Item = &'a String>) -> Result<(), Error> {
    let folded: Vec<String> = earlier_names.map(|earlier| spelling::fold(earlier)).collect();
    check_name(&spelling::fold(name), folded.iter())
}

fn check_reference(scene: &Scene, kind: Kind, name: &str) -> Result<(), Error> {
    let what = match kind {
        Kind::Group | Kind::Target => "group",
        Kind::Path => "path",
        Kind::Field => "field",
        Kind::Zone => "zone",
        Kind::State
        | Kind::Number
        | Kind::Whole
        | Kind::Switch
        | Kind::Choice(_)
        | Kind::Text
        | Kind::Colour
        | Kind::Point
        | Kind::List => return Ok(()),
    };
    let names = scene.names_for(kind);
    if !name.is_empty() {
        let chosen = spelling::choose(what, name, &names);
        chosen.map_err(
            |error| if kind == Kind::Target { advise_on_target(scene, name, error) } else { error },
        )?;
    } else if names.is_empty() {
        return Err(Error::new(ErrorKind::UnknownName, format!("the scene has no [[{what}]] to follow")));
    }
    Ok(())
}

/// A target that is no group's name was often not meant for one.
fn advise_on_target(scene: &Scene, name: &str, unknown: Error) -> Error {
    const WORDS_FOR_THE_TARGET: [&str; 8] =
        ["mouse", "cursor", "pointer", "target", "player", "goal", "default", "none"];
    const LEAVE_IT_OUT: &str = "leave this key out to aim at the scene's target, which the mouse moves";
    let is_named = |kind| spelling::position(name, scene.names_for(kind).into_iter()).is_some();
    let is_typo = matches!(spelling::nearest(name, &scene.names_for(Kind::Target)), Nearest::Likely(_));
    let advice = if let Some(advice) = slips::in_point(name) {
        advice
    } else if is_named(Kind::Path) {
        "it is a path, which kind = \"follow_path\" follows".to_owned()
    } else if is_named(Kind::Zone) {
        "it is a zone: aim at a point [x, y] in it, or in a transition write when = \"in_zone\"".to_owned()
    } else if is_named(Kind::Field) {
        "it is a field, which kind = \"follow_flow\" follows".to_owned()
    } else if spelling::fold(name) == Target::GOAL {
        format!("give the group `goals`, or each of its `vehicles` a `goal`; or {LEAVE_IT_OUT}")
    } else if !is_typo && spelling::fold(name).split('_').any(|word| WORDS_FOR_THE_TARGET.contains(&word)) {
        LEAVE_IT_OUT.to_owned()
    } else {
        return unknown.followed_by(format_args!("Or write a point [x, y], or {LEAVE_IT_OUT}"));
    };
    Error::new(ErrorKind::UnknownName, format!("unknown group `{}`: {advice}", shorten(name)))
}

fn check_starts(scene: &Scene, group: usize) -> Result<(), Error> {
    let bounds = scene.bounds();
    if bounds.edges == Edges::Open {
        return Ok(());
    }
    for start in scene.groups[group].vehicles.iter() {
        if !bounds.region().contains(start.position) {
            return Err(Error::invalid(format!(
                "the position {} is outside the world of size {}: move it, or set edges = \"open\"",
                start.position, bounds.size
            )));
        }
    }
    Ok(())
}
