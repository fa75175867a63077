//! The vehicles' bodies.

use std::ops::Range;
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
use crate::scene::view::Paint;

/// With more than this in view, vehicles are drawn in bulk.
const MAX_SHAPED: usize = 2000;
/// A group of up to this many keeps its shapes even then.
const SMALL_GROUP: usize = 100;
/// How far a dart reaches ahead, in radii.
pub(super) const NOSE: f32 = 1.35;
/// However far out the camera is, a body has this radius in points.
const MIN_RADIUS: f32 = 3.0;
/// Among at most this many vehicles, a dart is a sign more than a size. It is drawn at no less than this many
/// points to a pixel of its radius, within these limits, and so grows with the text.
const MAX_ENLARGED: usize = 300;
const ENLARGED_SCALE: f32 = 0.95;
const ENLARGED_RADII: [f32; 2] = [6.0, 15.0];
/// Labels keep off every body among this many. In a larger crowd they would find no room.
pub(super) const MAX_KEPT_CLEAR: usize = 12;
/// Among fewer vehicles than this, the selected one needs no halo to be found.
const MIN_FOR_A_HALO: usize = 9;
/// Among fewer than this, it is found under its arrows too.
const MIN_FOR_LIFTING: usize = 50;
const MIN_SELECTED_RADIUS: f32 = 15.0;
const MIN_SELECTED_BALL_RADIUS: f32 = 6.0;
/// Zoomed far in, a body fills the stage, and the labels must go on it.
pub(super) const MAX_RESERVED_RADIUS: f32 = 30.0;
/// An outline would hide the colour of a smaller dart.
const MIN_OUTLINED_RADIUS: f32 = 9.5;
/// The others' opacity, where the view is about the selected vehicle's arrows alone.
const RECEDING: f32 = 0.72;
pub(super) const RECEDING_NEIGHBOUR: ColourRole = ColourRole::VELOCITY.faded(RECEDING);
/// In points: there, the darts of a crowd are not enlarged beyond this, or of a large one beyond that.
const RECEDING_RADIUS: f32 = 7.5;
const LARGE_CROWDS_RADIUS: f32 = 6.3;
const LARGE_CROWD: usize = 100;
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
/// Gives the places in the picture of those shapes that recede.
pub fn draw(painting: &mut Painting, neighbours: &[usize]) -> Range<usize> {
    // One that is crossing the seam would hang off the paper.
    let stage = painting.canvas.frame;
    if let Some(border) = painting.seam.filter(|_| others_are_a_backdrop(painting)) {
        painting.canvas.clip(stage.clip(border));
    }
    let first_shape = painting.canvas.shapes.len();
    let crowded = is_crowded(painting);
    for (index, group) in painting.scene().groups.iter().enumerate() {
        let colouring = match painting.request.view.paint {
            Paint::Group | Paint::State => Colouring::Plain(ColourRole::of_group(group, index)),
            Paint::Heading => Colouring::ByHeading,
        };
        draw_group(painting, index, colouring, crowded, neighbours);
    }
    let end = if others_are_a_backdrop(painting) { painting.canvas.shapes.len() } else { first_shape };
    if painting.canvas.frame != stage {
        painting.canvas.clip(stage);
    }
    if let Some(selected) = &painting.snapshot.selected {
        draw_selected(painting, selected);
    }
    first_shape..end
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
pub(super) fn in_view(painting: &Painting) -> Region {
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
    let recedes = others_recede(painting);
    for (place, body) in state.bodies.iter().enumerate() {
        if !frame.contains(painting.position_of(body)) {
            continue;
        }
        let is_neighbour = neighbours.binary_search(&(first_id + place)).is_ok();
        let own_colour = if has_own_colours { own_colour(painting, index, place) } else { None };
        let colour = match (colouring, own_colour) {
            (Colouring::Ghost, _) => ghost_colour(),
            (_, Some(own)) => own,
            _ if is_neighbour && recedes => RECEDING_NEIGHBOUR,
            _ if is_neighbour => ColourRole::VELOCITY,
            (Colouring::Plain(colour), None) => colour.faded(if recedes { RECEDING } else { 1.0 }),
            (Colouring::ByHeading, None) => ColourRole::hue(hue_of(body.heading)),
        };
        let radius = radius_of(painting, group, state.builds.of(group, place).radius);
        if recedes && group.look != Look::Ball && group.body != BodyKind::Car {
            draw_receding_dart(painting, body, radius, colour);
        } else {
            draw_vehicle(painting, index, place, radius, colour);
        }
        if painting.snapshot.world.vehicle_count() <= MAX_KEPT_CLEAR {
            let centre = painting.position_of(body);
            painting.labels.shun([centre, centre], radius.min(MIN_SELECTED_RADIUS));
        }
    }
}

fn others_recede(painting: &Painting) -> bool {
    let view = painting.request.view;
    view.arrows && view.leaves_others_plain()
}

/// Whether they recede, and are too many for labels to keep off them.
pub fn others_are_a_backdrop(painting: &Painting) -> bool {
    others_recede(painting) && painting.snapshot.world.vehicle_count() > MAX_KEPT_CLEAR
}

/// In points. A ball is always its true size, since balls are seen to touch.
pub(super) fn radius_of(painting: &Painting, group: &Group, own_radius: f32) -> f32 {
    let true_radius = own_radius * painting.projection.scale;
    if group.look == Look::Ball || painting.snapshot.world.vehicle_count() > MAX_ENLARGED {
        return true_radius.max(MIN_RADIUS);
    }
    let [least, mut most] = ENLARGED_RADII;
    if others_are_a_backdrop(painting) {
        let is_large = painting.snapshot.world.vehicle_count() >= LARGE_CROWD;
        most = if is_large { LARGE_CROWDS_RADIUS } else { RECEDING_RADIUS };
    }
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
    let centre = painting.position_of(&selected.body);
    let scale = painting.request.text_scale;
    let radius = radius_of_selected(painting, selected);
    let is_among_many = painting.snapshot.world.vehicle_count() >= MIN_FOR_A_HALO;
    // Among small, pale darts, a deeper colour does a halo's work.
    let is_deeper = is_among_many && others_recede(painting);
    if is_among_many && !is_deeper {
        let halo_radius = radius.max(MIN_SELECTED_RADIUS * scale) * 1.5;
        painting.canvas.disc(centre, halo_radius, ColourRole::SELECTED.faded(0.2));
    }
    draw_selected_body(painting, selected, if is_deeper { ColourRole::ACCENT } else { ColourRole::SELECTED });
    painting.labels.reserve(Region::around(centre, radius.min(MAX_RESERVED_RADIUS)));
}

/// In a crowd, a body under a star of arrows could not be found. One that is zoomed in on would hide them.
pub fn lift_selected(painting: &mut Painting, selected: &ForceBreakdown) {
    let is_small =
        radius_of_selected(painting, selected) <= MIN_SELECTED_RADIUS * painting.request.text_scale;
    if others_recede(painting) && is_small && painting.snapshot.world.vehicle_count() >= MIN_FOR_LIFTING {
        draw_selected_body(painting, selected, ColourRole::ACCENT);
    }
}

fn draw_selected_body(painting: &mut Painting, selected: &ForceBreakdown, usual_colour: ColourRole) {
    let colour = own_colour(painting, selected.group, selected.place).unwrap_or(usual_colour);
    draw_vehicle(painting, selected.group, selected.place, radius_of_selected(painting, selected), colour);
}

fn radius_of_selected(painting: &Painting, selected: &ForceBreakdown) -> f32 {
    let group = &painting.scene().groups[selected.group];
    let least = if group.look == Look::Ball { MIN_SELECTED_BALL_RADIUS } else { MIN_SELECTED_RADIUS };
    radius_of(painting, group, selected.vehicle.radius).max(least * painting.request.text_scale)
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
        let dart = dart(centre, ahead);
        painting.canvas.fan(dart, colour);
        if radius >= MIN_OUTLINED_RADIUS {
            painting.canvas.outline(dart, 1.3, edge_colour);
        }
    }
}

/// It has no outline, and paper under it, so that a heap of them makes no blot.
fn draw_receding_dart(painting: &mut Painting, body: &Body, radius: f32, colour: ColourRole) {
    let dart = dart(painting.position_of(body), body.heading * radius);
    painting.canvas.fan(dart, ColourRole::PAPER);
    painting.canvas.fan(dart, colour);
}

/// `ahead` is as long as the radius.
pub(super) fn dart(centre: Vec2, ahead: Vec2) -> [Vec2; 4] {
    let notch = centre - ahead * 0.45;
    let nose = centre + ahead * NOSE;
    let tail = centre - ahead * 0.95;
    let wing = ahead.perp() * 0.85;
    // The notch comes first, since only from there can the whole dart be seen.
    [notch, tail - wing, nose, tail + wing]
}
