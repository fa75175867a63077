//! Writing a scene's claims, and tables of settings.

use toml_edit::{InlineTable, Item, Key, Table, TableLike};

use super::fitting::List;
use super::set_aside::{Block, Kind};
use super::table_editing::{from_toml, put, remove, spelling_in, to_toml, write_params};
use crate::error::Error;
use crate::params::ParamType;
use crate::params::Unit;
use crate::params::spelling::fold;
use crate::scene::address::Setting;
use crate::scene::claim::Claim;
use crate::scene::data::Scene;

/// `unfit` has, for each claim that no longer fits, its index and why. `blocks` are the old file's, and become the new one's.
pub fn write_claims(top: &mut Table, scene: &Scene, unfit: &[(usize, Error)], blocks: &mut Vec<Block>) {
    let claims = List { kind: Kind::Claim, items: &scene.claims, write: write_claim, unfit };
    claims.write_or_set_aside(top, &scene.set_aside, blocks);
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
