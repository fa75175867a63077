//! Shares out a picture's frame: bands for the words, and a card for each world. Nothing lies over a world.

use glam::{Vec2, vec2};

use super::bands::heading::Heading;
use super::bands::legend::Legend;
use super::bands::{board, scoreboard};
use super::primitives::camera::{Camera, Projection};
use super::request::Request;
use crate::analysis::breakdown::ForceBreakdown;
use crate::history::snapshot::Snapshot;
use crate::math::rect::Region;
use crate::model::environment::bounds::Edges;

/// Round the whole, and between its parts, in points.
const MARGIN: Vec2 = vec2(12.0, 6.0);
const CARD_GAP: f32 = 14.0;
/// In a frame smaller than this, in points, the bands' words shrink with it.
const ROOMY_FRAME: Vec2 = vec2(640.0, 480.0);
/// So do those of a scoreboard that is narrower than this.
const ROOMY_SCOREBOARD: f32 = 330.0;
/// Their words are then 12 points.
const SMALLEST_BAND_SCALE: f32 = 0.67;
/// Compared runs lie one above the other only if they are then this many times as large.
const STACKING_GAIN: f32 = 1.15;
/// The selected vehicle is kept this many points inside its card.
const SIGHT_MARGIN: f32 = 50.0;

pub struct Layout {
    pub heading: Option<(Vec2, Heading)>,
    pub legend: (Vec2, Legend),
    pub main: Card,
    /// A's, if it stands beside B.
    pub beside: Option<Card>,
}

#[derive(Clone, Copy)]
pub struct Card {
    pub whole: Region,
    /// The part that is drawn as a card. Arrows and labels may run on beyond it.
    pub paper: Region,
    /// It has no height where there is nothing to say.
    pub scoreboard: Region,
    /// Likewise. It holds the states and the counts.
    pub board: Region,
    /// Its frame is the rest of the card.
    pub projection: Projection,
}

impl Layout {
    /// Where the window may write its status.
    pub fn status_line(&self) -> Option<Region> {
        let (corner, legend) = &self.legend;
        legend.status.map(|status| Region { min: *corner + status.min, max: *corner + status.max })
    }
}

impl Request<'_> {
    pub fn layout(&self, frame: Region) -> Layout {
        // With no heading there is one line of words at most, which a low frame has room for.
        let roominess = frame.size() / ROOMY_FRAME;
        let scale = if self.heading { roominess.min_element() } else { roominess.x };
        let scale = scale.clamp(SMALLEST_BAND_SCALE, self.text_scale.max(1.0));
        let inside = at_least_a_point(Region { min: frame.min + MARGIN, max: frame.max - MARGIN });
        let width = inside.size().x;

        let heading = self.heading.then(|| Heading::of(&self.snapshot.world.scene, width, scale));
        let legend = Legend::of(self, width, scale);
        let with_gap = |height: f32| if height > 0.0 { height + MARGIN.y } else { 0.0 };
        let top = inside.min.y + heading.as_ref().map_or(0.0, |heading| with_gap(heading.height));
        let bottom = inside.max.y - with_gap(legend.height);
        let room = at_least_a_point(Region { min: vec2(inside.min.x, top), max: vec2(inside.max.x, bottom) });

        let (main, beside) = self.cards(room);
        Layout {
            heading: heading.map(|heading| (inside.min, heading)),
            legend: (vec2(inside.min.x, inside.max.y - legend.height), legend),
            main,
            beside,
        }
    }

    /// The projection of the main world, and that of A's if it stands beside it, before any slide for arrows.
    pub fn projections(&self, frame: Region) -> (Projection, Option<Projection>) {
        let layout = self.layout(frame);
        (layout.main.projection, layout.beside.map(|card| card.projection))
    }

    fn cards(&self, room: Region) -> (Card, Option<Card>) {
        let Some(other) = self.beside() else {
            return (self.card(self.snapshot, room), None);
        };
        let pair = |axis: Vec2| {
            let shift = (room.size() + CARD_GAP) / 2.0 * axis;
            let first = at_least_a_point(Region { max: room.max - shift, ..room });
            let second = at_least_a_point(Region { min: room.min + shift, ..room });
            (self.card(self.snapshot, second), self.card(other, first))
        };
        let side_by_side = pair(Vec2::X);
        let stacked = pair(Vec2::Y);
        let is_stacking_better = stacked.0.projection.scale > side_by_side.0.projection.scale * STACKING_GAIN;
        let (main, beside) = if is_stacking_better { stacked } else { side_by_side };
        (main, Some(beside))
    }

    fn card(&self, snapshot: &Snapshot, whole: Region) -> Card {
        // A ghost shares the strip.
        let width = if self.ghost().is_some() { whole.size().x / 2.0 } else { whole.size().x };
        let scale = (width / ROOMY_SCOREBOARD).clamp(SMALLEST_BAND_SCALE, 1.0);
        let divide = whole.min.y + scoreboard::height(self, scale).min(whole.size().y / 2.0);
        let board_scale = scale * if self.beside().is_some() { 1.0 } else { self.text_scale.max(1.0) };
        let top = divide + board::height(self, board_scale).min((whole.max.y - divide) / 3.0);
        let projection = self.projection(snapshot, Region { min: vec2(whole.min.x, top), ..whole });
        let has_strips = top > whole.min.y;
        Card {
            whole,
            paper: if has_strips { whole } else { self.seam(snapshot, projection).unwrap_or(whole) },
            scoreboard: Region { max: vec2(whole.max.x, divide), ..whole },
            board: Region { min: vec2(whole.min.x, divide), max: vec2(whole.max.x, top) },
            projection,
        }
    }

    /// The world's border, if the world wraps, all of it is on the stage, and the view stays still.
    pub fn seam(&self, snapshot: &Snapshot, projection: Projection) -> Option<Region> {
        let bounds = snapshot.world.environment.bounds;
        let border = projection.region(bounds.region());
        let is_all_on_show = projection.frame.clip(border) == border;
        (bounds.period().is_some() && is_all_on_show && !self.follows()).then_some(border)
    }

    fn projection(&self, snapshot: &Snapshot, frame: Region) -> Projection {
        let bounds = snapshot.world.environment.bounds;
        let home = self.view.home(bounds.region());
        let Some(selected) = &snapshot.selected else { return self.camera.projection(frame, home) };
        let vehicle = self.lagged_position(&selected.body);
        let projection = self.camera.projection(frame, home);
        if self.follows() {
            let follows_its_group = self.view.follow_group && !self.camera.follows;
            let offset =
                if follows_its_group { self.offset_to_centre(snapshot, selected) } else { Vec2::ZERO };
            return projection.centred_on(vehicle + offset);
        }
        let can_leave = bounds.edges == Edges::Open || self.view.frame.is_some();
        if self.may_slide() && can_leave { projection.showing(vehicle, SIGHT_MARGIN) } else { projection }
    }

    /// From the selected vehicle to the centre of its group.
    fn offset_to_centre(&self, snapshot: &Snapshot, selected: &ForceBreakdown) -> Vec2 {
        let bounds = snapshot.world.environment.bounds;
        let vehicle = self.lagged_position(&selected.body);
        let bodies = &snapshot.world.groups[selected.group].bodies;
        let sum: Vec2 = bodies.iter().map(|body| bounds.offset(vehicle, self.lagged_position(body))).sum();
        sum / bodies.len() as f32
    }

    /// Someone who has moved the camera means to look elsewhere.
    pub fn may_slide(&self) -> bool {
        self.keeps_in_sight && !self.view.fixed && self.camera == Camera::default()
    }

    /// Whether the selected vehicle, or its group, is kept in the middle.
    pub fn follows(&self) -> bool {
        self.camera.follows || (self.view.follow && self.may_slide())
    }
}

/// In a frame too small for the bands, the world is still somewhere.
fn at_least_a_point(region: Region) -> Region {
    Region { max: region.max.max(region.min + 1.0), ..region }
}
