//! Forces as solid arrows and velocities as dashed ones, each kind on one scale for the whole scene.

use glam::Vec2;

use crate::analysis::breakdown::ForceBreakdown;
use crate::explain::Note;
use crate::picture::context::{Highlight, Painting};
use crate::picture::primitives::canvas::{Canvas, TextStyle};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::data::Scene;

/// Shorter than this, in points, an arrow would be all head, and is left out.
const SHORTEST: f32 = 4.0;

impl Canvas {
    pub fn arrow(&mut self, from: Vec2, way: Vec2, width: f32, colour: ColourRole) {
        let length = way.length();
        if !(SHORTEST..1e6).contains(&length) {
            return;
        }
        let head = (4.0 + width * 2.8).min(length * 0.7);
        let (along, tip) = (way / length, from + way);
        let (neck, barb, edge) =
            (tip - along * head, along.perp() * head * 0.45, along.perp() * width.min(head * 0.6) / 2.0);
        self.line([from, neck + along * 0.6], edge.length() * 2.0, colour);
        self.fan([tip, neck + barb, neck - barb], colour);
        if width > 2.5 && colour.is_pale() {
            let outline = [from + edge, neck + edge, neck + barb, tip, neck - barb, neck - edge, from - edge];
            self.outline(outline, 1.2, colour.legible());
        }
    }

    pub fn velocity_arrow(&mut self, from: Vec2, way: Vec2, dash: f32, colour: ColourRole) {
        if way.length() >= SHORTEST {
            let (back, tip) = (way.normalize() * (way.length() * 0.6).min(11.0), from + way);
            self.dashes(&[from, tip], dash, 2.2, colour);
            self.line([tip - back + back.perp() * 0.55, tip, tip - back - back.perp() * 0.55], 2.2, colour);
        }
    }
}

impl Painting<'_> {
    /// Thin arrows. In a crowd they leave room round the selected vehicle, and go altogether where
    /// vehicles are so close that nobody could tell whose they are.
    pub fn other_forces(&mut self) {
        let snapshot = self.snapshot;
        let centre = snapshot.selected.as_ref().map_or(Vec2::ZERO, |it| it.body.position);
        let (few, crowded) = (snapshot.others.len() <= 4, snapshot.others.len() > 30);
        for breakdown in &snapshot.others {
            // Fading with distance, so that no arrow pops in or out.
            let distance = breakdown.body.position.distance(centre) * self.projection.scale;
            let nearness = |other: &ForceBreakdown| {
                1.0 - other.body.position.distance_squared(breakdown.body.position)
                    * (self.projection.scale / 70.0).powi(2)
            };
            let company = || snapshot.others.iter().map(|other| nearness(other).max(0.0)).sum::<f32>();
            let opacity = if crowded {
                ((distance - 110.0) / 90.0).min((5.0 - company()) / 4.0).clamp(0.0, 0.6)
            } else if few {
                0.9
            } else {
                0.5
            };
            if opacity < 0.1 {
                continue;
            }
            let (at, width) = (self.place(&breakdown.body), if few { 2.4 } else { 1.5 });
            let lone =
                breakdown.links.iter().filter(|(contribution, _)| contribution.applied != Vec2::ZERO).count()
                    == 1;
            for (contribution, _) in &breakdown.links {
                let colour = self.link_ink(breakdown, contribution.link).faded(opacity);
                self.canvas.arrow(
                    at,
                    contribution.applied * self.scales.force,
                    if lone && few { width * 2.0 } else { width },
                    colour,
                );
            }
            if few || !(crowded || lone) {
                self.canvas.arrow(
                    at,
                    breakdown.force * self.scales.force,
                    width * 0.7,
                    ColourRole::RESULT.faded(opacity),
                );
            }
        }
    }

    pub fn velocity(&mut self, breakdown: &ForceBreakdown) {
        let (at, way) = (self.place(&breakdown.body), breakdown.body.velocity * self.scales.velocity);
        self.canvas.velocity_arrow(at, way, 7.0, ColourRole::VELOCITY);
        self.name_arrow(
            at,
            way,
            "velocity",
            TextStyle { bold: false, ..self.label_style(ColourRole::VELOCITY) },
        );
    }

    /// Seek's triangle: the velocity, the desired one, and the difference from tip to tip.
    pub fn desired_velocity(&mut self, breakdown: &ForceBreakdown, link: usize, notes: &[Note]) {
        let at = self.place(&breakdown.body);
        let colour = self.link_ink(breakdown, link).legible();
        for note in notes {
            let Note::Desired(desired) = note else { continue };
            let (have, want) =
                (breakdown.body.velocity * self.scales.velocity, *desired * self.scales.velocity);
            if have.distance(want) > 8.0 {
                self.canvas.fan(
                    [at, at + have, at + want],
                    colour.faded(if have.perp_dot(want).abs() > 600.0 { 0.07 } else { 0.0 }),
                );
                self.canvas.arrow(at + have, want - have, 1.4, colour.faded(0.7));
                self.canvas.velocity_arrow(at, want, 2.5, colour);
                self.name_arrow(at, want, "desired", TextStyle { bold: false, ..self.label_style(colour) });
            }
        }
    }

    pub fn selected_forces(&mut self, breakdown: &ForceBreakdown) {
        let (at, scale) = (self.place(&breakdown.body), self.scales.force);
        let shown = self.request.revealed.unwrap_or(usize::MAX);
        let acting = || {
            breakdown.links.iter().map(|(contribution, _)| contribution).filter(|it| it.applied != Vec2::ZERO)
        };
        for contribution in acting().take(shown) {
            let (way, lit) = (contribution.applied * scale, self.request.highlight);
            let colour = self.link_ink(breakdown, contribution.link).faded(
                if lit.is_none_or(|lit| lit == Highlight::Link(contribution.link)) { 1.0 } else { 0.25 },
            );
            let from = if self.request.view.totals { at + contribution.total * scale - way } else { at };
            // Wide enough to show on both sides of the result, where the two lie together.
            let covered =
                from == at && way.normalize_or_zero().dot(breakdown.force.normalize_or_zero()) > 0.995;
            if lit == Some(Highlight::Link(contribution.link)) {
                self.canvas.line([from, from + way], 22.0, colour.faded(0.25));
            }
            self.canvas.arrow(from, way, if covered { 8.5 } else { 5.0 }, colour);
            let name = self.scene().groups[breakdown.group].chain[contribution.link].label();
            if self.request.view.totals {
                self.canvas.dashes(&[at, from + way], 3.0, 1.5, ColourRole::RESULT.faded(0.6));
                self.canvas.disc(from + way, 3.0, ColourRole::RESULT);
                let total = crate::text::brief(contribution.total.length());
                self.name_arrow(from, way, &format!("+ {name} = {total}"), self.label_style(colour));
            } else {
                self.name_arrow(from, way, &name, self.label_style(colour));
            }
        }
        if shown > acting().count() {
            if self.request.highlight == Some(Highlight::Result) {
                self.canvas.line([at, at + breakdown.force * scale], 22.0, ColourRole::RESULT.faded(0.2));
            }
            self.canvas.arrow(at, breakdown.force * scale, 3.6, ColourRole::RESULT);
            self.name_arrow(at, breakdown.force * scale, "result", self.label_style(ColourRole::RESULT));
        }
    }

    fn name_arrow(&mut self, from: Vec2, way: Vec2, name: &str, style: TextStyle) {
        if way.length() >= 2.0 * SHORTEST {
            self.labels.avoid_line(from, from + way);
            self.labels.add(from + way.clamp_length_min(20.0), way, name, style);
        }
    }
}

/// The selected vehicle's shares tip to tail, inside the circle of its max force.
pub fn tip_to_tail(
    canvas: &mut Canvas,
    breakdown: &ForceBreakdown,
    scene: &Scene,
    highlight: Option<Highlight>,
) {
    let group = &scene.groups[breakdown.group];
    let (centre, room) = (canvas.frame.centre(), canvas.frame.size().min_element() / 2.0 - 4.0);
    let reaches = breakdown
        .links
        .iter()
        .map(|(it, _)| it.total.length().max((it.total - it.applied + it.weighted).length()));
    let scale = room / reaches.fold(group.max_force.max(1e-6) * 1.15, f32::max);
    canvas.disc(centre, group.max_force * scale, ColourRole::GRID);
    canvas.dashed_ring(centre, group.max_force * scale, 1.0, ColourRole::MUTED);
    canvas.text(
        centre + Vec2::new(room * 0.75, room * 0.62),
        "max force",
        TextStyle::plain(13.0, ColourRole::MUTED),
    );
    for (contribution, _) in &breakdown.links {
        let colour = ColourRole::of_link(&group.chain[contribution.link]).faded(
            if highlight.is_none_or(|it| it == Highlight::Link(contribution.link)) { 1.0 } else { 0.3 },
        );
        let (from, to) = (
            centre + (contribution.total - contribution.applied) * scale,
            centre + contribution.total * scale,
        );
        canvas.dashes(&[to, from + contribution.weighted * scale], 3.0, 1.5, colour);
        canvas.arrow(from, to - from, 3.4, colour);
    }
    canvas.arrow(centre, breakdown.force * scale, 1.8, ColourRole::RESULT);
    canvas.disc(centre, 2.5, ColourRole::RESULT);
}
