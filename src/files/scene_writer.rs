//! From a [`Scene`] to short, readable TOML. Written over an old file, it keeps that file's comments.

use std::path::Path;

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike};

use super::format::FORMAT;
use super::origin::Origin;
use super::toml_table::typed_value;
use super::{atomic, encoding, toml_precheck};
use crate::behaviours::catalogue::Behaviour;
use crate::error::Error;
use crate::params::{Params, Value, spelling};
use crate::scene::claim::Claim;
use crate::scene::data::Scene;
use crate::scene::group::{Group, Link};

/// Scripts go to their own files beside the scene, unless another text is already there.
pub fn save(scene: &Scene, path: &Path) -> Result<(), Error> {
    let (mut scene, origin) = (without_leftovers(scene), Origin::File(path.into()));
    let old = path.is_file().then(|| encoding::read(path).ok()).flatten().unwrap_or_default();
    for link in scene.groups.iter_mut().flat_map(|group| &mut group.chain) {
        let Behaviour::Script(script) = &mut link.behaviour else { continue };
        let settings = &mut script.settings;
        if let Some(file) = origin.beside(&settings.file).ok().filter(|file| !file.exists()) {
            file.parent().map(std::fs::create_dir_all);
            atomic::write(&file, settings.source.as_bytes())?;
        }
        // A file that this scene names already stays its script, even while it is being rewritten.
        if origin
            .script(&settings.file)
            .is_ok_and(|text| text == settings.source || old.contains(&settings.file))
        {
            settings.source.clear();
        } else {
            settings.file.clear();
        }
    }
    atomic::write(path, rewrite(&scene, &old).as_bytes())
}

/// Whole in itself: the text of any script is in it.
pub fn to_toml(scene: &Scene) -> String {
    rewrite(&without_leftovers(scene), "")
}

/// A slider or a claim about a part that has since been removed would make the file invalid.
fn without_leftovers(scene: &Scene) -> Scene {
    let mut tidy = scene.clone();
    tidy.view.sliders.retain(|address| scene.resolve(address).is_ok());
    tidy.claims.retain(|claim| claim.subject(scene).is_ok());
    tidy
}

fn rewrite(scene: &Scene, old: &str) -> String {
    let mut document: DocumentMut =
        toml_precheck::prepare(old).ok().and_then(|old| old.parse().ok()).unwrap_or_default();
    let top = document.as_table_mut();
    put(top, "format", &Value::Number(FORMAT as f64));
    write_params(top, scene, &super::scene_reader::SECTIONS);
    for (key, params) in
        [("world", &scene.world as &dyn Params), ("target", &scene.target), ("view", &scene.view)]
    {
        let mut table = take_tables(top, key).pop().unwrap_or_default();
        write_params(&mut table, params, &[]);
        if !table.is_empty() || table.decor().prefix().is_some() {
            top.insert(key, Item::Table(table));
        }
    }
    write_all(top, "obstacle", &scene.obstacles, |table, it| write_params(table, it, &[]));
    write_all(top, "wall", &scene.walls, |table, it| write_params(table, it, &[]));
    write_all(top, "path", &scene.paths, |table, it| write_params(table, it, &[]));
    write_all(top, "field", &scene.fields, |table, it| write_params(table, it, &[]));
    write_all(top, "group", &scene.groups, write_group);
    write_all(top, "claim", &scene.claims, write_claim);
    number_tables(top, &mut 0);
    document.to_string()
}

fn write_group(table: &mut Table, group: &Group) {
    let counted = spelt(table, "count").is_some() || group.count != group.vehicles.len() || group.count == 0;
    put(table, "name", &Value::Text(group.name.clone()));
    write_params(table, group, &["vehicles", "behaviour"]);
    if counted {
        put(table, "count", &Value::Number(group.count as f64));
    } else {
        table.remove("count");
    }
    write_starts(table, group);
    write_all(table, "behaviour", &group.chain, |table, link: &Link| {
        put(table, "kind", &Value::Text(link.behaviour.kind().into()));
        write_params(table, link, &["kind"]);
        if link.get("source") == Some(Value::Text(String::new())) {
            spelt(table, "source").map(|key| table.remove(&key));
        }
    });
}

fn write_starts(table: &mut Table, group: &Group) {
    let key = spelt(table, "vehicles").unwrap_or("vehicles".into());
    if table.get(&key).is_some_and(Item::is_array_of_tables) || group.vehicles.is_empty() {
        return write_all(table, "vehicles", &group.vehicles, |table, start| write_params(table, start, &[]));
    }
    let item = table.entry(&key).or_insert(Item::None);
    if !item.is_array() {
        *item = Item::Value(Array::new().into());
    }
    let Some(list) = item.as_array_mut() else { return };
    while list.len() > group.vehicles.len() {
        list.remove(list.len() - 1);
    }
    let one_a_line = group.vehicles.len() > 1;
    while list.len() < group.vehicles.len() {
        list.push_formatted(
            toml_edit::Value::from(InlineTable::new()).decorated(if one_a_line { "\n    " } else { "" }, ""),
        );
        if one_a_line && list.trailing().as_str().is_none_or(str::is_empty) {
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
    }
    for (table, start) in list.iter_mut().filter_map(|it| it.as_inline_table_mut()).zip(group.vehicles.iter())
    {
        write_params(table, start, &[]);
    }
}

fn write_claim(table: &mut Table, claim: &Claim) {
    claim.get("measure").into_iter().for_each(|measure| put(table, "measure", &measure));
    write_params(table, claim, &[]);
    for (key, settings) in [("set", &claim.set), ("control", &claim.control)] {
        if !settings.is_empty() {
            table[key] = toml_edit::value(
                settings.iter().map(|(address, value)| (address, toml(value))).collect::<InlineTable>(),
            );
        }
    }
}

/// Writes what is not at its default, updates what the table already says, and drops unknown keys.
fn write_params(table: &mut dyn TableLike, params: &dyn Params, others: &[&str]) {
    let specs = params.specs();
    let known =
        |key: &str| others.contains(&key) || specs.iter().any(|spec| spelling::fold(&spec.key) == key);
    let unknown: Vec<String> =
        table.iter().map(|(key, _)| key.to_owned()).filter(|key| !known(&spelling::fold(key))).collect();
    unknown.iter().for_each(|key| drop(table.remove(key)));
    for spec in &specs {
        if let Some(value) =
            params.get(&spec.key).filter(|value| *value != spec.default || spelt(table, &spec.key).is_some())
        {
            put(table, &spec.key, &value);
            // An empty list also stands for "not given", which reads better as no key at all.
            if value == spec.default && value == Value::List(Vec::new()) {
                spelt(table, &spec.key).map(|key| table.remove(&key));
            }
        }
    }
}

/// The key as the table spells it.
fn spelt(table: &dyn TableLike, key: &str) -> Option<String> {
    table
        .iter()
        .map(|(name, _)| name)
        .find(|name| spelling::fold(name) == spelling::fold(key))
        .map(String::from)
}

fn says(table: &dyn TableLike, key: &str, value: &Value) -> bool {
    let old = spelt(table, key).and_then(|key| table.get(&key)?.as_value().cloned());
    old.is_some_and(|old| typed_value(&old.decorated("", "").to_string()) == *value)
}

fn put(table: &mut dyn TableLike, key: &str, value: &Value) {
    if says(table, key, value) {
        return;
    }
    let key = spelt(table, key).unwrap_or(key.into());
    let mut new = toml(value);
    match table.get_mut(&key) {
        Some(item) => {
            // A comment after a value belongs to the value, and would go with it.
            *new.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *item = Item::Value(new);
        }
        None => drop(table.insert(&key, Item::Value(new))),
    }
}

fn toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Switch(on) => (*on).into(),
        Value::Number(number) if number.fract() == 0.0 => (*number as i64).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(toml).collect::<Array>().into(),
    }
}

fn take_tables(owner: &mut Table, key: &str) -> Vec<Table> {
    let item = spelt(owner, key).and_then(|key| owner.remove(&key)).unwrap_or_default();
    item.into_array_of_tables()
        .map_or_else(|item| item.into_table().into_iter().collect(), |tables| tables.into_iter().collect())
}

/// Each item takes over the old table that is most like it, so that comments stay with their subject.
fn write_all<T>(owner: &mut Table, key: &str, items: &[T], write: impl Fn(&mut Table, &T)) {
    let mut old: Vec<Option<Table>> = take_tables(owner, key).into_iter().map(Some).collect();
    let identity = |table: &Table| {
        let value = |key| {
            spelt(table, key)
                .and_then(|key| table[&key].as_value().map(|it| it.clone().decorated("", "").to_string()))
        };
        ["kind", "name", "position", "points"].map(|key| value(key).map(|text| typed_value(&text)))
    };
    let identities: Vec<_> = old.iter().flatten().map(identity).collect();
    let mut claimed: Vec<Option<Table>> = Vec::new();
    for item in items {
        let mut fresh = Table::new();
        if !old.is_empty() {
            write(&mut fresh, item);
        }
        let wanted = identity(&fresh);
        claimed.push(
            old.iter_mut()
                .zip(&identities)
                .find(|(old, it)| old.is_some() && **it == wanted)
                .and_then(|(old, _)| old.take()),
        );
    }
    let mut tables = ArrayOfTables::new();
    for (index, (item, table)) in items.iter().zip(claimed).enumerate() {
        let mut table = table.or_else(|| old.get_mut(index)?.take()).unwrap_or_default();
        write(&mut table, item);
        tables.push(table);
    }
    if !tables.is_empty() {
        owner.insert(key, Item::ArrayOfTables(tables));
    }
}

/// Tables remember where they stood in the old file, which would undo a reordering.
fn number_tables(table: &mut Table, next: &mut isize) {
    table.set_position(Some(*next));
    *next += 1;
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => number_tables(inner, next),
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(|inner| number_tables(inner, next)),
            _ => {}
        }
    }
}
