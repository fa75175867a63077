//! Puts a whole picture together from a snapshot, or from the two of a comparison.
//! Only this file knows which layers there are, and in what order they lie.

use glam::vec2;

use super::bands::scoreboard::{self, Run};
use super::context::Painting;
use super::focus::Focus;
use super::layers::{arrows, construction, grid, scenery, target, trails, vehicles, velocities};
use super::layout::Card;
use super::link_colours::LinkColours;
use super::primitives::canvas::Canvas;
use super::primitives::labels::{LabelMemory, Labels};
use super::primitives::shape::Picture;
use super::primitives::theme::ColourRole;
use super::request::Request;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;

/// What one picture hands on to the next, so that labels hold still.
#[derive(Clone, Default)]
pub struct Continuity {
    main: LabelMemory,
    beside: LabelMemory,
}

impl Request<'_> {
    /// A picture that stands alone.
    #[cfg(test)]
    pub fn compose(&self, frame: Region) -> Picture {
        self.compose_next(frame, &mut Continuity::default(), 0.0)
    }

    /// A picture that follows another by so many `seconds`.
    pub fn compose_next(&self, frame: Region, continuity: &mut Continuity, seconds: f32) -> Picture {
        continuity.main.seconds = seconds;
        continuity.beside.seconds = seconds;
        let layout = self.layout(frame);
        let mut canvas = Canvas::new(frame);
        canvas.fan(frame.corners(), ColourRole::CARD);
        if let Some((corner, heading)) = &layout.heading {
            heading.draw(&mut canvas, *corner);
        }
        let (corner, legend) = &layout.legend;
        legend.draw(&mut canvas, *corner);

        if let Some(other) = self.beside()
            && let Some(card) = layout.beside
        {
            self.draw_card(&mut canvas, other, card, &mut continuity.beside);
        }
        self.draw_card(&mut canvas, self.snapshot, layout.main, &mut continuity.main);
        canvas.clip(frame);
        self.draw_scoreboards(&mut canvas, layout.main, layout.beside);
        canvas.shapes
    }

    fn draw_card(&self, canvas: &mut Canvas, snapshot: &Snapshot, card: Card, memory: &mut LabelMemory) {
        canvas.clip(card.whole.grown(1.0));
        canvas.card(card.whole);

        let projection = card.projection;
        canvas.clip(projection.frame.grown(-1.0));
        let selected = snapshot.selected.as_ref();
        let vehicle = selected.map(|selected| projection.to_picture(self.lagged_position(&selected.body)));
        let mut painting = Painting {
            request: self,
            snapshot,
            canvas,
            projection,
            scales: self.scales(),
            // B's, so that a behaviour has one colour on both sides.
            colours: &LinkColours::of(&self.snapshot.world.scene),
            labels: Labels::new(projection.frame, vehicle),
        };
        draw_layers(&mut painting);
        painting.labels.place(painting.canvas, memory);
    }

    fn draw_scoreboards(&self, canvas: &mut Canvas, main: Card, beside: Option<Card>) {
        let strip = main.scoreboard;
        let Some(other) = self.other else {
            if self.view.figure {
                scoreboard::draw(canvas, self, self.snapshot, None, strip);
            }
            return;
        };
        // A ghost shares B's card, and so its strip.
        let middle = strip.centre().x;
        let left_half = Region { max: vec2(middle, strip.max.y), ..strip };
        let right_half = Region { min: vec2(middle, strip.min.y), ..strip };
        let strips = beside.map_or([left_half, right_half], |card| [card.scoreboard, strip]);
        scoreboard::draw(canvas, self, other, Some(Run::A), strips[0]);
        scoreboard::draw(canvas, self, self.snapshot, Some(Run::B), strips[1]);
    }
}

/// From the bottom up.
fn draw_layers(painting: &mut Painting) {
    let request = painting.request;
    let view = request.view;
    let selected = painting.snapshot.selected.as_ref();
    let focus = Focus::of(painting);

    grid::draw(painting);
    scenery::draw(painting);
    if let Some(ghost) = request.ghost() {
        draw_ghost(painting, ghost);
    }
    if view.trails {
        trails::draw(painting);
    }
    if let Some(selected) = selected {
        construction::draw(painting, selected, &focus);
        if view.paper && !request.is_holding_back() {
            construction::draw_results_on_paper(painting, selected);
        }
    }
    grid::draw_numbers(painting);
    target::draw(painting);
    vehicles::draw(painting, &focus.neighbours);
    velocities::draw_given(painting);
    if view.arrows && !request.is_holding_back() {
        arrows::draw_others(painting);
    }
    if let Some(selected) = selected {
        if view.shows_velocity() {
            velocities::draw_actual(painting, selected);
        }
        if let Some(index) = focus.triangle {
            velocities::draw_triangle(painting, selected, index);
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
