//! Finds which table of an old file is about which part of a scene, so that comments stay with
//! their subjects when parts are moved, renamed or removed.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};

use toml_edit::{Item, Table, TableLike};

use super::table_editing::{from_toml, get};
use crate::params::spelling::fold;

/// Two tables that agree in all of these are about the same thing.
const IDENTIFYING_KEYS: [&str; 8] = ["kind", "name", "position", "points", "says", "measure", "min", "max"];
/// Comparing each of thousands of tables with each would take seconds.
const MAX_COMPARED: usize = 256;

/// For each new table, the index of the old one that it takes over.
pub type Matches = Vec<Option<usize>>;

/// Matches the tables that are certainly about the same thing.
pub fn by_identity(new: &[Table], old: &[Table]) -> Matches {
    let old_facts: Vec<Facts> = old.iter().map(facts_of).collect();
    let mut unmatched: HashMap<String, VecDeque<usize>> = HashMap::new();
    for (index, table) in old.iter().enumerate() {
        unmatched.entry(identity_of(table)).or_default().push_back(index);
    }
    let mut matches = Vec::new();
    for table in new {
        let candidates = unmatched.entry(identity_of(table)).or_default();
        let facts = facts_of(table);
        let places = 0..candidates.len().min(MAX_COMPARED);
        let best_place = places.max_by_key(|&place| {
            let theirs = &old_facts[candidates[place]];
            (facts.intersection(theirs).count(), Reverse(theirs.len()), Reverse(place))
        });
        matches.push(best_place.and_then(|place| candidates.remove(place)));
    }
    matches
}

/// Matches by identity; then what is left by likeness, as after a rename; and then by place.
pub fn by_best_guess(new: &[Table], old: &[Table]) -> Matches {
    let mut matches = by_identity(new, old);
    let mut taken: HashSet<usize> = matches.iter().flatten().copied().collect();
    let new_left: Vec<usize> = (0..new.len()).filter(|&index| matches[index].is_none()).collect();
    let old_left: Vec<usize> = (0..old.len()).filter(|index| !taken.contains(index)).collect();

    let mut guesses = Vec::new();
    if new_left.len().max(old_left.len()) <= MAX_COMPARED {
        guesses = alike_pairs(new, &new_left, old, &old_left);
    }
    guesses.extend(new_left.iter().map(|&index| (index, index)));
    for (new_index, old_index) in guesses {
        if matches[new_index].is_none() && old_index < old.len() && !taken.contains(&old_index) {
            matches[new_index] = Some(old_index);
            taken.insert(old_index);
        }
    }
    matches
}

/// Each pair of a new and an old table that have something in common, the most alike first.
fn alike_pairs(new: &[Table], new_left: &[usize], old: &[Table], old_left: &[usize]) -> Vec<(usize, usize)> {
    let old_facts: Vec<Facts> = old_left.iter().map(|&index| facts_of(&old[index])).collect();
    let mut pairs = Vec::new();
    for &new_index in new_left {
        let facts = facts_of(&new[new_index]);
        for (&old_index, theirs) in old_left.iter().zip(&old_facts) {
            let in_common = facts.intersection(theirs).count();
            if in_common > 0 {
                pairs.push((in_common, new_index, old_index));
            }
        }
    }
    pairs.sort_by_key(|&(in_common, new_index, old_index)| {
        (Reverse(in_common), new_index.abs_diff(old_index))
    });
    pairs.into_iter().map(|(_, new_index, old_index)| (new_index, old_index)).collect()
}

fn identity_of(table: &Table) -> String {
    format!("{:?}", IDENTIFYING_KEYS.map(|key| get(table, key)))
}

/// All that a table and those inside it say, as `key = value` in one spelling.
type Facts = HashSet<String>;

fn facts_of(table: &Table) -> Facts {
    let mut facts = Facts::new();
    collect_facts(table, "", &mut facts);
    facts
}

fn collect_facts(table: &dyn TableLike, prefix: &str, facts: &mut Facts) {
    for (key, item) in table.iter() {
        let path = format!("{prefix}.{}", fold(key));
        if let Some(inner) = item.as_table_like() {
            collect_facts(inner, &path, facts);
        } else if let Item::ArrayOfTables(tables) = item {
            for inner in tables {
                collect_facts(inner, &path, facts);
            }
        } else if let Item::Value(value) = item {
            facts.insert(format!("{path} = {}", from_toml(value)));
        }
    }
}
