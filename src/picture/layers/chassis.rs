//! What a body can do, beside what the steering wanted: a car's turning circles, and a ship's torque.

use crate::analysis::breakdown::ForceBreakdown;
use crate::explain::Note;
use crate::math::rect::Region;
use crate::math::vector::{degrees_of, direction, segments};
use crate::model::chassis::BodyKind;
use crate::picture::context::Painting;
use crate::picture::primitives::canvas::arc;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;

/// In points.
const POSSIBLE_WIDTH: f32 = 6.0;
const TORQUE_WIDTH: f32 = 5.0;
const TORQUE_RADIUS: f32 = 42.0;
const TORQUE_HEAD: f32 = 18.0;
const RAY_LENGTH: f32 = 110.0;
/// The arrow of the max torque goes round by this many degrees, and one of fewer than the second is left out.
const FULL_SWEEP: f32 = 150.0;
const LEAST_SWEEP: f32 = 8.0;
/// Arrows whose tips are nearer than this, in points, look like one.
const SAME_TIP: f32 = 8.0;
/// With more other vehicles than this, only the selected one's are drawn.
const MAX_OTHERS: usize = 4;

/// The selected vehicle, and the others if they are few.
fn on_show<'a>(painting: &Painting<'a>) -> impl Iterator<Item = (&'a ForceBreakdown, bool)> + use<'a> {
    let snapshot = painting.snapshot;
    let others = if snapshot.others.len() <= MAX_OTHERS { &snapshot.others[..] } else { &[] };
    others.iter().map(|other| (other, false)).chain(snapshot.selected.iter().map(|selected| (selected, true)))
}

/// No way forward reaches what lies inside them.
pub fn draw_turning_circles(painting: &mut Painting) {
    for (car, is_selected) in on_show(painting) {
        let chassis = painting.scene().groups[car.group].chassis();
        if chassis.kind != BodyKind::Car {
            continue;
        }
        let radius = chassis.least_turning_radius() * painting.projection.scale;
        let centres =
            [1.0, -1.0].map(|side| painting.position_of(&car.body) + car.body.heading.perp() * radius * side);
        for centre in centres {
            painting.canvas.disc(centre, radius, ColourRole::POSSIBLE.faded(0.06));
            painting.canvas.dashed_ring(
                centre,
                radius,
                2.2,
                ColourRole::POSSIBLE.faded(if is_selected { 0.85 } else { 0.5 }),
            );
        }
        if is_selected {
            let style = painting.light_label(ColourRole::POSSIBLE);
            painting.labels.name_circle(Rank::Construction, centres[0], radius, "turning circle", style);
        }
    }
}

/// The way that the selected vehicle faces, and the way that each link would have it face.
pub fn draw_facings(painting: &mut Painting, selected: &ForceBreakdown) {
    let tail = painting.position_of(&selected.body);
    let length =
        RAY_LENGTH * painting.request.text_scale + selected.vehicle.radius * painting.projection.scale;
    for (contribution, notes) in &selected.links {
        let Some(Note::Facing(wanted)) = notes.iter().find(|note| matches!(note, Note::Facing(_))) else {
            continue;
        };
        let colour = painting.link_colour(selected, contribution.link);
        let facing = selected.body.heading;
        painting.canvas.line([tail, tail + facing * length], 2.5, ColourRole::SELECTED);
        painting.reach_to(Region::between(tail, tail + *wanted * length));
        if wanted.distance(facing) * length < SAME_TIP {
            continue;
        }
        let gap = facing.angle_between(*wanted).to_degrees();
        let mut sector = arc(tail, length, degrees_of(facing) + gap.min(0.0), gap.abs());
        sector.insert(0, tail);
        painting.canvas.fan(sector, colour.faded(0.12));
        painting.canvas.dashes(&[tail, tail + *wanted * length], 6.0, 2.5, colour.legible());
        let style = painting.light_label(colour);
        painting.labels.name_arrow(Rank::Construction, tail, *wanted * length, "wanted facing", style);
    }
}

pub fn draw_arrows(painting: &mut Painting) {
    for (vehicle, is_selected) in on_show(painting) {
        draw_possible(painting, vehicle, is_selected);
        draw_torque(painting, vehicle, is_selected);
    }
}

fn draw_possible(painting: &mut Painting, vehicle: &ForceBreakdown, is_selected: bool) {
    let Some(possible) = vehicle.possible_force(&painting.snapshot.world) else { return };
    let arrow = possible * painting.scales.force;
    if arrow.distance(vehicle.force * painting.scales.force) < SAME_TIP {
        return;
    }
    let tail = painting.position_of(&vehicle.body);
    let width = POSSIBLE_WIDTH * painting.request.text_scale * if is_selected { 1.0 } else { 0.5 };
    // A body that can do next to none of what is wanted would show nothing at all.
    let is_too_short = arrow.length() < SAME_TIP;
    if is_too_short {
        painting.canvas.disc(tail, width, ColourRole::POSSIBLE);
    } else {
        painting.solid_arrow(tail, arrow, width, ColourRole::POSSIBLE);
    }
    if is_selected {
        let style = painting.bold_label(ColourRole::POSSIBLE);
        if is_too_short {
            let away = -vehicle.force.normalize_or_zero();
            painting.labels.add(Rank::Force, tail + away * width, away, "possible", style);
        } else {
            painting.labels.name_arrow(Rank::Force, tail, arrow, "possible", style);
        }
    }
}

/// From the nose, the way that it turns the ship.
fn draw_torque(painting: &mut Painting, ship: &ForceBreakdown, is_selected: bool) {
    let group = &painting.scene().groups[ship.group];
    let sweep = FULL_SWEEP * ship.controls.torque / group.max_torque;
    if group.body != BodyKind::Ship || group.max_torque == 0.0 || sweep.abs() < LEAST_SWEEP {
        return;
    }
    let scale = painting.request.text_scale;
    let centre = painting.position_of(&ship.body);
    let radius = (TORQUE_RADIUS * scale).max(ship.vehicle.radius * painting.projection.scale * 1.8);
    let width = TORQUE_WIDTH * scale * if is_selected { 1.0 } else { 0.6 };
    let colour = ship.turns.first().map_or(ColourRole::RESULT, |turn| painting.link_colour(ship, turn.link));
    let nose = degrees_of(ship.body.heading);
    let shaft = arc(centre, radius, nose + sweep.min(0.0), sweep.abs());
    for (from, to) in segments(&shaft, false) {
        painting.labels.shun([from, to], width);
    }
    painting.canvas.line(shaft, width, colour);

    let outward = direction(nose + sweep);
    let end = centre + outward * radius;
    let head = outward.perp() * sweep.signum() * TORQUE_HEAD * scale;
    painting.canvas.fan([end + head, end + head.perp() * 0.45, end - head.perp() * 0.45], colour);
    if is_selected {
        let middle = direction(nose + sweep / 2.0);
        painting.labels.add(
            Rank::Force,
            centre + middle * radius,
            middle,
            "torque",
            painting.bold_label(colour),
        );
    }
}
