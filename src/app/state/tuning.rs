//! Tells moving a scene's sliders from building on it.

use std::sync::Arc;

use crate::params::{Kind, Spec};
use crate::scene::address::Part;
use crate::scene::data::Scene;

/// Whether `changed` could have come from `original` by sliders, switches and menus alone.
pub fn is_only_tuned(original: &Scene, changed: &Scene) -> bool {
    if !original.parts().eq(changed.parts()) {
        return false;
    }
    let mut tuned = original.clone();
    for part in original.parts() {
        // A rock's radius is a number too, but it is set with the tools.
        if matches!(part, Part::Obstacle(_) | Part::Wall(_) | Part::Map) {
            continue;
        }
        let Some(from) = changed.part(part) else { return false };
        let Some(to) = tuned.part_mut(part) else { return false };
        for spec in from.specs().into_iter().filter(is_tunable) {
            let Some(value) = from.get(&spec.key) else { return false };
            let stored = to.store(&spec.key, &value);
            if stored.is_err() {
                return false;
            }
        }
    }
    // Lowering the count drops the last of the listed vehicles.
    for (group, changed_group) in tuned.groups.iter_mut().zip(&changed.groups) {
        Arc::make_mut(&mut group.vehicles).truncate(changed_group.vehicles.len());
    }
    tuned == *changed
}

fn is_tunable(spec: &Spec) -> bool {
    !matches!(spec.kind, Kind::Text | Kind::Colour | Kind::Point | Kind::List)
}
