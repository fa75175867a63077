//! How two scenes differ, in words.

use std::collections::{HashMap, HashSet};

use super::address::Part;
use super::data::Scene;
use crate::params::{Params, Value};

/// Two values that take this many bytes to write are not quoted.
const TOO_LONG_TO_QUOTE: usize = 50;

impl Scene {
    /// What another scene has otherwise, as `address: here → there`.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let ours = self.named_parts();
        let theirs = other.named_parts();
        // Reversed, so that the first part of a name is the one that stays.
        let their_parts: HashMap<&String, Part> =
            theirs.iter().rev().map(|(name, part)| (name, *part)).collect();

        let mut lines = Vec::new();
        for (name, part) in &ours {
            let is_in_place = other.part(*part).is_some() && other.name_of(*part) == *name;
            let counterpart = if is_in_place { Some(part) } else { their_parts.get(name) };
            let there = counterpart.and_then(|part| other.part(*part));
            let Some(here) = self.part(*part) else { continue };
            let Some(there) = there else {
                lines.push(format!("{name}: removed"));
                continue;
            };
            if !is_in_place {
                lines.push(format!("{name}: moved"));
            }
            lines.extend(changed_values(name, here, there));
        }

        let our_names: HashSet<&String> = ours.iter().map(|(name, _)| name).collect();
        for (name, _) in &theirs {
            if !our_names.contains(name) {
                lines.push(format!("{name}: added"));
            }
        }
        for (here, there) in self.groups.iter().zip(&other.groups) {
            if here.vehicles != there.vehicles {
                lines.push(format!("{}.vehicles: changed", here.name));
            }
        }
        lines
    }

    fn named_parts(&self) -> Vec<(String, Part)> {
        self.parts().map(|part| (self.name_of(part), part)).collect()
    }
}

fn changed_values(name: &str, here: &dyn Params, there: &dyn Params) -> Vec<String> {
    let mut lines = Vec::new();
    for spec in here.specs() {
        let old = here.get(&spec.key);
        let new = there.get(&spec.key);
        if old != new {
            lines.push(format!("{name}.{}: {}", spec.key, describe_change(old, new)));
        }
    }
    lines
}

fn describe_change(old: Option<Value>, new: Option<Value>) -> String {
    if let Some(old) = old
        && let Some(new) = new
        && old.to_string().len() + new.to_string().len() < TOO_LONG_TO_QUOTE
    {
        return format!("{old} → {new}");
    }
    "changed".into()
}
