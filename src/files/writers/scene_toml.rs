//! From a [`Scene`] to short, readable TOML. Written over an old text, it keeps that text's comments.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table};

use super::claim_toml::write_claims;
use super::fitting::List;
use super::set_aside;
use super::set_aside::Block;
use super::table_editing::{has, number_tables, put, remove, spelling_in, take_tables, write_params};
use super::table_lists::write_all;
use crate::error::Error;
use crate::files::format::FORMAT;
use crate::files::readers::scene_reader::{GROUP_SECTIONS, SECTIONS};
use crate::files::readers::toml_precheck;
use crate::model::environment::zone::{Source, Zone};
use crate::params::{ParamType, Params, Unit, Value};
use crate::scene::data::Scene;
use crate::scene::experiment::Experiment;
use crate::scene::group::{Group, Start};
use crate::scene::link::Link;
use crate::scene::machine::{Transition, When};
use crate::scene::task::Task;

/// The text that is being written over.
#[derive(Default)]
pub struct OldText {
    pub document: DocumentMut,
    blocks: Vec<Block>,
}

impl OldText {
    /// Nothing, if it is not TOML.
    pub fn parse(text: &str) -> Option<Self> {
        let (rest, blocks) = set_aside::split_off(text);
        let prepared = toml_precheck::prepare(&rest).ok()?;
        let document = prepared.parse().ok()?;
        Some(Self { document, blocks })
    }
}

/// The new text. `unfit` has, for each claim that no longer fits, its index and why.
pub fn rewrite(scene: &Scene, unfit: &[(usize, Error)], old: OldText) -> String {
    let OldText { mut document, mut blocks } = old;
    let top = document.as_table_mut();
    let unit = scene.world.unit;
    put(top, "format", &FORMAT.to_value());
    write_params(top, scene, unit, &SECTIONS);
    write_task(top, scene.task.as_ref(), unit);
    write_section(top, "world", &scene.world, unit);
    write_section(top, "target", &scene.target, unit);
    write_section(top, "view", &scene.view, unit);
    write_all(top, "obstacle", &scene.obstacles, |table, each| write_plain(table, each, unit));
    write_all(top, "wall", &scene.walls, |table, each| write_plain(table, each, unit));
    write_section(top, "map", &scene.map, unit);
    write_all(top, "path", &scene.paths, |table, each| write_plain(table, each, unit));
    write_all(top, "field", &scene.fields, |table, each| write_plain(table, each, unit));
    write_all(top, "zone", &scene.zones, |table, each| write_zone(table, each, unit));
    write_all(top, "source", &scene.sources, |table, each| write_source(table, each, unit));
    write_all(top, "group", &scene.groups, |table, each| write_group(table, each, unit));

    let experiments = List {
        kind: set_aside::Kind::Experiment,
        items: &scene.experiments,
        write: write_experiment,
        unfit: &scene.unfit_experiments(),
    };
    experiments.write_or_set_aside(top, &scene.set_aside, &mut blocks);
    write_claims(top, scene, unfit, &mut blocks);

    number_tables(top, &mut 0);
    let mut text = document.to_string();
    set_aside::append(&mut text, &blocks);
    text
}

fn write_plain<P: Params>(table: &mut Table, params: &P, unit: Unit) {
    write_params(table, params, unit, &[]);
}

fn write_section(top: &mut Table, key: &str, params: &impl Params, unit: Unit) {
    let mut table = take_tables(top, key).pop().unwrap_or_default();
    write_plain(&mut table, params, unit);
    let was_in_file = table.decor().prefix().is_some();
    if was_in_file || !table.is_empty() {
        top.insert(key, Item::Table(table));
    }
}

/// Even an empty table makes the scene a task.
fn write_task(top: &mut Table, task: Option<&Task>, unit: Unit) {
    let mut table = take_tables(top, "task").pop().unwrap_or_default();
    if let Some(task) = task {
        write_plain(&mut table, task, unit);
        top.insert("task", Item::Table(table));
    }
}

fn write_group(table: &mut Table, group: &Group, unit: Unit) {
    let needs_count = has(table, "count") || group.count != group.vehicles.len() || group.count == 0;
    put(table, "name", &group.name.to_value());
    write_params(table, group, unit, &GROUP_SECTIONS);
    if needs_count {
        put(table, "count", &group.count.to_value());
    } else {
        remove(table, "count");
    }
    write_starts(table, &group.vehicles, unit);
    write_all(table, "state", &group.states, |table, each| write_plain(table, each, unit));
    write_all(table, "behaviour", &group.chain, |table, each| write_link(table, each, unit));
    write_all(table, "transition", &group.transitions, |table, each| write_transition(table, each, unit));
}

/// These four write the keys that the reader asks for, even at their defaults.
fn write_zone(table: &mut Table, zone: &Zone, unit: Unit) {
    write_plain(table, zone, unit);
    if zone.area.is_none() && zone.line.is_none() {
        put(table, "position", &zone.position.to_value());
    }
}

fn write_source(table: &mut Table, source: &Source, unit: Unit) {
    write_plain(table, source, unit);
    if source.per_click == 0 {
        put(table, "rate", &source.rate.to_value());
    }
}

fn write_transition(table: &mut Table, transition: &Transition, unit: Unit) {
    write_plain(table, transition, unit);
    put(table, "when", &transition.when.to_value());
    if transition.when == When::After {
        put(table, "seconds", &transition.seconds.to_value());
    }
}

fn write_experiment(table: &mut Table, experiment: &Experiment) {
    write_plain(table, experiment, Unit::Pixels);
    put(table, "measure", &experiment.measure.to_value());
}

fn write_link(table: &mut Table, link: &Link, unit: Unit) {
    put(table, "kind", &Value::Text(link.behaviour.kind().into()));
    write_params(table, link, unit, &["kind"]);
    if let Some(script) = link.script() {
        if script.source.is_empty() {
            remove(table, "source");
        }
        if script.file.is_empty() {
            remove(table, "file");
        }
    }
}

/// As an inline list, unless the file has a table for each.
fn write_starts(group_table: &mut Table, starts: &[Start], unit: Unit) {
    let key = spelling_in(group_table, "vehicles");
    if starts.is_empty() || group_table.get(&key).is_some_and(Item::is_array_of_tables) {
        write_all(group_table, "vehicles", starts, |table, each| write_plain(table, each, unit));
        return;
    }
    let item = group_table.entry(&key).or_insert(Item::None);
    let mut list = item.as_array().cloned().unwrap_or_else(Array::new);
    list.retain(toml_edit::Value::is_inline_table);
    resize_list(&mut list, starts.len());
    let tables = list.iter_mut().filter_map(toml_edit::Value::as_inline_table_mut);
    for (table, start) in tables.zip(starts) {
        write_params(table, start, unit, &[]);
    }
    *item = Item::Value(list.into());
}

fn resize_list(list: &mut Array, length: usize) {
    while list.len() > length {
        list.remove(list.len() - 1);
    }
    let one_a_line = length > 1;
    let indent = if one_a_line { "\n    " } else { "" };
    while list.len() < length {
        list.push_formatted(toml_edit::Value::from(InlineTable::new()).decorated(indent, ""));
        if one_a_line && list.trailing().as_str().is_none_or(str::is_empty) {
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
    }
}
