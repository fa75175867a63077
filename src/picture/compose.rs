//! Puts a whole picture together from a snapshot, or from the two of a comparison.
//! Only this file knows which layers there are, and in what order they lie.

use glam::{Vec2, vec2};

use super::context::{Highlight, Painting, Request};
use super::layers::{arrows, construction, heading, legend, scenery, target, trails, vehicles, velocities};
use super::primitives::camera::Projection;
use super::primitives::canvas::{Canvas, TextStyle};
use super::primitives::labels::Labels;
use super::primitives::shape::Picture;
use super::primitives::theme::ColourRole;
use crate::analysis::breakdown::ForceBreakdown;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;

/// The letters A and B keep below this much of a heading.
const HEADING_HEIGHT: f32 = 100.0;
/// With more behaviours than this, a triangle of velocities for each would bury the forces.
const MAX_TRIANGLES: usize = 2;

impl Request<'_> {
    pub fn compose(&self, frame: Region) -> Picture {
        // The words lie on top, but come first, so that labels can keep clear of them.
        let mut words = Canvas::new(frame);
        let mut taken = legend::draw(&mut words, self);
        if self.heading {
            taken.extend(heading::draw(&mut words, self));
        }

        let mut canvas = Canvas::new(frame);
        canvas.fan(frame.corners(), ColourRole::PAPER);
        let (main, beside) = self.projections(frame);
        if let Some(other) = self.beside()
            && let Some(left) = beside
        {
            for (name, snapshot, projection) in [("A", other, left), ("B", self.snapshot, main)] {
                let mut taken = taken.clone();
                taken.push(self.name_side(&mut words, name, projection));
                self.draw_world(&mut canvas, snapshot, projection, &taken);
            }
            let divider = [main.frame.min, vec2(main.frame.min.x, frame.max.y)];
            canvas.line(divider, 3.0, ColourRole::RULE);
        } else {
            self.draw_world(&mut canvas, self.snapshot, main, &taken);
        }
        canvas.shapes.append(&mut words.shapes);
        canvas.shapes
    }

    /// Writes a letter in the top left corner of a world, and gives the room that it takes.
    fn name_side(&self, words: &mut Canvas, name: &str, projection: Projection) -> Region {
        let top = if self.heading { HEADING_HEIGHT } else { 0.0 };
        let corner = projection.to_picture(Vec2::ZERO).max(projection.frame.min + vec2(0.0, top));
        words.text(corner + vec2(10.0, 6.0), name, TextStyle::label(24.0, ColourRole::ACCENT))
    }

    fn draw_world(&self, canvas: &mut Canvas, snapshot: &Snapshot, projection: Projection, taken: &[Region]) {
        canvas.clip(projection.frame);
        let mut labels = Labels::default();
        for &region in taken {
            labels.reserve(region);
        }
        let scales = self.scales();
        let mut painting = Painting { request: self, snapshot, canvas, projection, scales, labels };
        draw_layers(&mut painting);
        painting.labels.place(painting.canvas);
    }
}

/// From the bottom up.
fn draw_layers(painting: &mut Painting) {
    let request = painting.request;
    let view = request.view;
    let selected = painting.snapshot.selected.as_ref();
    // While a lesson holds the arrows back, the geometry would give them away.
    let held_back = request.revealed.is_some();
    let shows_geometry = view.geometry && !held_back;

    scenery::draw(painting);
    if let Some(ghost) = request.ghost() {
        draw_ghost(painting, ghost);
    }
    if view.trails {
        trails::draw(painting);
    }
    let mut neighbours = Vec::new();
    if let Some(selected) = selected {
        if shows_geometry {
            construction::draw(painting, selected);
            neighbours = selected.neighbour_ids();
        }
        if view.paper && !held_back {
            construction::draw_results_on_paper(painting, selected);
        }
    }
    target::draw(painting);
    vehicles::draw(painting, &neighbours);
    if view.arrows && !held_back {
        arrows::draw_others(painting);
    }
    if let Some(selected) = selected {
        velocities::draw_actual(painting, selected);
        if shows_geometry {
            draw_triangles(painting, selected);
        }
        if view.arrows {
            arrows::draw_selected(painting, selected);
        }
    }
}

fn draw_ghost<'a>(painting: &mut Painting<'a>, ghost: &'a Snapshot) {
    let main = painting.snapshot;
    painting.snapshot = ghost;
    trails::draw_ghost(painting);
    vehicles::draw_ghost(painting);
    painting.snapshot = main;
}

/// The highlighted link's triangle of velocities, or with no highlight all of them, if they are few.
fn draw_triangles(painting: &mut Painting, selected: &ForceBreakdown) {
    let links = painting.scene().groups[selected.group].active_links();
    let behaviours = links.filter(|(_, link)| !link.behaviour.is_mouse()).count();
    let has_room = behaviours <= MAX_TRIANGLES && !painting.request.view.totals;
    for (contribution, notes) in &selected.links {
        let shown = match painting.request.highlight {
            Some(highlight) => highlight == Highlight::Link(contribution.link),
            None => has_room,
        };
        if shown {
            velocities::draw_desired(painting, selected, contribution.link, notes);
        }
    }
}
