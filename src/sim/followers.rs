//! Which sizes of body follow a field.

use crate::model::environment::named_or_first;
use crate::params::{Kind, Params, Value};
use crate::scene::data::Scene;
use crate::scene::group::Group;
use crate::scene::link::Link;

/// Each size costs a search. Any that are smaller still take the routes of the last.
const MAX_SIZES: usize = 4;

/// The radii that a field must find routes for, largest first; none if it does not fit bodies.
pub fn radii(scene: &Scene, field: usize) -> Vec<f32> {
    if !scene.fields[field].fits_bodies() {
        return Vec::new();
    }
    let mut radii = Vec::new();
    for group in &scene.groups {
        if group.chain.iter().any(|link| may_read(link, field, scene)) {
            radii.push(group.largest_radius());
        }
    }
    // A field that nobody follows yet is still drawn.
    if radii.is_empty() {
        radii.push(Group::default().radius);
    }
    radii.sort_by(|a, b| b.total_cmp(a));
    radii.dedup();
    radii.truncate(MAX_SIZES);
    radii
}

fn may_read(link: &Link, field: usize, scene: &Scene) -> bool {
    // A script reads a field by `flow_at`, or by asking `follow_flow`. Which one, only running it would tell.
    if let Some(script) = link.script() {
        return script.source.contains("flow");
    }
    let names = scene.names_for(Kind::Field);
    for spec in link.behaviour.params().specs() {
        if spec.kind == Kind::Field
            && let Some(Value::Text(name)) = link.get(&spec.key)
            && named_or_first(&name, names.iter().copied()) == Some(field)
        {
            return true;
        }
    }
    false
}
