//! Changing a TOML table while keeping its comments, and its own spelling of keys and values.

use toml_edit::{Array, Item, Table, TableLike};

use crate::files::readers::toml_table::typed_value;
use crate::params::spelling::fold;
use crate::params::{Params, Spec, Unit, Value};

/// Writes what is not at its default, updates what the table already says, and drops unknown keys.
pub fn write_params(table: &mut dyn TableLike, params: &dyn Params, unit: Unit, callers_keys: &[&str]) {
    let specs: Vec<Spec> = params.specs().into_iter().map(|spec| unit.suit(spec)).collect();
    let keys: Vec<String> = table.iter().map(|(key, _)| key.to_owned()).collect();
    for key in keys {
        let folded = fold(&key);
        let is_known =
            callers_keys.contains(&folded.as_str()) || specs.iter().any(|spec| fold(&spec.key) == folded);
        if !is_known {
            table.remove(&key);
        }
    }
    for spec in &specs {
        let Some(value) = params.get(&spec.key) else { continue };
        let is_default = value == spec.default;
        if is_default && value == Value::List(Vec::new()) {
            // An empty list also stands for "not given", which reads better as no key at all.
            remove(table, &spec.key);
        } else if !is_default || has(table, &spec.key) {
            put(table, &spec.key, &value);
        }
    }
}

/// The key as the table spells it, or as it is given if the table lacks it.
pub fn spelling_in(table: &dyn TableLike, key: &str) -> String {
    let folded = fold(key);
    let own_spelling = table.iter().map(|(name, _)| name).find(|name| fold(name) == folded);
    own_spelling.unwrap_or(key).to_owned()
}

pub fn has(table: &dyn TableLike, key: &str) -> bool {
    table.contains_key(&spelling_in(table, key))
}

pub fn get(table: &dyn TableLike, key: &str) -> Option<Value> {
    let written = table.get(&spelling_in(table, key))?.as_value()?;
    Some(from_toml(written))
}

pub fn remove(table: &mut dyn TableLike, key: &str) -> Option<Item> {
    table.remove(&spelling_in(table, key))
}

pub fn put(table: &mut dyn TableLike, key: &str, value: &Value) {
    if get(table, key).as_ref() == Some(value) {
        return;
    }
    let key = spelling_in(table, key);
    let mut new = to_toml(value);
    let Some(item) = table.get_mut(&key) else {
        table.insert(&key, Item::Value(new));
        return;
    };
    // A comment after a value belongs to the value, and would go with it.
    if let Some(old) = item.as_value() {
        *new.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(new);
}

/// Takes out the tables under a key, whether written `[key]`, `[[key]]` or inline.
pub fn take_tables(owner: &mut Table, key: &str) -> Vec<Table> {
    let Some(item) = remove(owner, key) else { return Vec::new() };
    match item.into_array_of_tables() {
        Ok(tables) => tables.into_iter().collect(),
        Err(item) => match item.into_table() {
            Ok(table) => vec![table],
            Err(_plain_value) => Vec::new(),
        },
    }
}

pub fn from_toml(value: &toml_edit::Value) -> Value {
    let without_comments = value.clone().decorated("", "");
    typed_value(&without_comments.to_string())
}

pub fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Switch(on) => (*on).into(),
        Value::Number(number) if number.fract() == 0.0 => (*number as i64).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(to_toml).collect::<Array>().into(),
    }
}

/// Tables remember where they stood in the old file, which would undo a reordering.
pub fn number_tables(table: &mut Table, next_position: &mut isize) {
    table.set_position(Some(*next_position));
    *next_position += 1;
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => number_tables(inner, next_position),
            Item::ArrayOfTables(tables) => {
                for inner in tables.iter_mut() {
                    number_tables(inner, next_position);
                }
            }
            Item::Value(_) | Item::None => {}
        }
    }
}
