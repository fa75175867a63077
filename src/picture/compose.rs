//! Puts a whole picture together from a snapshot, or from the two of a comparison.

use glam::{Vec2, vec2};

use super::context::{Highlight, Painting, Request};
use super::layers::legend;
use super::primitives::canvas::{Canvas, TextStyle};
use super::primitives::labels::Labels;
use super::primitives::shape::Picture;
use super::primitives::theme::ColourRole;
use crate::analysis::breakdown::ForceBreakdown;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;

impl Request<'_> {
    pub fn compose(&self, frame: Region) -> Picture {
        let ((projection, beside), scales) = (self.projections(frame), self.scales());
        let mut words = Canvas::new(frame);
        let mut taken = legend::legend(&mut words, self, scales);
        if self.heading {
            taken.extend(legend::heading(&mut words, self));
        }

        let mut canvas = Canvas::new(frame);
        canvas.fan(frame.corners(), ColourRole::PAPER);
        let stages = [(self.other, beside, "A"), (Some(self.snapshot), Some(projection), "B")];
        for (snapshot, projection, name) in stages {
            let (Some(snapshot), Some(projection)) = (snapshot, projection) else { continue };
            canvas.clip(projection.frame);
            let mut labels = Labels::default();
            labels.taken.clone_from(&taken);
            if beside.is_some() {
                let corner = projection
                    .to_picture(Vec2::ZERO)
                    .max(projection.frame.min + vec2(0.0, if self.heading { 100.0 } else { 0.0 }));
                labels.taken.push(words.text(
                    corner + vec2(10.0, 6.0),
                    name,
                    TextStyle::label(24.0, ColourRole::ACCENT),
                ));
            }
            Painting {
                request: self,
                snapshot,
                canvas: &mut canvas,
                projection,
                scales,
                labels,
                counted: Vec::new(),
            }
            .paint();
        }
        if beside.is_some() {
            canvas.line(
                [projection.frame.min, vec2(projection.frame.min.x, frame.max.y)],
                3.0,
                ColourRole::RULE,
            );
        }
        canvas.shapes.append(&mut words.shapes);
        canvas.shapes
    }
}

impl<'a> Painting<'a> {
    fn paint(mut self) {
        let (view, selected) = (self.request.view, self.snapshot.selected.as_ref());
        let hidden = self.request.revealed.is_some();
        self.scenery();
        if let Some(other) = self.request.other.filter(|_| self.request.overlay) {
            self.ghost(other);
        }
        if view.trails {
            self.trails(None);
        }
        // While a lesson holds the arrows back, the geometry would give them away.
        if let Some(breakdown) = selected.filter(|_| view.geometry && !hidden) {
            self.construction(breakdown);
        }
        if let Some(breakdown) = selected.filter(|_| view.paper && !hidden) {
            self.results_on_paper(breakdown);
        }
        self.target();
        self.bodies(None);
        if view.arrows && !hidden {
            self.other_forces();
        }
        if let Some(breakdown) = selected {
            self.velocity(breakdown);
            for (contribution, notes) in breakdown.links.iter().filter(|_| view.geometry && !hidden) {
                if self
                    .request
                    .highlight
                    .map_or(self.is_simple(breakdown), |lit| lit == Highlight::Link(contribution.link))
                {
                    self.desired_velocity(breakdown, contribution.link, notes);
                }
            }
            if view.arrows {
                self.selected_forces(breakdown);
            }
        }
        self.labels.place(self.canvas);
    }

    fn ghost(&mut self, other: &'a Snapshot) {
        let main = std::mem::replace(&mut self.snapshot, other);
        self.trails(Some(ColourRole::MUTED.faded(0.6)));
        self.bodies(Some(ColourRole::MUTED.faded(0.35)));
        if let Some(breakdown) = &other.selected {
            self.labels.add(
                self.place(&breakdown.body) + Vec2::Y * 12.0,
                Vec2::Y,
                "A",
                self.label_style(ColourRole::MUTED),
            );
        }
        self.snapshot = main;
    }

    /// With more than two behaviours, a triangle for each would bury the forces.
    fn is_simple(&self, breakdown: &ForceBreakdown) -> bool {
        let links = self.scene().groups[breakdown.group].active_links();
        links.filter(|(_, link)| !link.behaviour.is_mouse()).count() <= 2 && !self.request.view.totals
    }
}
