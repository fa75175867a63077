//! The vehicles' bodies, and the tags on them.

use std::sync::Arc;

use glam::Vec2;

use crate::analysis::breakdown::ForceBreakdown;
use crate::math::rect::Region;
use crate::model::body::Body;
use crate::model::chassis::BodyKind;
use crate::picture::context::Painting;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::shape::Shape;
use crate::picture::primitives::swarm::{Swarm, hue_of};
use crate::picture::primitives::theme::{ColourRole, HUES};
use crate::scene::group::{Group, Look};
use crate::scene::measure::Measure;
use crate::scene::view::Paint;

/// With more than this in view, vehicles are drawn in bulk.
const MAX_SHAPED: usize = 2000;
/// A group of up to this many keeps its shapes even then.
const SMALL_GROUP: usize = 100;
const MAX_STUCK_RINGS: usize = 100;
/// More would find no room.
const MAX_SCRIPTED_LABELS: usize = 200;
/// How far a dart reaches ahead, in radii.
const NOSE: f32 = 1.35;
/// However far out the camera is, a body has this radius in points.
const MIN_RADIUS: f32 = 3.0;
/// Among at most this many vehicles, a dart is a sign more than a size. It is drawn at no less than this many
/// points to a pixel of its radius, within these limits, and so grows with the text.
const MAX_ENLARGED: usize = 300;
const ENLARGED_SCALE: f32 = 0.95;
const ENLARGED_RADII: [f32; 2] = [6.0, 15.0];
/// Labels keep off every body among this many. In a larger crowd they would find no room.
const MAX_KEPT_CLEAR: usize = 12;
/// Among fewer vehicles than this, the selected one needs no halo to be found.
const MIN_FOR_A_HALO: usize = 9;
const MIN_SELECTED_RADIUS: f32 = 15.0;
const MIN_SELECTED_BALL_RADIUS: f32 = 6.0;
/// Zoomed far in, a body fills the stage, and the labels must go on it.
const MAX_RESERVED_RADIUS: f32 = 30.0;
/// An outline would hide the colour of a smaller dart.
const MIN_OUTLINED_RADIUS: f32 = 9.5;
/// Opacities, where the view is about the selected vehicle's arrows alone.
const RECEDING: f32 = 0.6;
const RECEDING_NEIGHBOUR: f32 = 0.75;
/// A car's wheelbase is drawn at least this many times as long as a dart's radius would be, up to its largest.
const LEAST_WHEELBASE: f32 = 1.8;

#[derive(Clone, Copy)]
enum Colouring {
    Plain(ColourRole),
    ByHeading,
    /// The other run of a comparison.
    Ghost,
}

fn ghost_colour() -> ColourRole {
    ColourRole::MUTED.faded(0.35)
}

/// The last that a script of its chain gave it, or else its state's if the view goes by that.
fn own_colour(painting: &Painting, index: usize, place: usize) -> Option<ColourRole> {
    let group = &painting.scene().groups[index];
    let state = &painting.snapshot.world.groups[index];
    let scripted = state.shown(group, place).filter_map(|shown| shown.colour).last().map(ColourRole::own);
    let mind = state.minds.get(place).filter(|_| painting.request.view.paint == Paint::State);
    scripted.or(mind.map(|mind| ColourRole::of_state(&group.states[mind.state], mind.state)))
}

/// `neighbours` are the ids, in order, of those whom the selected vehicle counted. They stand out.
pub fn draw(painting: &mut Painting, neighbours: &[usize]) {
    let crowded = is_crowded(painting);
    for (index, group) in painting.scene().groups.iter().enumerate() {
        let colouring = match painting.request.view.paint {
            Paint::Group | Paint::State => Colouring::Plain(ColourRole::of_group(group, index)),
            Paint::Heading => Colouring::ByHeading,
        };
        draw_group(painting, index, colouring, crowded, neighbours);
        draw_tags(painting, index);
    }
    if let Some(selected) = &painting.snapshot.selected {
        draw_selected(painting, selected);
    }
    draw_scripted_labels(painting);
}

pub fn draw_ghost(painting: &mut Painting) {
    let crowded = is_crowded(painting);
    for index in 0..painting.scene().groups.len() {
        draw_group(painting, index, Colouring::Ghost, crowded, &[]);
    }
    if let Some(selected) = &painting.snapshot.selected {
        let below = painting.position_of(&selected.body) + Vec2::Y * MIN_SELECTED_RADIUS;
        painting.labels.add(Rank::Tag, below, Vec2::Y, "A", painting.bold_label(ColourRole::MUTED));
    }
}

/// The frame, with a margin for bodies that poke into it.
fn in_view(painting: &Painting) -> Region {
    painting.projection.frame.grown(20.0)
}

fn is_crowded(painting: &Painting) -> bool {
    let frame = in_view(painting);
    let visible = painting.snapshot.world.bodies().filter(|body| frame.contains(painting.position_of(body)));
    // There is no need to count a million.
    visible.take(MAX_SHAPED + 1).count() > MAX_SHAPED
}

fn draw_group(
    painting: &mut Painting,
    index: usize,
    colouring: Colouring,
    crowded: bool,
    neighbours: &[usize],
) {
    let group = &painting.scene().groups[index];
    if crowded && painting.snapshot.world.groups[index].bodies.len() > SMALL_GROUP {
        draw_swarm(painting, index, colouring);
        return;
    }
    let state = &painting.snapshot.world.groups[index];
    let first_id = painting.snapshot.world.first_id(index);
    let frame = in_view(painting).grown(radius_of(painting, group, group.largest_radius()));
    let has_own_colours = group.has_scripted_looks() || !group.states.is_empty();
    let view = painting.request.view;
    let recedes = view.arrows && view.leaves_others_plain();
    for (place, body) in state.bodies.iter().enumerate() {
        if !frame.contains(painting.position_of(body)) {
            continue;
        }
        let is_neighbour = neighbours.binary_search(&(first_id + place)).is_ok();
        let own_colour = if has_own_colours { own_colour(painting, index, place) } else { None };
        let colour = match (colouring, own_colour) {
            (Colouring::Ghost, _) => ghost_colour(),
            (_, Some(own)) => own,
            _ if is_neighbour => ColourRole::VELOCITY.faded(if recedes { RECEDING_NEIGHBOUR } else { 1.0 }),
            (Colouring::Plain(colour), None) => colour.faded(if recedes { RECEDING } else { 1.0 }),
            (Colouring::ByHeading, None) => ColourRole::hue(hue_of(body.heading)),
        };
        let radius = radius_of(painting, group, state.builds.of(group, place).radius);
        draw_vehicle(painting, index, place, radius, colour);
        if painting.snapshot.world.vehicle_count() <= MAX_KEPT_CLEAR {
            let centre = painting.position_of(body);
            painting.labels.shun([centre, centre], radius.min(MIN_SELECTED_RADIUS));
        }
    }
}

/// In points. A ball is always its true size, since balls are seen to touch.
fn radius_of(painting: &Painting, group: &Group, own_radius: f32) -> f32 {
    let true_radius = own_radius * painting.projection.scale;
    if group.look == Look::Ball || painting.snapshot.world.vehicle_count() > MAX_ENLARGED {
        return true_radius.max(MIN_RADIUS);
    }
    let [least, most] = ENLARGED_RADII;
    let usual = (group.radius * ENLARGED_SCALE).clamp(least, most) * painting.request.text_scale;
    // Within a group, the larger stay larger.
    true_radius.max(usual * (own_radius / group.radius))
}

fn draw_swarm(painting: &mut Painting, index: usize, colouring: Colouring) {
    let world = &painting.snapshot.world;
    let colours = match colouring {
        Colouring::Plain(colour) => vec![colour],
        Colouring::Ghost => vec![ghost_colour()],
        Colouring::ByHeading => (0..HUES).map(ColourRole::hue).collect(),
    };
    let group = &world.scene.groups[index];
    let state = &world.groups[index];
    let is_by_state = painting.request.view.paint == Paint::State && !matches!(colouring, Colouring::Ghost);
    let mut parts = vec![(state.bodies.clone(), colours)];
    if is_by_state && !group.states.is_empty() {
        let part_in = |(place, settings)| {
            let members = state.bodies.iter().zip(state.minds.iter()).filter(|(_, mind)| mind.state == place);
            (Arc::new(members.map(|(body, _)| *body).collect()), vec![ColourRole::of_state(settings, place)])
        };
        parts = group.states.iter().enumerate().map(part_in).collect();
    }
    for (bodies, colours) in parts {
        let size = world.environment.bounds.size;
        let swarm =
            Swarm::new(bodies, group.radius, colours, painting.projection, painting.request.lag, size);
        painting.canvas.shapes.push(Shape::Swarm(swarm));
    }
}

fn draw_selected(painting: &mut Painting, selected: &ForceBreakdown) {
    let group = &painting.scene().groups[selected.group];
    let centre = painting.position_of(&selected.body);
    let scale = painting.request.text_scale;
    let min_radius = if group.look == Look::Ball { MIN_SELECTED_BALL_RADIUS } else { MIN_SELECTED_RADIUS };
    let radius = radius_of(painting, group, selected.vehicle.radius).max(min_radius * scale);
    let own_colour = own_colour(painting, selected.group, selected.place);
    if painting.snapshot.world.vehicle_count() >= MIN_FOR_A_HALO {
        let halo_radius = radius.max(MIN_SELECTED_RADIUS * scale) * 1.5;
        painting.canvas.disc(centre, halo_radius, ColourRole::SELECTED.faded(0.2));
    }
    draw_vehicle(
        painting,
        selected.group,
        selected.place,
        radius,
        own_colour.unwrap_or(ColourRole::SELECTED),
    );
    painting.labels.reserve(Region::around(centre, radius.min(MAX_RESERVED_RADIUS)));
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

/// `radius` is in points.
fn draw_vehicle(painting: &mut Painting, index: usize, place: usize, radius: f32, colour: ColourRole) {
    let group = &painting.scene().groups[index];
    let state = &painting.snapshot.world.groups[index];
    let body = &state.bodies[place];
    if group.body != BodyKind::Car || group.look == Look::Ball {
        return draw_body(painting, body, group.look, radius, colour);
    }
    let least = LEAST_WHEELBASE * radius.min(MIN_SELECTED_RADIUS * painting.request.text_scale);
    let wheelbase = body.heading * (group.wheelbase * painting.projection.scale).max(least);
    let tyres = if colour == ghost_colour() { colour } else { ColourRole::RESULT };
    painting.canvas.car(painting.position_of(body), wheelbase, state.controls_of(place).steer, colour, tyres);
}

fn draw_body(painting: &mut Painting, body: &Body, look: Look, radius: f32, colour: ColourRole) {
    let centre = painting.position_of(body);
    let ahead = body.heading * radius;
    let edge_colour = colour.legible();
    if look == Look::Ball {
        painting.canvas.disc(centre, radius, edge_colour);
        painting.canvas.disc(centre, (radius - 1.3).max(0.0), colour);
        // A dot shows which way it faces.
        painting.canvas.disc(centre + ahead * 0.55, radius * 0.2, edge_colour);
    } else {
        let notch = centre - ahead * 0.45;
        let nose = centre + ahead * NOSE;
        let tail = centre - ahead * 0.95;
        let wing = ahead.perp() * 0.85;
        // The notch comes first, since only from there can the whole dart be seen.
        let dart = [notch, tail - wing, nose, tail + wing];
        painting.canvas.fan(dart, colour);
        if radius >= MIN_OUTLINED_RADIUS {
            painting.canvas.outline(dart, 1.3, edge_colour);
        }
    }
}
