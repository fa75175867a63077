//! From a scene file's tables to a [`Scene`].

use std::sync::Arc;

use super::script_loader::{load_script, with_script_texts};
use super::set_aside_claims;
pub use super::toml_table::typed_value;
use super::toml_table::{Source, Table};
use crate::error::Error;
use crate::files::origin::Origin;
use crate::model::environment::field::Field;
use crate::model::environment::zone::{self, Zone};
use crate::params::spelling::Nearest;
use crate::params::{Choice, ParamType, Params, Unit, Value, spelling};
use crate::scene::address::{Part, Setting};
use crate::scene::claim::Claim;
use crate::scene::data::Scene;
use crate::scene::experiment::Experiment;
use crate::scene::group::Group;
use crate::scene::limits;
use crate::scene::link::Link;
use crate::scene::machine::{Transition, When};
use crate::scene::task::Task;
use crate::scene::view::SMALLEST_FRAME;

/// The keys at the top of a file that are not parameters of [`Scene`].
pub const SECTIONS: [&str; 15] = [
    "format",
    "task",
    "world",
    "target",
    "view",
    "obstacle",
    "wall",
    "map",
    "path",
    "field",
    "zone",
    "source",
    "group",
    "claim",
    "experiment",
];
/// The same for a group's table.
pub const GROUP_SECTIONS: [&str; 4] = ["vehicles", "behaviour", "state", "transition"];

pub fn parse(name: &str, text: &str, origin: &Origin) -> Result<Scene, Error> {
    let source = Source::new(name, text)?;
    let entries = source.parse()?;
    read(Table::top(&source, entries.get_ref())?, origin)
}

pub fn read(top: Table, origin: &Origin) -> Result<Scene, Error> {
    let mut scene = read_what_runs(top, origin)?;
    top.fill_from("view", &mut scene.view)?;
    check_view(&scene, top)?;
    scene.task = read_task(top, &scene)?;
    scene.claims = read_claims(top, &scene, origin)?.into();
    scene.experiments = read_experiments(top, &scene)?.into();
    let (_, blocks) = set_aside_claims::split_off(top.file_text());
    scene.set_aside = blocks.into();
    Ok(scene)
}

/// The scene without its view, task and claims.
pub fn read_what_runs(top: Table, origin: &Origin) -> Result<Scene, Error> {
    top.check_not_empty()?;
    let mut scene: Scene = top.filled(&SECTIONS)?;
    let unit = unit_of(top)?;
    let top = top.in_unit(unit);
    scene.set_defaults_of(unit);
    top.fill_from("world", &mut scene.world)?;
    top.fill_from("target", &mut scene.target)?;
    scene.obstacles = read_all(top, "obstacle", unit)?.into();
    scene.walls = read_all(top, "wall", unit)?.into();
    top.fill_from("map", &mut scene.map)?;
    scene.paths = read_all(top, "path", unit)?.into();
    scene.fields = read_fields(top, unit)?.into();
    scene.zones = read_zones(top, unit)?.into();
    scene.sources = read_sources(top, unit)?.into();
    for (index, table) in top.tables("group")?.into_iter().enumerate() {
        scene.groups.push(read_group(table, index, unit, origin)?);
    }
    scene.number_links();

    if let Err(invalid) = scene.validate() {
        return Err(table_of(top, invalid.part)?.at_key(&invalid.key, invalid.error));
    }
    Ok(scene)
}

fn read_experiments(top: Table, scene: &Scene) -> Result<Vec<Experiment>, Error> {
    let tables = top.tables("experiment")?;
    limits::EXPERIMENTS.check(tables.len()).map_err(|error| top.at_key("experiment", error))?;
    let mut experiments = Vec::new();
    for table in tables {
        let experiment: Experiment = table.filled(&[])?;
        if !table.has("vary") || !table.has("measure") {
            return Err(
                table.at_start(Error::invalid("an experiment needs a slider to `vary`, and a `measure`"))
            );
        }
        experiment.check(scene).map_err(|(key, error)| table.about_key(key, error))?;
        experiments.push(experiment);
    }
    Ok(experiments)
}

fn read_task(top: Table, scene: &Scene) -> Result<Option<Task>, Error> {
    let Some(table) = top.tables("task")?.pop() else { return Ok(None) };
    let mut task = Task::default();
    top.fill_from("task", &mut task)?;
    limits::PERMISSIONS.check(task.may_change.len()).map_err(|error| table.at_key("may_change", error))?;
    if table.has("may_change") && task.may_change.is_empty() {
        let error =
            Error::invalid("is empty: name what a student may change, or leave it out to allow anything");
        return Err(table.about_key("may_change", error));
    }
    for address in &task.may_change {
        scene.permission(address).map_err(|error| table.about_key("may_change", error))?;
    }
    Ok(Some(task))
}

/// It is read before all else, since it chooses the defaults.
pub fn unit_of(top: Table) -> Result<Unit, Error> {
    let Some(world) = top.tables("world")?.pop() else { return Ok(Unit::Pixels) };
    let Some(value) = world.value("unit")? else { return Ok(Unit::Pixels) };
    Unit::from_value(&value).map_err(|error| world.about_key("unit", error))
}

fn read_one<P: Params + Default>(table: Table, unit: Unit, callers_keys: &[&str]) -> Result<P, Error> {
    let mut params = unit.defaults();
    table.fill(&mut params, callers_keys)?;
    Ok(params)
}

fn read_all<P: Params + Default>(owner: Table, key: &str, unit: Unit) -> Result<Vec<P>, Error> {
    owner.tables(key)?.into_iter().map(|table| read_one(table, unit, &[])).collect()
}

fn read_fields(top: Table, unit: Unit) -> Result<Vec<Field>, Error> {
    // A behaviour's script can have a file, so it is natural to try one here.
    if let Some(table) = top.tables("field")?.iter().find(|table| table.has("file")) {
        let advice = "a field's script has no file: put its text here, between source = ''' and '''";
        return Err(table.at_key("file", Error::invalid(advice)));
    }
    read_all(top, "field", unit)
}

/// The defaults of these three would load, and do nothing that their author meant.
fn read_zones(top: Table, unit: Unit) -> Result<Vec<Zone>, Error> {
    let zones = read_all(top, "zone", unit)?;
    if let Some(table) = top
        .tables("zone")?
        .iter()
        .find(|table| !["area", "position", "line"].iter().any(|key| table.has(key)))
    {
        let advice = "a zone needs area = [[x, y], [x, y]], or position = [x, y] and a `radius`, or line = [[x, y], [x, y]]";
        return Err(table.at_start(Error::invalid(advice)));
    }
    Ok(zones)
}

fn read_sources(top: Table, unit: Unit) -> Result<Vec<zone::Source>, Error> {
    let sources = read_all(top, "source", unit)?;
    if let Some(table) =
        top.tables("source")?.iter().find(|table| !table.has("rate") && !table.has("per_click"))
    {
        return Err(
            table.at_start(Error::invalid("a source needs a `rate` a second, or a number `per_click`"))
        );
    }
    Ok(sources)
}

fn read_transitions(group: Table, unit: Unit) -> Result<Vec<Transition>, Error> {
    let transitions: Vec<Transition> = read_all(group, "transition", unit)?;
    for (transition, table) in transitions.iter().zip(group.tables("transition")?) {
        if !table.has("when") {
            let advice = format!("a transition needs a `when`: one of {}", When::WORDS.join(", "));
            return Err(table.at_start(Error::invalid(advice)));
        }
        if transition.when == When::After && !table.has("seconds") {
            return Err(table.at_key("when", Error::invalid("`after` needs a number of `seconds`")));
        }
    }
    Ok(transitions)
}

fn read_group(table: Table, index: usize, unit: Unit, origin: &Origin) -> Result<Group, Error> {
    let mut group: Group = read_one(table, unit, &GROUP_SECTIONS)?;
    group.states = read_all(table, "state", unit)?;
    group.transitions = read_transitions(table, unit)?;
    group.vehicles = Arc::new(read_all(table, "vehicles", unit)?);
    complete_group(&mut group, table, index);
    if group.count < group.vehicles.len() {
        let error = Error::invalid("`count` is less than the number of listed `vehicles`: leave it out");
        return Err(table.at_key("count", error));
    }
    for link_table in table.tables("behaviour")? {
        group.chain.push(read_link(link_table, unit, origin)?);
    }
    Ok(group)
}

/// Gives it the name and the count that its table leaves out.
pub fn complete_group(group: &mut Group, table: Table, index: usize) {
    if !table.has("name") && index > 0 {
        group.name = format!("{}_{}", group.name, index + 1);
    }
    if table.has("vehicles") && !table.has("count") {
        group.count = group.vehicles.len();
    }
}

/// With its default parameters.
pub fn link_of_its_kind(table: Table, unit: Unit) -> Result<Link, Error> {
    let Some(kind) = table.value("kind")? else { return Err(missing_kind(table)) };
    let about_kind = |error| table.about_key("kind", error);
    let kind = String::from_value(&kind).map_err(about_kind)?;
    let mut link = Link::of_kind(&kind).map_err(about_kind)?;
    unit.set_defaults(&mut link);
    Ok(link)
}

fn read_link(table: Table, unit: Unit, origin: &Origin) -> Result<Link, Error> {
    let mut link = link_of_its_kind(table, unit)?;
    if link.script().is_some() {
        // The text comes first, since it declares the keys of its sliders.
        read_script_text(table, &mut link, origin)?;
    }
    table.fill(&mut link, &["kind"])?;
    Ok(link)
}

fn missing_kind(table: Table) -> Error {
    for key in table.keys() {
        if let Nearest::Likely(_) = spelling::nearest(key, &["kind"]) {
            return table.at_key(&spelling::fold(key), spelling::unknown("key", key, &["kind"]));
        }
    }
    table.at_start(Error::invalid("a behaviour needs a `kind`, such as kind = \"seek\""))
}

pub fn read_script_text(table: Table, link: &mut Link, origin: &Origin) -> Result<(), Error> {
    let source = table.value("source")?;
    let file = table.value("file")?;
    if let Some(Value::Text(source)) = &source
        && let Some(Value::Text(file)) = &file
        && origin.script(file).is_ok_and(|text| text != *source)
    {
        let message = format!("`source` differs from the text of {file}: keep one of the two keys");
        return Err(table.at_key("source", Error::invalid(message)));
    }
    if let Some(source) = source {
        return link.set("source", &source).map_err(|error| table.at_key("source", error));
    }
    let Some(Value::Text(file)) = file else {
        let error = Error::invalid("a script needs a `file`, such as file = \"mine.rhai\"");
        return Err(table.at_key("file", error));
    };
    load_script(link, &file, origin).map_err(|error| table.at_key("file", error))
}

pub(super) fn check_view(scene: &Scene, owner: Table) -> Result<(), Error> {
    let view = owner.tables("view")?.pop().unwrap_or(owner);
    limits::SLIDERS.check(scene.view.sliders.len()).map_err(|error| view.at_key("sliders", error))?;
    for address in &scene.view.sliders {
        scene.resolve(address).map_err(|error| view.about_key("sliders", error))?;
    }
    for name in &scene.view.teaches {
        scene.check_link_name(name).map_err(|error| view.about_key("teaches", error))?;
    }
    if !matches!(scene.view.sides.len(), 0 | 2) {
        return Err(view.at_key("sides", Error::invalid("`sides` takes two headings: A's, and B's")));
    }
    if scene.view.frame.is_some_and(|frame| frame.size().min_element() < SMALLEST_FRAME) {
        let unit = scene.world.unit.word();
        let message =
            format!("`frame` takes two opposite corners, at least {SMALLEST_FRAME} {unit} apart each way");
        return Err(view.at_key("frame", Error::invalid(message)));
    }
    Ok(())
}

/// The addresses and values under a key, to be applied to `scene`, with the text of any script that they name.
pub fn read_settings(table: Table, key: &str, scene: &Scene, origin: &Origin) -> Result<Vec<Setting>, Error> {
    with_script_texts(scene, &table.settings(key)?, origin).map_err(|error| table.at_key(key, error))
}

pub fn read_claims(owner: Table, scene: &Scene, origin: &Origin) -> Result<Vec<Claim>, Error> {
    let tables = owner.tables("claim")?;
    limits::CLAIMS.check(tables.len()).map_err(|error| owner.at_key("claim", error))?;
    tables.into_iter().map(|table| read_claim(table, scene, origin)).collect()
}

fn read_claim(table: Table, scene: &Scene, origin: &Origin) -> Result<Claim, Error> {
    let mut claim: Claim = table.filled(&["set", "control"])?;
    if !table.has("measure") {
        return Err(table.at_start(Error::invalid("a claim needs a `measure`")));
    }
    claim.set = read_settings(table, "set", scene, origin)?;
    if table.has("control") {
        let subject = scene.with(&claim.set).map_err(|error| table.at_start(error))?;
        claim.control = read_settings(table, "control", &subject, origin)?;
        if claim.control.is_empty() {
            return Err(table.at_key(
                "control",
                Error::invalid("`control` must change something, such as { \"car.mass\" = 2 }"),
            ));
        }
    }
    claim.subject(scene).map_err(|error| table.at_start(error))?;
    Ok(claim)
}

/// The table that a part was read from.
fn table_of(top: Table, part: Part) -> Result<Table, Error> {
    Ok(match part {
        Part::Obstacle(i) => top.tables("obstacle")?[i],
        Part::Wall(i) => top.tables("wall")?[i],
        Part::Path(i) => top.tables("path")?[i],
        Part::Field(i) => top.tables("field")?[i],
        Part::Group(i) => top.tables("group")?[i],
        Part::Link(group, i) => top.tables("group")?[group].tables("behaviour")?[i],
        Part::Zone(i) => top.tables("zone")?[i],
        Part::Source(i) => top.tables("source")?[i],
        Part::State(group, i) => top.tables("group")?[group].tables("state")?[i],
        Part::Transition(group, i) => top.tables("group")?[group].tables("transition")?[i],
        Part::Top | Part::World | Part::Target | Part::View | Part::Map | Part::Task | Part::Claim(_) => top,
    })
}
