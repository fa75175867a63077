//! Drawing, moving and erasing areas: where a group starts and leaves, zones and sources.

use glam::Vec2;

use super::edit::{change, set};
use super::services::Services;
use crate::app::state::State;
use crate::app::state::tools::Area;
use crate::math::rect::Region;
use crate::model::environment::bounds::Edges;
use crate::model::environment::zone;
use crate::params::ParamType;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::text::unused_name;

/// A new source adds this many a second.
const NEW_RATE: f32 = 1.0;
/// A circle that is dragged smaller could not be picked up again.
const MIN_RADIUS: f32 = 3.0;

pub fn add_zone(state: &mut State, services: &mut Services, at: Vec2) -> Area {
    let zones = &state.scene().zones;
    let index = zones.len();
    let name = unused_name("zone", |name| state.scene().zone_called(name).is_some());
    let values = [("name", name.to_value()), ("area", Region::around(at, 0.0).to_value())];
    change(state, services, Change::add(Part::Zone(index), values));
    Area::Zone(index)
}

pub fn add_source(state: &mut State, services: &mut Services, at: Vec2) -> Area {
    let scene = state.scene();
    let index = scene.sources.len();
    let name = unused_name("source", |name| scene.sources.iter().any(|source| source.name == name));
    let values = [
        ("name", name.to_value()),
        ("group", scene.groups[state.group()].name.to_value()),
        ("area", Region::around(at, 0.0).to_value()),
        ("rate", NEW_RATE.to_value()),
    ];
    change(state, services, Change::add(Part::Source(index), values));
    Area::Source(index)
}

/// The second of the `corners` is the one that is being dragged. A circle keeps its centre, and a line its far end.
pub fn resize(state: &mut State, services: &mut Services, area: Area, mut corners: [Vec2; 2]) {
    let (part, key) = area.part_and_key();
    if let Some(zone::Area::Circle { centre, .. }) = area.shape_in(state.scene()) {
        let radius = state
            .unit()
            .round((corners[1] - centre).abs().max_element())
            .max(state.unit().least_length(MIN_RADIUS));
        return set(state, services, part, "radius", radius.to_value());
    }
    if let Some(zone::Area::Line(mut ends)) = area.shape_in(state.scene()) {
        let nearer = usize::from(ends[1].distance(corners[1]) < ends[0].distance(corners[1]));
        ends[nearer] = corners[1];
        return set(state, services, part, "line", ends.to_value());
    }
    // Only an open world goes on beyond its edges.
    if state.scene().world.edges != Edges::Open {
        corners = corners.map(|corner| corner.clamp(Vec2::ZERO, state.scene().bounds().size));
    }
    set(state, services, part, key, corners.to_vec().to_value());
}

pub fn centre_on(state: &mut State, services: &mut Services, area: Area, centre: Vec2) {
    let (part, key) = area.part_and_key();
    let unit = state.unit();
    match area.shape_in(state.scene()) {
        Some(zone::Area::Circle { .. }) => {
            set(state, services, part, "position", unit.round_point(centre).to_value())
        }
        Some(zone::Area::Box(region)) => {
            set(
                state,
                services,
                part,
                key,
                region.moved(unit.round_point(centre - region.centre())).to_value(),
            );
        }
        Some(zone::Area::Line([a, b])) => {
            let shift = unit.round_point(centre - a.midpoint(b));
            set(state, services, part, "line", [a + shift, b + shift].to_value());
        }
        None => {}
    }
}

pub fn change_that_erases(area: Area) -> Change {
    let (part, key) = area.part_and_key();
    match area {
        Area::Spawn(_) | Area::Exit(_) => Change::set(part, key, &None::<Region>),
        Area::Zone(_) | Area::Source(_) => Change::Remove(part),
    }
}
