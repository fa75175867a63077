//! Reads as much of a scene as can be read, and notes the rest. A slip in a value that the task does not
//! let change must not cost a student the mark.

use std::sync::Arc;

use crate::error::Error;
use crate::files::origin::Origin;
use crate::files::readers::scene_reader::{self, GROUP_SECTIONS, SECTIONS};
use crate::files::readers::toml_table::Table;
use crate::params::{Params, Unit};
use crate::scene::address::Part;
use crate::scene::data::Scene;
use crate::scene::group::Group;
use crate::teaching::marking::{ReadError, Work};

/// Each takes a search for its line. A file with so many is given up.
const MAX_FLAWS: usize = 100;

pub fn read(top: Table, origin: &Origin) -> Result<Work, Error> {
    // A unit that cannot be read is noted with the rest of the world's keys.
    let unit = scene_reader::unit_of(top).unwrap_or_default();
    let mut reader = Reader { origin, unit, flaws: Vec::new() };
    let mut scene: Scene = reader.filled(top, Part::Top, &SECTIONS);
    scene.world =
        reader.all(top, "world", |_| Part::World).into_iter().next().unwrap_or_else(|| unit.defaults());
    scene.target =
        reader.all(top, "target", |_| Part::Target).into_iter().next().unwrap_or_else(|| unit.defaults());
    scene.obstacles = reader.all(top, "obstacle", Part::Obstacle).into();
    scene.walls = reader.all(top, "wall", Part::Wall).into();
    scene.map = reader.all(top, "map", |_| Part::Map).into_iter().next().unwrap_or_else(|| unit.defaults());
    scene.paths = reader.all(top, "path", Part::Path).into();
    scene.fields = reader.all(top, "field", Part::Field).into();
    scene.zones = reader.all(top, "zone", Part::Zone).into();
    scene.sources = reader.all(top, "source", Part::Source).into();
    for (index, table) in top.tables("group")?.into_iter().enumerate() {
        scene.groups.push(reader.group(table, index));
    }
    if scene.groups.is_empty() || reader.flaws.len() >= MAX_FLAWS {
        // It is hardly a scene, and the strict reader says best why.
        scene_reader::read_what_runs(top, origin)?;
    }
    Ok(Work::Scene(Box::new(scene), reader.flaws))
}

struct Reader<'a> {
    origin: &'a Origin,
    unit: Unit,
    flaws: Vec<ReadError>,
}

impl Reader<'_> {
    fn note(&mut self, part: Part, key: &str, error: Error) {
        self.flaws.push(ReadError { part, key: key.to_owned(), error });
    }

    fn fill(&mut self, table: Table, part: Part, params: &mut dyn Params, callers_keys: &[&str]) {
        let room = MAX_FLAWS.saturating_sub(self.flaws.len());
        for (key, error) in table.fill_what_fits(params, callers_keys, room) {
            self.note(part, key, error);
        }
    }

    fn filled<P: Params + Default>(&mut self, table: Table, part: Part, callers_keys: &[&str]) -> P {
        let mut params = self.unit.defaults();
        self.fill(table, part, &mut params, callers_keys);
        params
    }

    fn tables<'t>(&mut self, owner: Table<'t>, key: &str) -> Vec<Table<'t>> {
        owner.tables(key).unwrap_or_else(|error| {
            self.note(Part::Top, key, error);
            Vec::new()
        })
    }

    fn all<P: Params + Default>(&mut self, owner: Table, key: &str, part: impl Fn(usize) -> Part) -> Vec<P> {
        let tables = self.tables(owner, key).into_iter().enumerate();
        tables.map(|(index, table)| self.filled(table, part(index), &[])).collect()
    }

    fn group(&mut self, table: Table, index: usize) -> Group {
        let mut group: Group = self.filled(table, Part::Group(index), &GROUP_SECTIONS);
        group.states = self.all(table, "state", |place| Part::State(index, place));
        group.transitions = self.all(table, "transition", |place| Part::Transition(index, place));
        group.vehicles = Arc::new(self.all(table, "vehicles", |_| Part::Top));
        scene_reader::complete_group(&mut group, table, index);

        for link_table in self.tables(table, "behaviour") {
            let part = Part::Link(index, group.chain.len());
            let mut link = match scene_reader::link_of_its_kind(link_table, self.unit) {
                Ok(link) => link,
                Err(error) => {
                    self.note(Part::Top, "kind", error);
                    continue;
                }
            };
            let mut callers_keys = vec!["kind"];
            if link.script().is_some() {
                callers_keys.push("source");
                let outcome = scene_reader::read_script_text(link_table, &mut link, self.origin);
                if let Err(error) = outcome {
                    self.note(part, "source", error);
                }
            }
            self.fill(link_table, part, &mut link, &callers_keys);
            group.chain.push(link);
        }
        group
    }
}
