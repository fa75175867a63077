//! Puts a whole picture together from a snapshot, or from the two of a comparison.
//! Only this file knows in what order the layers lie.

use glam::{Vec2, vec2};

use super::bands::board;
use super::bands::scoreboard::{self, Run};
use super::context::Painting;
use super::continuity::{CardMemory, Continuity};
use super::focus::Focus;
use super::layers::construction::Extent;
use super::layers::{
    arrows, chassis, construction, grid, neighbour_grid, paling, scenery, search, tags, target, trails,
    vehicles, velocities, zones,
};
use super::layout::Card;
use super::link_colours::LinkColours;
use super::primitives::camera::Projection;
use super::primitives::canvas::Canvas;
use super::primitives::label_memory::Pace;
use super::primitives::labels::Labels;
use super::primitives::shape::Picture;
use super::primitives::theme::ColourRole;
use super::request::Request;
use crate::analysis::breakdown::ForceBreakdown;
use crate::analysis::neighbour_grid::NeighbourGrid;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;

/// What crosses the seam fades in on the far side as it goes from the first to the second of these many
/// points inside the stage's edge; below 0 it is outside. So a head that is nearly whole leaves no chip there.
const ECHO_FADE: [f32; 2] = [2.0, -16.0];
/// It stays pale, or it would seem to belong to a vehicle there.
const ECHO_OPACITY: f32 = 0.4;
/// It is drawn this many points beyond the world's border, so that a head is whole as soon as it has crossed.
const ECHO_BLEED: f32 = 5.0;

impl Request<'_> {
    /// A picture that stands alone.
    #[cfg(test)]
    pub fn compose(&self, frame: Region) -> Picture {
        self.compose_next(frame, &mut Continuity::default(), 0.0)
    }

    /// A picture that follows another by so many `seconds`. With 0, the run is paused.
    pub fn compose_next(&self, frame: Region, continuity: &mut Continuity, seconds: f32) -> Picture {
        let pace = continuity.turn_to(self, seconds);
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
            self.draw_card(&mut canvas, other, card, &mut continuity.beside, pace);
        }
        self.draw_card(&mut canvas, self.snapshot, layout.main, &mut continuity.main, pace);
        canvas.clip(frame);
        self.draw_scoreboards(&mut canvas, layout.main, layout.beside);
        canvas.shapes
    }

    fn draw_card(
        &self,
        canvas: &mut Canvas,
        snapshot: &Snapshot,
        card: Card,
        memory: &mut CardMemory,
        pace: Pace,
    ) {
        canvas.clip(card.whole.grown(1.0));
        canvas.card(card.paper);
        // Or the world would seem to be cut off in mid-air, under a strip that is still empty.
        for Region { min, max } in
            [card.scoreboard, card.board].into_iter().filter(|strip| strip.size().y > 0.0)
        {
            canvas.line([vec2(min.x, max.y), max], 1.0, ColourRole::RULE);
        }
        let searcher = snapshot.selected.as_ref().filter(|_| self.view.neighbour_grid);
        let neighbours =
            searcher.and_then(|selected| NeighbourGrid::of(&snapshot.world, selected.group, selected.place));
        if card.board.size().y > 0.0 {
            board::draw(canvas, self, snapshot, neighbours.as_ref(), card.board);
        }
        canvas.clip(card.projection.frame.grown(-1.0));
        // B's, so that a behaviour has one colour on both sides.
        let colours = LinkColours::of(&self.snapshot.world.scene);

        // A rehearsal shows how far the selected vehicle's arrows reach.
        let mut scrap = Canvas::new(card.projection.frame);
        let mut rehearsal = self.painting(snapshot, &mut scrap, card.projection, &colours);
        let focus = Focus::of(&rehearsal);
        draw_selected_alone(&mut rehearsal, &focus);
        memory.slide.follow(&rehearsal, pace);
        let reach = rehearsal.reach;

        let projection = card.projection.slid(memory.slide.shift);
        let mut painting = self.painting(snapshot, canvas, projection, &colours);
        grid::draw_squares(&mut painting);
        // Otherwise the card's own edge is the border.
        if card.paper == card.whole {
            grid::draw_border(&mut painting);
        }
        draw_ground(&mut painting, &focus, neighbours.as_ref());
        let above_the_ground = painting.canvas.shapes.len();
        target::draw(&mut painting);
        let crowd = vehicles::draw(&mut painting, &focus.neighbours);
        draw_names_and_arrows(&mut painting, &focus);
        if let Some(reach) = reach {
            draw_across_the_seam(&mut painting, &focus, reach);
        }
        paling::under_arrows(&mut painting.canvas.shapes[crowd.clone()], &painting.labels.arrows());
        // The legend then names the rest.
        if self.heading && self.highlight.is_none() && vehicles::others_are_a_backdrop(&painting) {
            painting.labels.be_sparing();
        }
        let leader_lines = painting.labels.place(painting.canvas, &mut memory.labels, pace);
        paling::under_labels(&mut painting.canvas.shapes[crowd], &memory.labels.rooms());
        // Slipped in under the arrows, leader lines cut none in two.
        painting.canvas.shapes.splice(above_the_ground..above_the_ground, leader_lines);
    }

    fn painting<'p>(
        &'p self,
        snapshot: &'p Snapshot,
        canvas: &'p mut Canvas,
        projection: Projection,
        colours: &'p LinkColours<'p>,
    ) -> Painting<'p> {
        let selected = snapshot.selected.as_ref();
        let vehicle = selected.map(|selected| projection.to_picture(self.lagged_position(&selected.body)));
        Painting {
            request: self,
            snapshot,
            canvas,
            projection,
            scales: self.scales(),
            colours,
            labels: Labels::new(projection.frame, vehicle),
            seam: self.seam(snapshot, projection),
            echo: None,
            reach: None,
        }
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
fn draw_ground(painting: &mut Painting, focus: &Focus, neighbours: Option<&NeighbourGrid>) {
    let request = painting.request;
    let view = request.view;
    let selected = painting.snapshot.selected.as_ref();
    let searcher = selected.filter(|_| view.geometry && !request.is_holding_back());

    if let Some(selected) = searcher {
        search::draw_cells(painting, selected);
    }
    zones::draw_lines(painting);
    scenery::draw(painting);
    zones::draw_areas(painting);
    if let Some(selected) = searcher {
        search::draw_route(painting, selected);
    }
    if let Some(neighbours) = neighbours {
        neighbour_grid::draw(painting, neighbours);
    }
    if view.geometry {
        chassis::draw_turning_circles(painting);
    }
    if let Some(ghost) = request.ghost() {
        draw_ghost(painting, ghost);
    }
    if view.trails {
        trails::draw(painting);
    }
    if let Some(selected) = selected {
        if view.geometry && view.everyones_aims && !request.is_holding_back() {
            construction::draw_aims_of_others(painting);
        }
        construction::draw(painting, selected, focus, Extent::Everything);
        if view.paper && !request.is_holding_back() {
            construction::draw_results_on_paper(painting, selected);
        }
    }
    grid::draw_numbers(painting);
    grid::draw_scale_bar(painting);
}

/// From the bottom up.
fn draw_names_and_arrows(painting: &mut Painting, focus: &Focus) {
    let request = painting.request;
    let view = request.view;
    let selected = painting.snapshot.selected.as_ref();

    tags::draw(painting);
    velocities::draw_given(painting);
    if view.arrows && !view.leaves_others_plain() && !request.is_holding_back() {
        arrows::draw_others(painting);
    }
    if let Some(selected) = selected {
        draw_arrows(painting, selected, focus);
        vehicles::lift_selected(painting, selected);
        if !request.is_holding_back() {
            search::draw_trouble(painting, selected);
        }
    }
}

fn draw_arrows(painting: &mut Painting, selected: &ForceBreakdown, focus: &Focus) {
    let view = painting.request.view;
    let is_given = view.explains() && painting.request.is_holding_back();
    if view.shows_velocity() || is_given || focus.triangle.is_some() {
        velocities::draw_actual(painting, selected);
    }
    if let Some(index) = focus.triangle {
        velocities::draw_triangle(painting, selected, index);
    }
    let shows_the_body = !painting.request.is_holding_back();
    if view.geometry && shows_the_body {
        chassis::draw_facings(painting, selected);
    }
    if view.arrows && shows_the_body {
        chassis::draw_arrows(painting);
    }
    if view.arrows {
        arrows::draw_selected(painting, selected);
    }
}

/// All that travels with the selected vehicle.
fn draw_selected_alone(painting: &mut Painting, focus: &Focus) {
    if let Some(selected) = &painting.snapshot.selected {
        construction::draw(painting, selected, focus, Extent::WhatRides);
        draw_arrows(painting, selected, focus);
    }
}

/// In a world that wraps, what has no room on the stage comes in on the far side, as the vehicle itself
/// will. So the view need not move.
fn draw_across_the_seam(painting: &mut Painting, focus: &Focus, reach: Region) {
    let Some(border) = painting.seam else { return };
    let projection = painting.projection;
    let [unseen, whole] = ECHO_FADE;
    let opacity_at = |room: Vec2| ((unseen - room) / (unseen - whole)).clamp(Vec2::ZERO, Vec2::ONE);
    // For each axis, the copies of the world to draw from, and how strongly.
    let back = opacity_at(projection.frame.max - reach.max);
    let on = opacity_at(reach.min - projection.frame.min);
    let copies = |axis: usize| [(0.0, 1.0), (-1.0, back[axis]), (1.0, on[axis])];

    let stage = painting.canvas.frame;
    for (column, across) in copies(0) {
        for (row, down) in copies(1) {
            let shift = vec2(column, row) * border.size();
            let opacity = across * down;
            if shift == Vec2::ZERO || opacity == 0.0 || !reach.moved(shift).overlaps(&border) {
                continue;
            }
            // Along an edge that is not crossed, it may use all the room that there is.
            let is_crossed = shift.cmpne(Vec2::ZERO);
            let inside = stage.clip(border.grown(ECHO_BLEED));
            let min = Vec2::select(is_crossed, inside.min, stage.min);
            let max = Vec2::select(is_crossed, inside.max, stage.max);
            painting.canvas.clip(Region { min, max });
            let first_shape = painting.canvas.shapes.len();
            painting.projection = projection.slid(shift);
            painting.echo = Some(shift);
            draw_selected_alone(painting, focus);
            for shape in &mut painting.canvas.shapes[first_shape..] {
                shape.fade(opacity * ECHO_OPACITY);
            }
            painting.canvas.clip(stage);
        }
    }
    painting.projection = projection;
    painting.echo = None;
}

fn draw_ghost<'a>(painting: &mut Painting<'a>, ghost: &'a Snapshot) {
    let main = painting.snapshot;
    painting.snapshot = ghost;
    trails::draw_ghost(painting);
    vehicles::draw_ghost(painting);
    painting.snapshot = main;
}
