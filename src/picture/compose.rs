//! Puts a whole picture together from a snapshot, or from the two of a comparison.

use glam::{Vec2, vec2};

use super::context::{Painting, Request};
use super::layers::legend;
use super::primitives::canvas::{Canvas, TextStyle};
use super::primitives::labels::Labels;
use super::primitives::shape::Picture;
use super::primitives::theme::Ink;
use crate::analysis::breakdown::Working;
use crate::behaviours::catalogue::Behaviour;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;

impl Request<'_> {
    pub fn compose(&self, frame: Region) -> Picture {
        let ((lens, beside), scales) = (self.lenses(frame), self.scales());
        let mut words = Canvas::new(frame);
        let mut taken = legend::legend(&mut words, self, scales);
        if self.heading {
            taken.extend(legend::heading(&mut words, self));
        }

        let mut canvas = Canvas::new(frame);
        canvas.fan(frame.corners(), Ink::PAPER);
        let stages = [(self.other, beside, "A"), (Some(self.snapshot), Some(lens), "B")];
        for (snapshot, lens, name) in stages {
            let (Some(snapshot), Some(lens)) = (snapshot, lens) else { continue };
            canvas.clip(lens.frame);
            let mut labels = Labels::default();
            labels.taken.clone_from(&taken);
            if beside.is_some() {
                let corner = lens
                    .to_picture(Vec2::ZERO)
                    .max(lens.frame.min + vec2(0.0, if self.heading { 100.0 } else { 0.0 }));
                labels.taken.push(words.text(
                    corner + vec2(10.0, 6.0),
                    name,
                    TextStyle::label(24.0, Ink::ACCENT),
                ));
            }
            Painting {
                request: self,
                snapshot,
                canvas: &mut canvas,
                lens,
                scales,
                labels,
                counted: Vec::new(),
            }
            .paint();
        }
        if beside.is_some() {
            canvas.line([lens.frame.min, vec2(lens.frame.min.x, frame.max.y)], 3.0, Ink::RULE);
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
        if let Some(working) = selected.filter(|_| view.geometry && !hidden) {
            self.construction(working);
        }
        if let Some(working) = selected.filter(|_| view.paper && !hidden) {
            self.results_on_paper(working);
        }
        self.target();
        self.bodies(None);
        if view.arrows && !hidden {
            self.other_forces();
        }
        if let Some(working) = selected {
            self.velocity(working);
            for (account, notes) in working.links.iter().filter(|_| view.geometry && !hidden) {
                if self.request.highlight.map_or(self.is_simple(working), |lit| lit == account.link) {
                    self.desired_velocity(working, account.link, notes);
                }
            }
            if view.arrows {
                self.selected_forces(working);
            }
        }
        self.labels.place(self.canvas);
    }

    fn ghost(&mut self, other: &'a Snapshot) {
        let main = std::mem::replace(&mut self.snapshot, other);
        self.trails(Some(Ink::MUTED.faded(0.6)));
        self.bodies(Some(Ink::MUTED.faded(0.35)));
        if let Some(working) = &other.selected {
            self.labels.add(
                self.place(&working.body) + Vec2::Y * 12.0,
                Vec2::Y,
                "A",
                self.label_style(Ink::MUTED),
            );
        }
        self.snapshot = main;
    }

    /// With more than two behaviours, a triangle for each would bury the forces.
    fn is_simple(&self, working: &Working) -> bool {
        let links = self.scene().groups[working.group].active_links();
        links.filter(|(_, link)| !matches!(link.behaviour, Behaviour::Mouse(_))).count() <= 2
            && !self.request.view.totals
    }
}
