//! Each behaviour's idea, drawn from the notes that it made while it worked.

use glam::Vec2;

use crate::analysis::breakdown::ForceBreakdown;
use crate::analysis::theory;
use crate::explain::Note;
use crate::math::vector::degrees_of;
use crate::picture::context::Painting;
use crate::picture::primitives::canvas::{TextStyle, arc};
use crate::picture::primitives::theme::ColourRole;
use crate::text::brief;

impl Painting<'_> {
    pub fn construction(&mut self, breakdown: &ForceBreakdown) {
        let widest_view = breakdown.links.iter().flat_map(|(_, notes)| notes).filter_map(|note| match note {
            Note::View { radius, .. } => Some(*radius),
            _ => None,
        });
        let widest_view = widest_view.fold(0.0, f32::max);
        for (contribution, notes) in &breakdown.links {
            let colour = self.link_ink(breakdown, contribution.link);
            for note in notes {
                self.note(note, breakdown, colour, widest_view);
            }
        }
    }

    fn note(&mut self, note: &Note, breakdown: &ForceBreakdown, colour: ColourRole, widest_view: f32) {
        let (projection, me) = (self.projection, self.place(&breakdown.body));
        // What was worked out from the vehicle's position travels with it between steps.
        let riding = |point: Vec2| me + (point - breakdown.body.position) * projection.scale;
        let (line, small) =
            (colour.legible().faded(0.8), TextStyle { bold: false, ..self.label_style(colour) });
        match *note {
            Note::Zone(ref label, centre, radius) | Note::Circle(ref label, centre, radius) => {
                let fixed = matches!(note, Note::Zone(..));
                let (centre, radius) = (
                    if fixed { projection.to_picture(centre) } else { riding(centre) },
                    radius * projection.scale,
                );
                self.canvas.disc(centre, radius, colour.faded(0.06));
                self.canvas.dashed_ring(centre, radius, 1.6, line);
                self.labels.add(centre + Vec2::Y * radius, Vec2::Y, label, small);
            }
            Note::Point(ref label, at) | Note::Mark(ref label, at) => {
                self.canvas.disc(riding(at), 6.0, line);
                self.canvas.disc(riding(at), 3.2, ColourRole::PAPER);
                self.labels.add(riding(at), riding(at) - me + Vec2::NEG_Y * 200.0, label, small);
            }
            Note::Line(from, to) => {
                self.canvas.dashes(&[riding(from), riding(to)], 2.5, 1.5, line.faded(0.8))
            }
            Note::Normal(at, normal) => {
                self.canvas.disc(riding(at), 6.0, line);
                self.canvas.disc(riding(at), 4.0, colour);
                self.canvas.line([riding(at), riding(at) + normal * 34.0], 2.4, line);
                self.labels.add(riding(at), -normal, "normal", small);
            }
            Note::Area(_, region) if region.size().min_element() * projection.scale < 130.0 => {
                self.canvas.fan(projection.region(region).corners(), colour.faded(0.2));
                self.canvas.outline(projection.region(region).corners(), 2.0, line);
            }
            Note::Area(_, region) => self.canvas.dashed_box(projection.region(region), 1.4, line.faded(0.7)),
            Note::View { radius, angle } => {
                let mut rim = arc(
                    me,
                    radius * projection.scale,
                    degrees_of(breakdown.body.heading) - angle / 2.0,
                    angle,
                );
                if angle < 360.0 {
                    rim.insert(0, me);
                } else {
                    rim.pop();
                }
                if radius == widest_view {
                    self.canvas.fan(rim.clone(), ColourRole::ACCENT.faded(0.08));
                }
                rim.push(rim[0]);
                self.canvas.dashes(&rim, 5.0, 1.2, line.faded(0.7));
            }
            Note::Neighbour { id, offset } => {
                self.counted.push(id as usize);
                self.canvas.line([me, me + offset * projection.scale], 1.0, ColourRole::ACCENT.faded(0.25));
            }
            Note::Spoke { direction, interest, danger } => {
                let ring = |radius: f32| me + direction * radius;
                self.canvas.line(
                    [ring(26.0), ring(28.0 + 30.0 * interest)],
                    4.0,
                    ColourRole::named("cohesion").faded(0.75),
                );
                self.canvas.line(
                    [ring(64.0), ring(64.0 + 30.0 * danger)],
                    5.0,
                    ColourRole::named("separation").faded(0.8),
                );
                self.canvas.disc(ring(64.0), 1.6, ColourRole::MUTED);
            }
            Note::Remark(_) | Note::Number(..) | Note::Vector(..) | Note::Desired(_) => {}
        }
    }

    pub fn results_on_paper(&mut self, breakdown: &ForceBreakdown) {
        for prediction in theory::predictions(&self.snapshot.world, breakdown.group) {
            let Some((centre, radius)) = prediction.circle else { continue };
            let (centre, radius) = (self.projection.to_picture(centre), radius * self.projection.scale);
            self.canvas.ring(centre, radius, 1.6, ColourRole::ACCENT.faded(0.7));
            let text = format!("{} = {} px", prediction.formula, brief(prediction.value));
            self.labels.add(
                centre - Vec2::Y * radius,
                Vec2::NEG_Y,
                &text,
                self.label_style(ColourRole::ACCENT),
            );
        }
    }
}
