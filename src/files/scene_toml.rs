//! From a [`Scene`] to short, readable TOML. Written over an old text, it keeps that text's comments.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table, TableLike};

use super::format::FORMAT;
use super::scene_reader::SECTIONS;
use super::set_aside::{self, Block};
use super::table_editing::{
    from_toml, has, number_tables, put, remove, spelling_in, take_tables, to_toml, write_params,
};
use super::{table_matching, toml_precheck};
use crate::error::Error;
use crate::params::spelling::fold;
use crate::params::{ParamType, Params, Value};
use crate::scene::address::Setting;
use crate::scene::claim::Claim;
use crate::scene::data::Scene;
use crate::scene::group::{Group, Link, Start};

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
    put(top, "format", &FORMAT.to_value());
    write_params(top, scene, &SECTIONS);
    write_section(top, "world", &scene.world);
    write_section(top, "target", &scene.target);
    write_section(top, "view", &scene.view);
    write_all(top, "obstacle", &scene.obstacles, write_plain);
    write_all(top, "wall", &scene.walls, write_plain);
    write_all(top, "path", &scene.paths, write_plain);
    write_all(top, "field", &scene.fields, write_plain);
    write_all(top, "group", &scene.groups, write_group);

    let mut fitting = Vec::new();
    for (index, table) in claim_tables(top, &scene.claims, &mut blocks).into_iter().enumerate() {
        match unfit.iter().find(|(unfit_index, _)| *unfit_index == index) {
            Some((_, reason)) => blocks.push(Block::new(table, reason)),
            None => fitting.push(table),
        }
    }
    put_tables(top, "claim", fitting);

    number_tables(top, &mut 0);
    let mut text = document.to_string();
    set_aside::append(&mut text, &blocks);
    text
}

fn write_plain<P: Params>(table: &mut Table, params: &P) {
    write_params(table, params, &[]);
}

fn write_section(top: &mut Table, key: &str, params: &impl Params) {
    let mut table = take_tables(top, key).pop().unwrap_or_else(Table::new);
    write_plain(&mut table, params);
    let was_in_file = table.decor().prefix().is_some();
    if was_in_file || !table.is_empty() {
        top.insert(key, Item::Table(table));
    }
}

/// Each item takes over the old table that is most like it, so that comments stay with their subject.
fn write_all<T>(owner: &mut Table, key: &str, items: &[T], write: fn(&mut Table, &T)) {
    let old = take_tables(owner, key);
    put_tables(owner, key, write_over(old, items, write));
}

fn write_over<T>(old: Vec<Table>, items: &[T], write: fn(&mut Table, &T)) -> Vec<Table> {
    let mut tables = fresh_tables(items, write);
    if old.is_empty() {
        return tables;
    }
    for (index, matched) in table_matching::by_best_guess(&tables, &old).into_iter().enumerate() {
        if let Some(old_index) = matched {
            tables[index] = old[old_index].clone();
            write(&mut tables[index], &items[index]);
        }
    }
    tables
}

fn fresh_tables<T>(items: &[T], write: fn(&mut Table, &T)) -> Vec<Table> {
    let mut tables = vec![Table::new(); items.len()];
    for (table, item) in tables.iter_mut().zip(items) {
        write(table, item);
    }
    tables
}

fn put_tables(owner: &mut Table, key: &str, tables: Vec<Table>) {
    if !tables.is_empty() {
        owner.insert(key, Item::ArrayOfTables(ArrayOfTables::from_iter(tables)));
    }
}

fn write_group(table: &mut Table, group: &Group) {
    let needs_count = has(table, "count") || group.count != group.vehicles.len() || group.count == 0;
    put(table, "name", &group.name.to_value());
    write_params(table, group, &["vehicles", "behaviour"]);
    if needs_count {
        put(table, "count", &group.count.to_value());
    } else {
        remove(table, "count");
    }
    write_starts(table, &group.vehicles);
    write_all(table, "behaviour", &group.chain, write_link);
}

fn write_link(table: &mut Table, link: &Link) {
    put(table, "kind", &Value::Text(link.behaviour.kind().into()));
    write_params(table, link, &["kind"]);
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
fn write_starts(group_table: &mut Table, starts: &[Start]) {
    let key = spelling_in(group_table, "vehicles");
    if starts.is_empty() || group_table.get(&key).is_some_and(Item::is_array_of_tables) {
        write_all(group_table, "vehicles", starts, write_plain);
        return;
    }
    let item = group_table.entry(&key).or_insert(Item::None);
    let mut list = item.as_array().cloned().unwrap_or_else(Array::new);
    list.retain(toml_edit::Value::is_inline_table);
    resize_list(&mut list, starts.len());
    let tables = list.iter_mut().filter_map(toml_edit::Value::as_inline_table_mut);
    for (table, start) in tables.zip(starts) {
        write_params(table, start, &[]);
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

/// A table for each claim. One that an earlier save set aside is taken back out of its block.
fn claim_tables(top: &mut Table, claims: &[Claim], blocks: &mut Vec<Block>) -> Vec<Table> {
    let mut old = take_tables(top, "claim");
    let fresh = fresh_tables(claims, write_claim);
    let matches = table_matching::by_identity(&fresh, &old);
    for (table, matched) in fresh.into_iter().zip(matches) {
        if matched.is_none() {
            old.extend(take_from_blocks(table, blocks));
        }
    }
    write_over(old, claims, write_claim)
}

fn take_from_blocks(claim: Table, blocks: &mut Vec<Block>) -> Option<Table> {
    // A block that no longer reads as a claim stands here as an empty table, which matches none.
    let mut tables: Vec<Table> =
        blocks.iter().map(|block| block.table().unwrap_or_else(Table::new)).collect();
    let index = table_matching::by_identity(&[claim], &tables)[0]?;
    blocks.remove(index);
    Some(tables.swap_remove(index))
}

fn write_claim(table: &mut Table, claim: &Claim) {
    put(table, "measure", &claim.measure.to_value());
    write_params(table, claim, &["set", "control"]);
    write_settings(table, "set", &claim.set);
    write_settings(table, "control", &claim.control);
}

/// One line of a table of settings, as the old file has it.
struct OldSetting {
    address: String,
    /// The last part of its key, which holds the comment above the line.
    key: Key,
    value: toml_edit::Value,
}

fn write_settings(claim_table: &mut Table, key: &str, settings: &[Setting]) {
    if settings.is_empty() {
        remove(claim_table, key);
        return;
    }
    let item = claim_table.entry(&spelling_in(claim_table, key)).or_insert(Item::None);
    let mut old = item.as_table_like().map_or_else(Vec::new, |table| old_settings(table, ""));
    let is_written = |(address, value): &Setting| {
        old.iter().any(|line| line.address == *address && from_toml(&line.value) == *value)
    };
    if old.len() == settings.len() && settings.iter().all(is_written) {
        return;
    }

    if !item.is_table_like() {
        *item = Item::Value(InlineTable::new().into());
    }
    let has_lines = item.is_table();
    let Some(table) = item.as_table_like_mut() else { return };
    table.clear();
    for (address, value) in settings {
        let mut new_key = Key::new(address);
        let mut new_value = to_toml(value);
        if has_lines && let Some(line) = take_old_setting(&mut old, address) {
            *new_key.leaf_decor_mut() = line.key.leaf_decor().clone();
            *new_value.decor_mut() = line.value.decor().clone();
        }
        table.entry_format(&new_key).or_insert(Item::Value(new_value));
    }
    if let Some(table) = item.as_table_mut() {
        table.set_implicit(false);
    }
}

fn old_settings(table: &dyn TableLike, prefix: &str) -> Vec<OldSetting> {
    let mut lines = Vec::new();
    for (name, item) in table.iter() {
        let address = format!("{prefix}{name}");
        if let Some(inner) = item.as_table_like() {
            lines.extend(old_settings(inner, &format!("{address}.")));
        } else if let (Some(key), Some(value)) = (table.key(name), item.as_value()) {
            lines.push(OldSetting { address, key: key.clone(), value: value.clone() });
        }
    }
    lines
}

/// The line with that address; or else, as after a rename, the first that sets the same key.
fn take_old_setting(old: &mut Vec<OldSetting>, address: &str) -> Option<OldSetting> {
    let key_of = |address: &str| address.rsplit('.').next().map(fold);
    let same_address = old.iter().position(|line| line.address == address);
    let same_key = old.iter().position(|line| key_of(&line.address) == key_of(address));
    Some(old.remove(same_address.or(same_key)?))
}
