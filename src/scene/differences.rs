//! How two scenes differ, in whatever bears on their runs.

use super::address::{Part, Setting};
use super::counterparts::Pairing;
use super::data::Scene;
use super::group::Start;
use crate::params::{ParamType, Params, Spec, Value};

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
    /// The vehicles of our group start elsewhere in theirs.
    Vehicles {
        ours: usize,
        theirs: usize,
    },
}

impl Scene {
    /// What another scene has otherwise, as `address: here → there`.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        self.list_differences(other).into_iter().map(|difference| self.describe(difference, other)).collect()
    }

    pub fn list_differences(&self, other: &Self) -> Vec<Difference> {
        let Pairing { pairs, added, moved } = Pairing::between(self, other);
        let mut differences = Vec::new();
        for (part, counterpart) in pairs {
            let Some(here) = self.part(part) else { continue };
            let Some(there) = counterpart.and_then(|counterpart| other.part(counterpart)) else {
                differences.push(Difference::Removed(part));
                continue;
            };
            if moved.contains(&part) {
                differences.push(Difference::Moved(part));
            }
            differences.extend(changed_values(part, here, there));
            if let Part::Group(ours) = part
                && let Some(Part::Group(theirs)) = counterpart
                && self.groups[ours].vehicles != other.groups[theirs].vehicles
            {
                differences.push(Difference::Vehicles { ours, theirs });
            }
        }
        differences.extend(added.into_iter().map(Difference::Added));
        differences
    }

    /// The values to set that make the other scene of this one. Nothing, if it takes more than that.
    pub fn settings_toward(&self, other: &Self) -> Option<Vec<Setting>> {
        let mut settings = Vec::new();
        for difference in self.list_differences(other) {
            match difference {
                Difference::Value { part, spec, there: Some(value), .. } => {
                    settings.push((format!("{}.{}", self.name_of(part), spec.key), value));
                }
                // A slider goes with its script's text, and listed vehicles may go with the count.
                Difference::Value { there: None, .. } | Difference::Vehicles { .. } => {}
                Difference::Removed(_) | Difference::Moved(_) | Difference::Added(_) => return None,
            }
        }
        let arrives = self.with(&settings).is_ok_and(|reached| reached.list_differences(other).is_empty());
        arrives.then_some(settings)
    }

    /// One of this scene's differences from the other, as a line.
    pub fn describe(&self, difference: Difference, other: &Self) -> String {
        match difference {
            Difference::Removed(part) => format!("{}: removed", self.name_of(part)),
            Difference::Moved(part) => format!("{}: moved", self.name_of(part)),
            Difference::Added(part) => match other.link_at(part) {
                Some(link) if link.name() != link.behaviour.kind() => {
                    format!("{}: added, of kind {}", other.name_of(part), link.behaviour.kind())
                }
                Some(_) | None => format!("{}: added", other.name_of(part)),
            },
            Difference::Value { part, spec, here, there } => {
                format!("{}.{}: {}", self.name_of(part), spec.key, describe_change(here, there))
            }
            Difference::Vehicles { ours, theirs } => {
                let group = &self.groups[ours];
                let detail = describe_starts(&group.vehicles, &other.groups[theirs].vehicles);
                format!("{}.vehicles: changed ({detail})", group.name)
            }
        }
    }
}

fn changed_values(part: Part, ours: &dyn Params, theirs: &dyn Params) -> Vec<Difference> {
    let mut specs = ours.specs();
    // Two scripts may declare different sliders.
    specs.extend(theirs.specs().into_iter().filter(|spec| ours.get(&spec.key).is_none()));
    let mut differences = Vec::new();
    for spec in specs {
        let here = ours.get(&spec.key);
        let there = theirs.get(&spec.key);
        if here != there {
            differences.push(Difference::Value { part, spec: Box::new(spec), here, there });
        }
    }
    differences
}

fn describe_change(old: Option<Value>, new: Option<Value>) -> String {
    match (old, new) {
        (Some(old), Some(new)) if old.to_string().len() + new.to_string().len() < TOO_LONG_TO_QUOTE => {
            format!("{old} → {new}")
        }
        (Some(_), Some(_)) => "changed".into(),
        (None, _) => "added".into(),
        (_, None) => "removed".into(),
    }
}

/// The first thing that differs.
fn describe_starts(ours: &[Start], theirs: &[Start]) -> String {
    for (here, there) in ours.iter().zip(theirs) {
        if here.position != there.position {
            return format!("position {} → {}", here.position.to_value(), there.position.to_value());
        }
        if here.velocity != there.velocity {
            return format!("velocity {} → {}", here.velocity.to_value(), there.velocity.to_value());
        }
    }
    format!("{} → {} listed", ours.len(), theirs.len())
}
