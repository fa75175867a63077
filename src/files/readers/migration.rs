//! Brings a recording of format 1 up to date.
//!
//! It holds only the values that were not at their default, and some defaults have since become better
//! rules. To replay as it was made, it must name the old ones: in its scene, and in each part that an
//! edit adds. A scene file needs none of this, since it promises no particular run.

use std::sync::Arc;

use crate::error::Error;
use crate::history::run::Recording;
use crate::model::environment::field::Field;
use crate::params::{ParamType, Params, Value};
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::link::Link;
use crate::sim::edit::Edit;

pub fn from_format_1(recording: &mut Recording) -> Result<(), Error> {
    let scene = Arc::make_mut(&mut recording.scene);
    scene.world.break_ties = false;
    for field in scene.fields.iter_mut() {
        select_old_rules(field)?;
    }
    for link in scene.groups.iter_mut().flat_map(|group| &mut group.chain) {
        // Not by its key, which a script's own slider may have taken.
        link.settings.smoothing = 0.0;
        select_old_rules(link.behaviour.params_mut())?;
    }
    for (_, edit) in &mut recording.edits {
        if let Edit::Change(change) = edit
            && let Change::Add { part, values } = &mut **change
        {
            migrate_addition(*part, values);
        }
    }
    Ok(())
}

fn select_old_rules(params: &mut dyn Params) -> Result<(), Error> {
    for (key, value) in old_rules_of(params) {
        params.set(&key, &value)?;
    }
    Ok(())
}

/// The value that selects the textbook rule, if there is a choice.
fn old_rules_of(params: &dyn Params) -> Vec<(String, Value)> {
    match params.get("textbook") {
        Some(Value::Switch(_)) => vec![("textbook".to_owned(), Value::Switch(true))],
        Some(_) | None => Vec::new(),
    }
}

fn migrate_addition(part: Part, values: &mut Vec<(String, Value)>) {
    match part {
        Part::Field(_) => values.extend(old_rules_of(&Field::default())),
        Part::Link(..) => {
            // An edit that names no kind is left for the check of the recording to refuse.
            let Some((_, kind)) = values.first() else { return };
            let Ok(link) = String::from_value(kind).and_then(|kind| Link::of_kind(&kind)) else { return };
            let mut old_rules = old_rules_of(&link);
            if link.settings.smoothing > 0.0 {
                old_rules.push(("smoothing".to_owned(), Value::Number(0.0)));
            }
            // Straight after the kind, and so before any script's text can take those keys.
            values.splice(1..1, old_rules);
        }
        Part::Top
        | Part::World
        | Part::Target
        | Part::View
        | Part::Task
        | Part::Claim(_)
        | Part::Obstacle(_)
        | Part::Wall(_)
        | Part::Path(_)
        | Part::Map
        | Part::Zone(_)
        | Part::Source(_)
        | Part::State(..)
        | Part::Transition(..)
        | Part::Group(_) => {}
    }
}
