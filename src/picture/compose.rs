//! Puts a whole picture together from a snapshot, or from the two of a comparison.

use glam::{Vec2, vec2};

use super::arrows::Scales;
use super::camera::{Camera, Lens};
use super::canvas::{Canvas, TextStyle};
use super::labels::Labels;
use super::theme::Ink;
use super::{Picture, legend};
use crate::behaviours::Behaviour;
use crate::model::vehicle::Body;
use crate::params::Region;
use crate::sim::scene::Scene;
use crate::sim::snapshot::{Snapshot, Working};
use crate::sim::view::View;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub snapshot: &'a Snapshot,
    /// A, in a comparison.
    pub other: Option<&'a Snapshot>,
    /// Whether A is a ghost on B's stage.
    pub overlay: bool,
    pub view: &'a View,
    pub camera: Camera,
    /// How many seconds before the snapshot to draw, so that motion between steps is smooth.
    pub lag: f32,
    pub heading: bool,
    pub text_scale: f32,
    /// The link to light up; `usize::MAX` for the result.
    pub highlight: Option<usize>,
    /// While a lesson reveals the forces one by one, how many are out.
    pub revealed: Option<usize>,
}

impl<'a> Request<'a> {
    pub fn of(snapshot: &'a Snapshot, view: &'a View) -> Self {
        let (other, highlight, revealed) = (None, None, None);
        Self {
            snapshot,
            other,
            overlay: false,
            view,
            camera: Camera::default(),
            lag: 0.0,
            heading: true,
            text_scale: 1.0,
            highlight,
            revealed,
        }
    }

    /// The lens on the main stage, and the one on A's if that stands beside it.
    pub fn lenses(&self, frame: Region) -> (Lens, Option<Lens>) {
        let lens = |frame, snapshot: &Snapshot| {
            let (mut camera, size) = (self.camera, snapshot.world.stage.bounds.size);
            if let Some(working) = snapshot.selected.as_ref().filter(|_| camera.follows) {
                camera.focus = (working.body.position - working.body.velocity * self.lag) / size;
            }
            camera.lens(frame, size)
        };
        let Some(other) = self.other.filter(|_| !self.overlay) else {
            return (lens(frame, self.snapshot), None);
        };
        let middle = frame.centre().x;
        let (left, right) = (
            Region { max: vec2(middle, frame.max.y), ..frame },
            Region { min: vec2(middle, frame.min.y), ..frame },
        );
        (lens(right, self.snapshot), Some(lens(left, other)))
    }

    pub fn scales(&self) -> Scales {
        Scales::of(&self.snapshot.world.scene, if self.other.is_some() && !self.overlay { 0.65 } else { 1.0 })
    }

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

/// One stage being painted. Its methods are spread over the files of this folder, by subject.
pub(super) struct Painting<'a> {
    pub request: &'a Request<'a>,
    pub snapshot: &'a Snapshot,
    pub canvas: &'a mut Canvas,
    pub lens: Lens,
    pub scales: Scales,
    pub labels: Labels,
    /// The ids of the neighbours that the selected vehicle counted.
    pub counted: Vec<usize>,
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

    pub fn scene(&self) -> &'a Scene {
        &self.snapshot.world.scene
    }

    /// A step moves a body by its velocity, so going back along that finds it between two steps.
    #[inline]
    pub fn place(&self, body: &Body) -> Vec2 {
        self.lens.to_picture(body.position - body.velocity * self.request.lag)
    }

    pub fn link_ink(&self, working: &Working, link: usize) -> Ink {
        Ink::of_link(&self.scene().groups[working.group].chain[link])
    }

    pub fn label_style(&self, ink: Ink) -> TextStyle {
        TextStyle::label(15.0 * self.request.text_scale, ink)
    }
}
