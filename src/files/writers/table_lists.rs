//! Writing a list of things as `[[tables]]`, over the tables that an old file has for them.

use toml_edit::{ArrayOfTables, Item, Table};

use super::table_editing::take_tables;
use super::table_matching;

/// Each item takes over the old table that is most like it, so that comments stay with their subject.
pub fn write_all<T>(owner: &mut Table, key: &str, items: &[T], write: impl Fn(&mut Table, &T)) {
    let old = take_tables(owner, key);
    put_tables(owner, key, write_over(old, items, write));
}

pub fn write_over<T>(old: Vec<Table>, items: &[T], write: impl Fn(&mut Table, &T)) -> Vec<Table> {
    let mut tables = fresh_tables(items, &write);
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

pub fn fresh_tables<T>(items: &[T], write: impl Fn(&mut Table, &T)) -> Vec<Table> {
    let mut tables = vec![Table::new(); items.len()];
    for (table, item) in tables.iter_mut().zip(items) {
        write(table, item);
    }
    tables
}

pub fn put_tables(owner: &mut Table, key: &str, tables: Vec<Table>) {
    if !tables.is_empty() {
        owner.insert(key, Item::ArrayOfTables(ArrayOfTables::from_iter(tables)));
    }
}
