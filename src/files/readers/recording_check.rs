//! Whether a recording is one that a run could have made.
//!
//! An edit that cannot be made is refused, unless the window could have saved it: an edit can
//! outlive what it was about. Such a recording opens whole, and its replay says what it skips.

use glam::Vec2;

use crate::error::Error;
use crate::history::run::{Recording, STEPS_A_HASH};
use crate::params::Value;
use crate::scene::address::Part;
use crate::scene::change::{Change, checked_start};
use crate::scene::data::Scene;
use crate::sim::edit::Edit;
use crate::sim::target::Pointer;

/// Eleven days at the highest step rate.
const MAX_STEPS: u64 = 1_000_000_000;
/// A pointer within this many pixels is valid, and is spared a check that is slow for a million moves.
const SURELY_IN_RANGE: f32 = 1e6;

pub fn check(recording: &Recording) -> Result<(), Error> {
    check_order(recording)?;
    check_pointer(recording)?;
    check_changes(recording)
}

fn check_order(Recording { edits, hashes, end, .. }: &Recording) -> Result<(), Error> {
    let in_order = edits.is_sorted_by_key(|(step, _)| *step) && hashes.is_sorted_by_key(|(step, _)| *step);
    let passes_end = edits.last().is_some_and(|(step, _)| step > end);
    if !in_order || passes_end || *end > MAX_STEPS {
        return Err(Error::invalid(format!(
            "its steps must be in order, up to an `end` of at most {MAX_STEPS}"
        )));
    }
    Ok(())
}

fn check_pointer(recording: &Recording) -> Result<(), Error> {
    for (step, edit) in &recording.edits {
        let (Edit::Pointer(Pointer::Move(position) | Pointer::Jump(position))
        | Edit::Hop(position)
        | Edit::Click(position)) = edit
        else {
            continue;
        };
        let is_surely_valid = position.is_finite() && position.abs().max_element() < SURELY_IN_RANGE;
        if !is_surely_valid {
            checked_start(*position, Vec2::ZERO)
                .map_err(|error| error.about(format_args!("the pointer at step {step}")))?;
        }
    }
    Ok(())
}

fn check_changes(recording: &Recording) -> Result<(), Error> {
    let mut scene = Scene::clone(&recording.scene);
    // Whether an earlier change could have been made in a comparison, where the later ones stay.
    let mut may_be_comparison = false;
    // After a part has failed to be added or removed, any later change may fall on the wrong one.
    let mut numbers_are_off = false;

    for (step, change) in recording.changes() {
        match scene.changed(change) {
            Ok(changed) => scene = changed,
            Err(error) => {
                let may_have_outlived = numbers_are_off
                    || is_script_repair(change)
                    || (may_be_comparison && depends_on_other_values(change, &scene));
                if !may_have_outlived {
                    return Err(error.about(format_args!("the edit at step {step}")));
                }
                numbers_are_off |= change.renumbers();
            }
        }
        // The window hashes a run as it goes, and a change discards only the hashes after it.
        let hashes_agree = !recording.hashes.is_empty() || step < STEPS_A_HASH;
        may_be_comparison |= hashes_agree && matches!(change, Change::Set { .. } | Change::Append { .. });
    }
    Ok(())
}

/// The window reverts or mutes a script that fails. In format 1, that can stay after its link was undone.
fn is_script_repair(change: &Change) -> bool {
    let Change::Set { part: Part::Link(..), key, value } = change else { return false };
    matches!(
        (key.as_str(), value),
        ("source", Value::Text(_)) | ("muted", Value::Switch(true)) | ("solo", Value::Switch(false))
    )
}

/// Whether a change that is refused could be made in a scene with the same parts and other values.
fn depends_on_other_values(change: &Change, scene: &Scene) -> bool {
    let part = change.part();
    match change {
        // The vehicle may have gone with a smaller `count`.
        Change::PlaceVehicle { position, velocity, .. } => {
            scene.part(part).is_some() && checked_start(*position, *velocity).is_ok()
        }
        Change::RemoveVehicle { .. } => scene.part(part).is_some(),
        // The slider may have gone with another text.
        Change::Set { value: Value::Number(_), .. }
            if scene.link_at(part).is_some_and(|link| link.script().is_some()) =>
        {
            true
        }
        // It is good in itself, and only the whole is not valid.
        _ => scene.clone().apply(change).is_ok(),
    }
}
