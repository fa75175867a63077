//! What is written on the vehicles: who they are, who is stuck, and what a script says of them.

use glam::Vec2;

use super::vehicles::{MAX_KEPT_CLEAR, MAX_RESERVED_RADIUS, NOSE, in_view, radius_of};
use crate::math::rect::Region;
use crate::model::body::Body;
use crate::picture::context::Painting;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::measure::Measure;

const MAX_STUCK_RINGS: usize = 100;
/// More would find no room.
const MAX_SCRIPTED_LABELS: usize = 200;

pub fn draw(painting: &mut Painting) {
    for index in 0..painting.scene().groups.len() {
        draw_tags(painting, index);
    }
    draw_scripted_labels(painting);
}

/// Marks the stuck, and names the lone vehicles of a scene that sets several side by side.
fn draw_tags(painting: &mut Painting, index: usize) {
    let world = &painting.snapshot.world;
    let state = &world.groups[index];
    let group = &world.scene.groups[index];
    let radius = radius_of(painting, group, group.radius).max(6.0) * 1.5;

    let stuck = state.stats.stuck().filter_map(|place| state.bodies.get(place));
    // In a scene that is only there to be watched, those who wait their turn would seem to have failed.
    let view = painting.request.view;
    let rings = if view.explains() || view.plot == Measure::Stuck { MAX_STUCK_RINGS } else { 0 };
    for (number, body) in stuck.take(rings).enumerate() {
        let centre = painting.position_of(body);
        painting.canvas.ring(centre, radius, 2.0, ColourRole::WARNING.faded(0.7));
        // One label explains all the rings.
        if number == 0 {
            let style = painting.bold_label(ColourRole::WARNING);
            painting.labels.add(Rank::Tag, centre + Vec2::Y * radius, Vec2::Y, "stuck", style);
        }
    }

    let has_company = world.vehicle_count() > 1 || !painting.request.view.target_name.is_empty();
    if state.bodies.len() == 1 && has_company {
        let body = &state.bodies[0];
        let centre = painting.position_of(body);
        painting.labels.reserve(Region::around(
            centre,
            radius_of(painting, group, group.radius).min(MAX_RESERVED_RADIUS),
        ));
        // Off its trail, and on its wing, so that a leader line leaves no doubt whose name it is.
        let side = free_side(painting, body);
        let wing = centre + side * radius / 3.0;
        let is_selected = painting.snapshot.selected.as_ref().is_some_and(|selected| selected.group == index);
        let colour = if is_selected { ColourRole::ACCENT } else { ColourRole::of_group(group, index) };
        painting.labels.name_vehicle(wing, side, &group.name, painting.light_label(colour));
    }
}

/// Each stands just below its body. One that would cover another is left out, and the selected one's comes first.
fn draw_scripted_labels(painting: &mut Painting) {
    let world = &painting.snapshot.world;
    let selected = painting.snapshot.selected.as_ref().map(|selected| selected.id);
    let frame = in_view(painting);
    let mut labels = Vec::new();
    for (index, (group, state)) in world.scene.groups.iter().zip(&world.groups).enumerate() {
        let bodies = if group.has_scripted_looks() { &state.bodies[..] } else { &[] };
        let first_id = world.first_id(index);
        for (place, body) in bodies.iter().enumerate() {
            let centre = painting.position_of(body);
            if frame.contains(centre)
                && let Some(label) = state.shown(group, place).filter_map(|shown| shown.label.as_ref()).last()
            {
                let radius = radius_of(painting, group, state.builds.of(group, place).radius);
                let below = centre + Vec2::Y * (radius * NOSE).min(MAX_RESERVED_RADIUS);
                labels.push((selected != Some(first_id + place), below, label));
            }
        }
    }
    labels.sort_by_key(|(is_unselected, ..)| *is_unselected);

    let style = painting.light_label(ColourRole::TEXT);
    let mut taken: Vec<Region> = Vec::new();
    for (_, below, label) in labels.into_iter().take(MAX_SCRIPTED_LABELS) {
        let size = style.extent(label);
        let corner = below - Vec2::X * size.x / 2.0;
        let overlaps = |other: &Region| corner.cmplt(other.max).all() && other.min.cmplt(corner + size).all();
        if !taken.iter().any(overlaps) {
            let room = painting.canvas.text(corner, label, style);
            painting.labels.reserve(room);
            taken.push(room);
        }
    }
}

/// The side of a body that faces away from the nearest other; or, alone or in a crowd, its upper side.
fn free_side(painting: &Painting, body: &Body) -> Vec2 {
    let mut away = Vec2::NEG_Y;
    if painting.snapshot.world.vehicle_count() <= MAX_KEPT_CLEAR {
        let offsets = painting.snapshot.world.bodies().map(|other| body.position - other.position);
        let from_others = offsets.filter(|&offset| offset != Vec2::ZERO);
        away = from_others.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(away);
    }
    let right = body.heading.perp();
    if right.dot(away) > 0.0 { right } else { -right }
}
