//! Velocities as dashed arrows, all on one scale for the whole scene.

use glam::Vec2;

use super::target;
use crate::analysis::breakdown::ForceBreakdown;
use crate::explain::Note;
use crate::picture::context::Painting;
use crate::picture::primitives::arrow::VELOCITY_DASH;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;

/// A desired velocity has shorter dashes than the actual one.
const DESIRED_DASH: f32 = 3.0;
/// With their tips nearer than this, in points, two velocities look like one.
const MIN_DIFFERENCE: f32 = 10.0;
/// A smaller triangle, in square points, is a sliver, and is not shaded.
const MIN_SHADED_AREA: f32 = 300.0;
const DIFFERENCE_WIDTH: f32 = 3.0;
/// With more other vehicles than this, a question is not about where each one is going.
const MAX_GIVEN: usize = 4;

pub fn draw_actual(painting: &mut Painting, selected: &ForceBreakdown) {
    let tail = painting.position_of(&selected.body);
    let arrow = selected.body.velocity * painting.scales.velocity;
    painting.dashed_arrow(tail, arrow, VELOCITY_DASH, ColourRole::VELOCITY);
    let style = painting.light_label(ColourRole::VELOCITY);
    painting.labels.name_arrow(Rank::Velocity, tail, arrow, "velocity", style);
}

/// While a question holds the run still, nothing else says which way the target and the others move.
pub fn draw_given(painting: &mut Painting) {
    if !painting.request.is_holding_back() {
        return;
    }
    let snapshot = painting.snapshot;
    let mut moving = Vec::new();
    if let Some(centre) = target::position(painting) {
        moving.push((centre, snapshot.world.target.body.velocity, ColourRole::ACCENT));
    }
    if snapshot.others.len() <= MAX_GIVEN {
        for other in &snapshot.others {
            moving.push((painting.position_of(&other.body), other.body.velocity, ColourRole::VELOCITY));
        }
    }
    for (tail, velocity, colour) in moving {
        let arrow = velocity * painting.scales.velocity;
        painting.dashed_arrow(tail, arrow, VELOCITY_DASH, colour);
        painting.labels.avoid_arrow(tail, arrow);
    }
}

/// Seek's triangle for `selected.links[index]`: the desired velocity, and the side from tip to tip.
pub fn draw_triangle(painting: &mut Painting, selected: &ForceBreakdown, index: usize) {
    let (contribution, notes) = &selected.links[index];
    let last_desired = notes.iter().rev().find_map(|note| match note {
        Note::Desired(velocity) => Some(*velocity),
        _ => None,
    });
    let Some(desired_velocity) = last_desired else { return };
    let tail = painting.position_of(&selected.body);
    let actual = selected.body.velocity * painting.scales.velocity;
    let desired = desired_velocity * painting.scales.velocity;
    let difference = desired - actual;
    if difference.length() < MIN_DIFFERENCE {
        return;
    }

    let colour = painting.link_colour(selected, contribution.link).legible();
    let style = painting.light_label(colour);
    if actual.perp_dot(desired).abs() / 2.0 > MIN_SHADED_AREA {
        painting.canvas.fan([tail, tail + actual, tail + desired], colour.faded(0.08));
    }
    painting.dashed_arrow(tail, desired, DESIRED_DASH, colour);
    painting.labels.name_arrow(Rank::Velocity, tail, desired, "desired", style);
    painting.solid_arrow(tail + actual, difference, DIFFERENCE_WIDTH, colour);
    let outward = away_from_corner(difference, (actual + desired) / 2.0);
    let side = [tail + actual, tail + desired];
    painting.labels.name_side(Rank::Velocity, side, outward, "desired − velocity", style);
}

/// Square to a triangle's side, on the outside. `middle` is that side's, from the opposite corner.
fn away_from_corner(side: Vec2, middle: Vec2) -> Vec2 {
    if side.perp().dot(middle) >= 0.0 { side.perp() } else { -side.perp() }
}
