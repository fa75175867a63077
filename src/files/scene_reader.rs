//! From a scene file's tables to a [`Scene`].

use std::sync::Arc;

use super::origin::Origin;
pub use super::toml_table::typed_value;
use super::toml_table::{Source, Table};
use crate::behaviours::catalogue::Behaviour;
use crate::error::Error;
use crate::params::{ParamType, Params, Value};
use crate::scene::address::Part;
use crate::scene::claim::Claim;
use crate::scene::data::Scene;
use crate::scene::group::{Group, Link};

pub(super) const SECTIONS: [&str; 10] =
    ["format", "world", "target", "view", "obstacle", "wall", "path", "field", "group", "claim"];

pub fn parse(name: &str, text: &str, origin: &Origin) -> Result<Scene, Error> {
    let source = Source::new(name, text)?;
    let entries = source.parse()?;
    read(Table::top(&source, entries.get_ref())?, origin)
}

pub(super) fn read(top: Table, origin: &Origin) -> Result<Scene, Error> {
    fn all<P: Params + Default>(top: Table, key: &str) -> Result<Vec<P>, Error> {
        top.tables(key)?.iter().map(|table| table.filled(&[])).collect()
    }
    let mut scene: Scene = top.filled(&SECTIONS)?;
    top.fill_from("world", &mut scene.world)?;
    top.fill_from("target", &mut scene.target)?;
    top.fill_from("view", &mut scene.view)?;
    (scene.obstacles, scene.walls) = (all(top, "obstacle")?, all(top, "wall")?);
    (scene.paths, scene.fields) = (all(top, "path")?, all(top, "field")?);
    for (index, table) in top.tables("group")?.into_iter().enumerate() {
        scene.groups.push(group(table, index, origin)?);
    }
    scene.number_links();

    if let Err(error) = scene.validate() {
        return Err(table_of(top, error.part).unwrap_or(top).error(&error.key, error.message));
    }
    check_view(&scene, top)?;
    scene.claims = claims(top, &scene)?;
    Ok(scene)
}

fn group(table: Table, index: usize, origin: &Origin) -> Result<Group, Error> {
    let mut group: Group = table.filled(&["vehicles", "behaviour"])?;
    group.vehicles =
        Arc::new(table.tables("vehicles")?.iter().map(|start| start.filled(&[])).collect::<Result<_, _>>()?);
    if !table.has("name") && index > 0 {
        group.name = format!("{}_{}", group.name, index + 1);
    }
    if table.has("vehicles") && !table.has("count") {
        group.count = group.vehicles.len();
    } else if group.count < group.vehicles.len() {
        return Err(
            table.error("count", "`count` is less than the number of listed `vehicles`: leave it out")
        );
    }
    group.chain =
        table.tables("behaviour")?.into_iter().map(|table| link(table, origin)).collect::<Result<_, _>>()?;
    Ok(group)
}

fn link(table: Table, origin: &Origin) -> Result<Link, Error> {
    let Some(kind) = table.value("kind")? else {
        let misspelt = table
            .filled::<crate::scene::group::LinkSettings>(&["kind"])
            .err()
            .filter(|it| it.to_string().contains("mean `kind`"));
        return Err(misspelt
            .unwrap_or_else(|| table.error("", "a behaviour needs a `kind`, such as kind = \"seek\"")));
    };
    let mut link = String::from_value(&kind)
        .and_then(|kind| Link::of_kind(&kind))
        .map_err(|it| table.error("kind", format!("`kind`: {it}")))?;
    if matches!(link.behaviour, Behaviour::Script(_)) {
        // The text comes first, since it declares the keys of its sliders.
        match (table.value("source")?, table.value("file")?) {
            (Some(Value::Text(source)), Some(Value::Text(file)))
                if origin.script(&file).is_ok_and(|text| text != source) =>
            {
                return Err(table.error(
                    "source",
                    format!("`source` differs from the text of {file}: keep one of the two keys"),
                ));
            }
            (Some(source), _) => link.set("source", &source).map_err(|fault| table.error("source", fault))?,
            (None, Some(Value::Text(file))) => {
                load_script(&mut link, &file, origin).map_err(|fault| table.error("file", fault))?
            }
            _ => return Err(table.error("file", "a script needs a `file`, such as file = \"mine.rhai\"")),
        }
    }
    table.fill(&mut link, &["kind"]).map(|()| link)
}

pub fn load_script(link: &mut Link, file: &str, origin: &Origin) -> Result<(), Error> {
    let text = origin.script(file)?;
    link.store("source", &Value::Text(text))
        .map_err(|mistake| format!("{file}, {mistake}"))
        .map_err(Error::from)
}

pub(super) fn check_view(scene: &Scene, owner: Table) -> Result<(), Error> {
    let view = owner.tables("view")?.pop().unwrap_or(owner);
    if scene.view.sliders.len() > 64 {
        return Err(view.error("sliders", "over the limit of 64 `sliders`"));
    }
    let unknown = scene.view.sliders.iter().find_map(|address| scene.resolve(address).err());
    unknown.map_or(Ok(()), |fault| Err(view.error("sliders", format!("`sliders`: {fault}"))))
}

pub(super) fn claims(owner: Table, scene: &Scene) -> Result<Vec<Claim>, Error> {
    let claim = |table: Table| {
        let claim = Claim {
            set: table.settings("set")?,
            control: table.settings("control")?,
            ..table.filled(&["set", "control"])?
        };
        if !table.has("measure") {
            return Err(table.error("", "a claim needs a `measure`"));
        }
        claim.subject(scene).map(|_| claim).map_err(|fault| table.error("", fault))
    };
    owner.tables("claim")?.into_iter().map(claim).collect()
}

fn table_of(top: Table, part: Part) -> Option<Table> {
    let (key, index) = match part {
        Part::Obstacle(i) => ("obstacle", i),
        Part::Wall(i) => ("wall", i),
        Part::Path(i) => ("path", i),
        Part::Field(i) => ("field", i),
        Part::Group(i) => ("group", i),
        Part::Link(group, i) => {
            return table_of(top, Part::Group(group))?.tables("behaviour").ok()?.get(i).copied();
        }
        _ => return None,
    };
    top.tables(key).ok()?.get(index).copied()
}
