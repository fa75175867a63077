//! How two scenes differ.

use std::collections::{HashMap, HashSet};

use super::address::Part;
use super::data::Scene;
use crate::params::{Params, Spec, Value};

/// Two values that take this many bytes to write are not quoted.
const TOO_LONG_TO_QUOTE: usize = 50;

/// A part is this scene's, unless the other has added it.
pub enum Difference {
    Removed(Part),
    Moved(Part),
    Added(Part),
    Value {
        part: Part,
        spec: Box<Spec>,
        here: Option<Value>,
        there: Option<Value>,
    },
    /// The group's vehicles start elsewhere.
    Vehicles(usize),
}

impl Scene {
    /// What another scene has otherwise, as `address: here → there`.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let line = |difference| match difference {
            Difference::Removed(part) => format!("{}: removed", self.name_of(part)),
            Difference::Moved(part) => format!("{}: moved", self.name_of(part)),
            Difference::Added(part) => format!("{}: added", other.name_of(part)),
            Difference::Value { part, spec, here, there } => {
                format!("{}.{}: {}", self.name_of(part), spec.key, describe_change(here, there))
            }
            Difference::Vehicles(group) => format!("{}.vehicles: changed", self.groups[group].name),
        };
        self.list_differences(other).into_iter().map(line).collect()
    }

    pub fn list_differences(&self, other: &Self) -> Vec<Difference> {
        let ours = self.named_parts();
        let theirs = other.named_parts();
        // Reversed, so that the first part of a name is the one that stays.
        let their_parts: HashMap<&String, Part> =
            theirs.iter().rev().map(|(name, part)| (name, *part)).collect();

        let mut differences = Vec::new();
        for (name, part) in &ours {
            let is_in_place = other.part(*part).is_some() && other.name_of(*part) == *name;
            let counterpart = if is_in_place { Some(part) } else { their_parts.get(name) };
            let there = counterpart.and_then(|part| other.part(*part));
            let Some(here) = self.part(*part) else { continue };
            let Some(there) = there else {
                differences.push(Difference::Removed(*part));
                continue;
            };
            if !is_in_place {
                differences.push(Difference::Moved(*part));
            }
            differences.extend(changed_values(*part, here, there));
        }

        let our_names: HashSet<&String> = ours.iter().map(|(name, _)| name).collect();
        for (name, part) in &theirs {
            if !our_names.contains(name) {
                differences.push(Difference::Added(*part));
            }
        }
        for (index, (here, there)) in self.groups.iter().zip(&other.groups).enumerate() {
            if here.vehicles != there.vehicles {
                differences.push(Difference::Vehicles(index));
            }
        }
        differences
    }

    fn named_parts(&self) -> Vec<(String, Part)> {
        self.parts().map(|part| (self.name_of(part), part)).collect()
    }
}

fn changed_values(part: Part, ours: &dyn Params, theirs: &dyn Params) -> Vec<Difference> {
    let mut differences = Vec::new();
    for spec in ours.specs() {
        let here = ours.get(&spec.key);
        let there = theirs.get(&spec.key);
        if here != there {
            differences.push(Difference::Value { part, spec: Box::new(spec), here, there });
        }
    }
    differences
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
