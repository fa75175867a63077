//! Writing a scene's claims: as tables while they fit it, and as comments when they do not.

use std::collections::{HashMap, HashSet};

use toml_edit::{InlineTable, Item, Key, Table, TableLike};

use super::set_aside::Block;
use super::table_editing::{from_toml, put, remove, spelling_in, take_tables, to_toml, write_params};
use super::table_lists::{fresh_tables, put_tables, write_over};
use super::table_matching::by_identity;
use crate::error::Error;
use crate::params::ParamType;
use crate::params::Unit;
use crate::params::spelling::fold;
use crate::scene::address::Setting;
use crate::scene::claim::Claim;
use crate::scene::data::Scene;

/// `unfit` has, for each claim that no longer fits, its index and why. `blocks` are the old file's, and become the new one's.
pub fn write_claims(top: &mut Table, scene: &Scene, unfit: &[(usize, Error)], blocks: &mut Vec<Block>) {
    let mut old = take_tables(top, "claim");
    let fresh = fresh_tables(&scene.claims, write_claim);
    let matches = by_identity(&fresh, &old);

    let matched_old: HashSet<usize> = matches.iter().flatten().copied().collect();
    let mut unmatched_old = Vec::new();
    for (index, table) in old.iter().enumerate() {
        if !matched_old.contains(&index) {
            unmatched_old.push(table.clone());
        }
    }
    let mut unmatched_fresh = Vec::new();
    for (table, matched) in fresh.into_iter().zip(matches) {
        if matched.is_none() {
            unmatched_fresh.push(table);
        }
    }
    old.extend(take_from_blocks(&unmatched_fresh, blocks));
    add_carried_blocks(&scene.set_aside, &unmatched_old, blocks);

    let reasons: HashMap<usize, &Error> = unfit.iter().map(|(index, reason)| (*index, reason)).collect();
    let mut fitting = Vec::new();
    for (index, table) in write_over(old, &scene.claims, write_claim).into_iter().enumerate() {
        match reasons.get(&index) {
            Some(reason) => blocks.push(Block::new(table, reason)),
            None => fitting.push(table),
        }
    }
    put_tables(top, "claim", fitting);
}

/// A block that no longer reads as a claim stands here as an empty table.
fn tables_of(blocks: &[Block]) -> Vec<Table> {
    blocks.iter().map(|block| block.table().unwrap_or_else(Table::new)).collect()
}

/// Takes back those of the claims that an earlier save set aside, for the sake of their comments.
fn take_from_blocks(claims: &[Table], blocks: &mut Vec<Block>) -> Vec<Table> {
    let tables = tables_of(blocks);
    let taken: Vec<usize> = by_identity(claims, &tables).into_iter().flatten().collect();
    let is_taken: HashSet<usize> = taken.iter().copied().collect();
    for (index, block) in std::mem::take(blocks).into_iter().enumerate() {
        if !is_taken.contains(&index) {
            blocks.push(block);
        }
    }
    taken.into_iter().map(|index| tables[index].clone()).collect()
}

/// Adds the blocks that the scene brought from another file, such as a copy of unsaved work.
fn add_carried_blocks(texts: &[String], unmatched_old: &[Table], blocks: &mut Vec<Block>) {
    let carried: Vec<Block> = texts.iter().cloned().map(Block).collect();
    let tables = tables_of(&carried);
    let among_blocks = by_identity(&tables, &tables_of(blocks));
    let among_tables = by_identity(&tables, unmatched_old);
    for (index, block) in carried.into_iter().enumerate() {
        if among_blocks[index].is_some() {
            continue;
        }
        match among_tables[index] {
            // This file still has the claim itself, and with it the comments.
            Some(old_index) => blocks.push(block.with_table(unmatched_old[old_index].clone())),
            None => blocks.push(block),
        }
    }
}

fn write_claim(table: &mut Table, claim: &Claim) {
    put(table, "measure", &claim.measure.to_value());
    write_params(table, claim, Unit::Pixels, &["set", "control"]);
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

pub fn write_settings(claim_table: &mut Table, key: &str, settings: &[Setting]) {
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
        } else if let Some(key) = table.key(name)
            && let Some(value) = item.as_value()
        {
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
