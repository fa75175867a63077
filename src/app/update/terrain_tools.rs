//! The tools that work on the scene's first field: painting its flow, and raising hills.

use glam::Vec2;

use super::edit::{change, set};
use super::services::Services;
use crate::app::state::State;
use crate::app::state::picking::hills_of;
use crate::app::state::tools::Drag;
use crate::model::environment::field::{Field, Pattern};
use crate::params::ParamType;
use crate::scene::address::Part;
use crate::scene::change::Change;

const FIELD: Part = Part::Field(0);
const HILL_RADIUS: f32 = 70.0;
/// Dabs are this fraction of a cell apart, so that a slanting stroke misses no cell.
const DAB_SPACING: f32 = 0.6;
/// In one frame. Each dab is a change, and rebuilds the field.
const MAX_DABS: f32 = 50.0;

pub fn raise_hill(state: &mut State, services: &mut Services, at: Vec2) {
    let Some(field) = first_field(state, services, Pattern::Terrain) else { return };
    let mut hills = hills_of(state, 0);
    hills.push([at.x, at.y, state.unit().of_pixels(HILL_RADIUS)]);
    set(state, services, FIELD, "hills", hills.to_value());
    if !matches!(field.kind, Pattern::Hills | Pattern::Terrain) {
        set(state, services, FIELD, "kind", Pattern::Hills.to_value());
    }
}

pub fn keep_raising_hills(state: &mut State, services: &mut Services, last_hill: Vec2, to: Vec2) {
    if last_hill.distance(to) >= state.unit().of_pixels(HILL_RADIUS) {
        raise_hill(state, services, to);
        state.tools.set_drag(Some(Drag::RaisingHills { last_hill: to }));
    }
}

/// A fast hand moves many cells in a frame, and should leave no gaps.
pub fn keep_painting(state: &mut State, services: &mut Services, last_dab: Vec2, to: Vec2) {
    let Some(field) = first_field(state, services, Pattern::Uniform) else { return };
    let stroke = to - last_dab;
    let dabs = (stroke.length() / (field.cell * DAB_SPACING)).min(MAX_DABS) as u32;
    for dab in 1..=dabs {
        let at = state.unit().round_point(last_dab.lerp(to, dab as f32 / dabs as f32));
        let item = [at.x, at.y, stroke.x, stroke.y].to_value();
        change(state, services, Change::Append { part: FIELD, key: "painted".to_owned(), item });
    }
    if dabs > 0 {
        state.tools.set_drag(Some(Drag::Painting { last_dab: to }));
    }
}

/// If the scene has none, one of this `kind` is made.
fn first_field(state: &mut State, services: &mut Services, kind: Pattern) -> Option<Field> {
    if state.scene().fields.is_empty() {
        change(state, services, Change::add(FIELD, [("kind", kind.to_value())]));
    }
    state.scene().fields.first().cloned()
}
