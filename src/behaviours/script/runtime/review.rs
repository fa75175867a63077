//! Reads a script for what will go wrong, or has no effect, without waiting for it to be reached.

use std::any::TypeId;
use std::collections::BTreeSet;

use super::advice::names;
use super::compiled::well_formed;
use super::library::bindings::{Me, World};
use super::registered::REGISTERED;
use super::source::outline::Outline;
use super::source::rewrite::rewrite;
use super::source::uses::Use;
use super::values::in_plain_words;
use crate::behaviours::support::output::ScriptError;
use crate::params::spelling;

/// Nobody reads further than this.
const MAX_WARNINGS: usize = 10;
/// Rhai treats these itself, so they are not among the registered functions.
const LANGUAGE_FUNCTIONS: [&str; 7] = ["print", "debug", "type_of", "call", "Fn", "is_def_fn", "is_def_var"];
/// Of the records that `trace`, `solid_near` and `path_near` give.
const FOUND_FIELDS: [&str; 6] = ["point", "normal", "distance", "direction", "radius", "along"];

/// In the order of their lines. A text that does not compile has an error, and so no warnings.
pub fn warnings(source: &str, groups: &[&str]) -> Vec<ScriptError> {
    let Ok(source) = well_formed(source) else { return Vec::new() };
    let outline = Outline::of(&source);
    let rewritten = rewrite(&outline);
    let mut warnings =
        swapped_parameters(&outline).map_or_else(|| unknown_names(&outline), |only| vec![only]);
    warnings.extend(unknown_groups(&outline, groups));
    warnings.extend(rewritten.mistakes);
    if let Some(line) = outline.stray_line()
        && !rewritten.uses_top_names
    {
        warnings.push(ScriptError::on_line(line, "this never runs, since it is outside every function"));
    }
    // One slip is often seen in two ways.
    warnings.sort_by_key(|warning| warning.line);
    warnings.dedup_by_key(|warning| warning.line);
    warnings.truncate(MAX_WARNINGS);
    warnings
}

/// Every other name would then seem wrong too.
fn swapped_parameters(outline: &Outline) -> Option<ScriptError> {
    let functions = outline.functions();
    let steer = functions.iter().find(|function| function.name == "steer")?;
    let is_swapped = steer.parameters.starts_with(&["world", "me"]);
    is_swapped
        .then(|| ScriptError::on_line(steer.line, "the vehicle comes first: write `fn steer(me, world)`"))
}

fn unknown_groups(outline: &Outline, groups: &[&str]) -> Vec<ScriptError> {
    let strangers = outline.compared_groups().into_iter().filter(|(name, _)| !groups.contains(name));
    let warning =
        |(name, line)| ScriptError::on_line(line, spelling::unknown("group", name, groups).to_string());
    strangers.take(MAX_WARNINGS).map(warning).collect()
}

fn unknown_names(outline: &Outline) -> Vec<ScriptError> {
    let own_functions: Vec<&str> = outline.functions().iter().map(|function| function.name).collect();
    let own_words = outline.own_words();
    let mut warnings = Vec::new();
    for used in outline.uses() {
        if warnings.len() < MAX_WARNINGS
            && let Some(message) = advice_on(&used, &own_functions, &own_words)
        {
            warnings.push(ScriptError::on_line(used.line, message));
        }
    }
    warnings
}

/// Nothing, if it may well exist.
fn advice_on(used: &Use, own_functions: &[&str], own_words: &BTreeSet<&str>) -> Option<String> {
    let Use { name, is_call, is_assigned, .. } = *used;
    if is_call && (own_functions.contains(&name) || LANGUAGE_FUNCTIONS.contains(&name)) {
        return None;
    }
    let owner = match used.parameter {
        Some(0) => Some((TypeId::of::<Me>(), in_plain_words("me"))),
        Some(1) => Some((TypeId::of::<World>(), in_plain_words("world"))),
        Some(_) | None => None,
    };
    match owner {
        Some((id, _)) if REGISTERED.has(name, is_call, Some(id)) => None,
        Some((_, sort)) if is_call => Some(names::unknown_function(name, &[sort], own_functions)),
        Some((_, sort)) => Some(names::unknown_property(name, sort, is_assigned)),
        None if REGISTERED.has(name, is_call, None) || own_words.contains(name) => None,
        None if is_call => Some(names::unknown_function(name, &[], own_functions)),
        None if FOUND_FIELDS.contains(&name) => None,
        None => Some(names::property_of_nothing(name, own_words)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::script::runtime::library::guards::built_in_constants;
    use crate::behaviours::script::runtime::library::neighbours::Neighbour;
    use crate::behaviours::script::vocabulary::{self, Owner};

    #[test]
    fn all_that_the_list_of_functions_offers_exists() {
        for entry in vocabulary::entries() {
            let owner = match entry.owner() {
                Owner::Me => Some(TypeId::of::<Me>()),
                Owner::World => Some(TypeId::of::<World>()),
                Owner::Neighbour => Some(TypeId::of::<Neighbour>()),
                Owner::Vector => Some(TypeId::of::<glam::Vec2>()),
                Owner::List => Some(TypeId::of::<rhai::Array>()),
                Owner::Nobody => None,
            };
            let is_constant = built_in_constants().contains_key(entry.name());
            assert!(
                is_constant || REGISTERED.has(entry.name(), entry.is_function(), owner),
                "{}",
                entry.form
            );
        }
    }
}
