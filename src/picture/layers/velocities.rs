//! The selected vehicle's velocities as dashed arrows, all on one scale for the whole scene.

use crate::analysis::breakdown::ForceBreakdown;
use crate::explain::Note;
use crate::picture::context::Painting;
use crate::picture::primitives::arrow::VELOCITY_DASH;
use crate::picture::primitives::theme::ColourRole;

/// A desired velocity has shorter dashes than the actual one.
const DESIRED_DASH: f32 = 2.5;
/// With their tips nearer than this, in points, two velocities look like one.
const MIN_DIFFERENCE: f32 = 8.0;
/// A smaller triangle, in square points, is a sliver, and is not shaded.
const MIN_SHADED_AREA: f32 = 300.0;

pub fn draw_actual(painting: &mut Painting, selected: &ForceBreakdown) {
    let tail = painting.position_of(&selected.body);
    let arrow = selected.body.velocity * painting.scales.velocity;
    painting.canvas.velocity_arrow(tail, arrow, VELOCITY_DASH, ColourRole::VELOCITY);
    painting.labels.name_arrow(tail, arrow, "velocity", painting.light_label(ColourRole::VELOCITY));
}

/// Seek's triangle: the velocity, the desired one, and the difference from tip to tip.
pub fn draw_desired(painting: &mut Painting, selected: &ForceBreakdown, link: usize, notes: &[Note]) {
    let tail = painting.position_of(&selected.body);
    let colour = painting.link_colour(selected, link).legible();
    let actual = selected.body.velocity * painting.scales.velocity;
    for note in notes {
        let Note::Desired(desired_velocity) = note else { continue };
        let desired = *desired_velocity * painting.scales.velocity;
        if actual.distance(desired) > MIN_DIFFERENCE {
            let area = actual.perp_dot(desired).abs() / 2.0;
            let shade = if area > MIN_SHADED_AREA { 0.07 } else { 0.0 };
            painting.canvas.fan([tail, tail + actual, tail + desired], colour.faded(shade));
            painting.canvas.arrow(tail + actual, desired - actual, 1.4, colour.faded(0.7));
            painting.canvas.velocity_arrow(tail, desired, DESIRED_DASH, colour);
            painting.labels.name_arrow(tail, desired, "desired", painting.light_label(colour));
        }
    }
}
