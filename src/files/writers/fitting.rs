//! Writing claims or experiments: as tables while they fit their scene, and as comments when they do not.

use std::collections::{HashMap, HashSet};

use toml_edit::Table;

use super::set_aside::{Block, Kind};
use super::table_editing::take_tables;
use super::table_lists::{fresh_tables, put_tables, write_over};
use super::table_matching::by_identity;
use crate::error::Error;

pub struct List<'a, T> {
    pub kind: Kind,
    pub items: &'a [T],
    pub write: fn(&mut Table, &T),
    /// The index of each that no longer fits, and why.
    pub unfit: &'a [(usize, Error)],
}

impl<T> List<'_, T> {
    /// The scene has `carried` some blocks from another file. `all_blocks` are the old file's, and become the new one's.
    pub fn write_or_set_aside(&self, top: &mut Table, carried: &[String], all_blocks: &mut Vec<Block>) {
        let is_own = |block: &Block| block.kind() == self.kind;
        let mut blocks: Vec<Block> = all_blocks.extract_if(.., |block| is_own(block)).collect();
        let mut old = take_tables(top, self.kind.key());
        let fresh = fresh_tables(self.items, self.write);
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
        old.extend(take_from_blocks(&unmatched_fresh, &mut blocks));
        let carried = carried.iter().cloned().map(Block).filter(is_own).collect();
        add_carried_blocks(carried, &unmatched_old, &mut blocks);

        let reasons: HashMap<usize, &Error> =
            self.unfit.iter().map(|(index, reason)| (*index, reason)).collect();
        let mut fitting = Vec::new();
        for (index, table) in write_over(old, self.items, self.write).into_iter().enumerate() {
            match reasons.get(&index) {
                Some(reason) => blocks.push(Block::new(self.kind, table, reason)),
                None => fitting.push(table),
            }
        }
        put_tables(top, self.kind.key(), fitting);
        all_blocks.extend(blocks);
    }
}

/// A block that no longer reads as a table stands here as an empty table.
fn tables_of(blocks: &[Block]) -> Vec<Table> {
    blocks.iter().map(|block| block.table().unwrap_or_else(Table::new)).collect()
}

/// Takes back those of the tables that an earlier save set aside, for the sake of their comments.
fn take_from_blocks(wanted: &[Table], blocks: &mut Vec<Block>) -> Vec<Table> {
    let tables = tables_of(blocks);
    let taken: Vec<usize> = by_identity(wanted, &tables).into_iter().flatten().collect();
    let is_taken: HashSet<usize> = taken.iter().copied().collect();
    for (index, block) in std::mem::take(blocks).into_iter().enumerate() {
        if !is_taken.contains(&index) {
            blocks.push(block);
        }
    }
    taken.into_iter().map(|index| tables[index].clone()).collect()
}

/// Adds the blocks that the scene brought from another file, such as a copy of unsaved work.
fn add_carried_blocks(carried: Vec<Block>, unmatched_old: &[Table], blocks: &mut Vec<Block>) {
    let tables = tables_of(&carried);
    let among_blocks = by_identity(&tables, &tables_of(blocks));
    let among_tables = by_identity(&tables, unmatched_old);
    for (index, block) in carried.into_iter().enumerate() {
        if among_blocks[index].is_some() {
            continue;
        }
        match among_tables[index] {
            // This file still has the table itself, and with it the comments.
            Some(old_index) => blocks.push(block.with_table(unmatched_old[old_index].clone())),
            None => blocks.push(block),
        }
    }
}
