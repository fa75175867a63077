//! How each kind of note looks on the stage.

use glam::Vec2;

use super::scenery;
use super::vehicles::dart;
use super::velocity_space::VelocitySpace;
use crate::explain::Note;
use crate::math::rect::Region;
use crate::math::vector::degrees_of;
use crate::model::body::Body;
use crate::picture::context::Painting;
use crate::picture::primitives::canvas::arc;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;

/// Shading a wider area, in points, would tint much of the picture.
const WIDEST_SHADED_AREA: f32 = 130.0;
/// A circle pales as its radius grows between these, in points, or it would outshout the arrows.
const QUIETER_RADII: [f32; 2] = [150.0, 230.0];
const POINT_RADIUS: f32 = 7.5;
const FUTURE_RADIUS: f32 = 12.0;
const FUTURE_WIDTH: f32 = 1.5;
const CELL_ARROW_LENGTH: f32 = 62.0;
const CELL_ARROW_WIDTH: f32 = 3.0;
/// Of the ring round a place where a vehicle means to be. It shows round a vehicle that is there.
const MARK_RADIUS: f32 = 24.0;
const LINE_WIDTH: f32 = 2.0;
/// Of lines, where the view makes everyone's aims its subject.
const AIM_WIDTH: f32 = 3.5;
/// How strong the line to a neighbour is. Many would hide the neighbours, so they share the second.
const NEIGHBOUR_OPACITY: f32 = 0.35;
const OPACITY_OF_ALL_NEIGHBOURS: f32 = 7.0;

/// Draws one link's notes in that link's colour.
pub struct Pen<'p, 'a> {
    pub painting: &'p mut Painting<'a>,
    pub body: Body,
    /// Where the body is in the picture.
    pub vehicle: Vec2,
    pub fill: ColourRole,
    pub stroke: ColourRole,
    pub neighbour_count: usize,
}

impl Pen<'_, '_> {
    pub fn draw(&mut self, note: &Note) {
        match note {
            Note::Zone(label, centre, radius) => {
                self.circle(label, self.painting.projection.to_picture(*centre), *radius);
            }
            Note::Circle(label, centre, radius) => {
                let centre = self.riding(*centre);
                self.painting.reach_to(Region::around(centre, radius * self.painting.projection.scale));
                self.circle(label, centre, *radius);
            }
            // As a ring, it could be taken for a named point beside it.
            Note::Point(label, at) if label.is_empty() => {
                self.painting.canvas.disc(self.riding(*at), POINT_RADIUS / 2.0, self.stroke);
            }
            Note::Point(label, at) => self.point(label, self.riding(*at)),
            Note::Future(at) => self.future(self.riding(*at)),
            Note::Mark(label, at) => self.mark(label, self.riding(*at)),
            Note::Line(from, to) => self.line(self.riding(*from), self.riding(*to)),
            Note::Normal(at, normal) => self.normal(self.riding(*at), *normal),
            Note::Area(_, region) => self.area(*region),
            Note::Cell(square, direction) => self.cell(*square, *direction),
            Note::View { radius, angle } => self.field_of_view(*radius, *angle),
            Note::Neighbour { offset, .. } => self.neighbour(*offset),
            Note::Spoke { direction, interest, danger } => self.spoke(*direction, *interest, *danger),
            Note::VelocitySpace { max_speed, half_planes, wanted, chosen } => {
                let space = VelocitySpace { origin: self.vehicle, max_speed: *max_speed, colour: self.fill };
                space.draw(self.painting, half_planes, *wanted, *chosen);
            }
            // These are arithmetic, or belong with the velocities or the body.
            Note::Remark(_) | Note::Number(..) | Note::Vector(..) | Note::Desired(_) | Note::Facing(_) => {}
        }
    }

    /// Only lines and points, and without their names.
    pub fn draw_aim(&mut self, note: &Note) {
        match note {
            Note::Line(..) => self.draw(note),
            Note::Mark(_, at) => self.mark("", self.riding(*at)),
            Note::Point(_, at) | Note::Future(at) => self.point("", self.riding(*at)),
            _ => {}
        }
    }

    /// Where a point is in the picture, if it was worked out from the vehicle's position, and so
    /// travels with the vehicle between steps.
    fn riding(&self, point: Vec2) -> Vec2 {
        self.vehicle + (point - self.body.position) * self.painting.projection.scale
    }

    fn label(&mut self, anchor: Vec2, outward: Vec2, text: &str) {
        let style = self.painting.light_label(self.fill);
        self.painting.labels.add(Rank::Construction, anchor, outward, text, style);
    }

    fn circle(&mut self, label: &str, centre: Vec2, world_radius: f32) {
        let radius = world_radius * self.painting.projection.scale;
        let [bold, quiet] = QUIETER_RADII.map(|radius| radius * self.painting.request.text_scale);
        let strength = ((quiet - radius) / (quiet - bold)).clamp(0.0, 1.0);
        self.painting.canvas.disc(centre, radius, self.fill.faded(0.025 + 0.035 * strength));
        self.painting.canvas.dashed_ring(centre, radius, 2.2, self.stroke.faded(0.55 + 0.45 * strength));
        let style = self.painting.light_label(self.fill);
        self.painting.labels.name_circle(Rank::Construction, centre, radius, label, style);
    }

    fn mark(&mut self, label: &str, at: Vec2) {
        if !self.painting.request.view.everyones_aims {
            return self.point(label, at);
        }
        let radius = MARK_RADIUS * self.painting.request.text_scale;
        self.painting.canvas.ring(at, radius, AIM_WIDTH, self.stroke);
        self.painting.labels.shun([at, at], radius);
        let style = self.painting.bold_label(self.fill);
        self.painting.labels.name_circle(Rank::Tag, at, radius, label, style);
    }

    fn point(&mut self, label: &str, at: Vec2) {
        self.painting.canvas.disc(at, POINT_RADIUS, self.stroke);
        self.painting.canvas.disc(at, POINT_RADIUS / 2.0, ColourRole::PAPER);
        self.painting.labels.reserve(Region::around(at, POINT_RADIUS));
        let outward = self.side_for_a_name(at);
        if self.painting.request.view.everyones_aims {
            self.painting.canvas.ring(at, POINT_RADIUS, AIM_WIDTH * 1.5, self.stroke);
            let style = self.painting.light_label(self.fill);
            self.painting.labels.add(Rank::Tag, at, outward, label, style);
        } else {
            self.label(at, outward, label);
        }
    }

    /// A pale twin of the vehicle, edged and named in velocity's grey, so that nobody takes it for the aim beside it.
    fn future(&mut self, at: Vec2) {
        let radius = FUTURE_RADIUS * self.painting.request.text_scale;
        if self.painting.seam.is_some() {
            self.painting.reach_to(Region::around(at, radius));
        }
        let twin = dart(at, self.body.heading * radius);
        self.painting.canvas.fan(twin, ColourRole::PAPER);
        self.painting.canvas.fan(twin, ColourRole::SELECTED.faded(0.2));
        self.painting.canvas.outline(twin, FUTURE_WIDTH, ColourRole::VELOCITY);
        self.painting.labels.reserve(Region::around(at, radius));
        let style = self.painting.light_label(ColourRole::VELOCITY);
        self.painting.labels.add(Rank::Construction, at, self.side_for_a_name(at), "future", style);
    }

    /// Above a near point, and beyond a far one.
    fn side_for_a_name(&self, at: Vec2) -> Vec2 {
        at - self.vehicle + Vec2::NEG_Y * 200.0
    }

    fn line(&mut self, from: Vec2, to: Vec2) {
        let width = if self.painting.request.view.everyones_aims { AIM_WIDTH } else { LINE_WIDTH };
        self.painting.canvas.dashes(&[from, to], width * 1.25, width, self.stroke.faded(0.7));
    }

    fn normal(&mut self, at: Vec2, normal: Vec2) {
        self.painting.canvas.disc(at, 6.0, self.stroke);
        self.painting.canvas.disc(at, 4.0, self.fill);
        self.painting.canvas.line([at, at + normal * 34.0], 2.4, self.stroke);
        self.label(at, -normal, "normal");
    }

    fn area(&mut self, world_region: Region) {
        let projection = self.painting.projection;
        let region = projection.region(world_region);
        if world_region.size().min_element() * projection.scale < WIDEST_SHADED_AREA {
            self.painting.canvas.fan(region.corners(), self.fill.faded(0.2));
            self.painting.canvas.outline(region.corners(), 2.0, self.stroke);
        } else {
            self.painting.canvas.dashed_box(region, 2.0, self.stroke.faded(0.7));
        }
    }

    /// The vehicle hides the cell's own arrow, so a longer one runs out from under it. The legend names
    /// it, since a label would leap from cell to cell.
    fn cell(&mut self, square: Region, direction: Vec2) {
        self.area(square);
        let scale = self.painting.request.text_scale;
        let middle = self.painting.projection.to_picture(square.centre());
        // It begins where the cell's own does, and so covers that.
        let start = middle - direction * scenery::LONGEST_ARROW / 2.0;
        let arrow = direction * CELL_ARROW_LENGTH * scale;
        // It is on no scale, and so may back away from the stage's edge.
        let tail = start + self.painting.part_with_room(start, arrow).unwrap_or(arrow) - arrow;
        self.painting.canvas.arrow(tail, arrow, CELL_ARROW_WIDTH * scale, ColourRole::CELL_ARROW);
        self.painting.labels.shun([tail, tail + arrow], CELL_ARROW_WIDTH);
    }

    fn field_of_view(&mut self, world_radius: f32, angle: f32) {
        // On the far side, it would seem to be a second vehicle's. The neighbours there are marked all the same.
        if self.painting.echo.is_some() {
            return;
        }
        let radius = world_radius * self.painting.projection.scale;
        if self.painting.seam.is_none() {
            self.painting.reach_to(Region::around(self.vehicle, radius));
        }
        let left_edge = degrees_of(self.body.heading) - angle / 2.0;
        let rim = arc(self.vehicle, radius, left_edge, angle);
        let mut area = rim.clone();
        if angle < 360.0 {
            area.insert(0, self.vehicle);
        } else {
            // A whole circle ends on its first point.
            area.pop();
        }
        self.painting.canvas.fan(area, self.fill.faded(0.07));
        // Lines along the blind spot would be two more spokes among the arrows.
        self.painting.canvas.dashes(&rim, 6.0, 2.0, self.stroke);
    }

    fn neighbour(&mut self, offset: Vec2) {
        let neighbour = self.vehicle + offset * self.painting.projection.scale;
        let opacity = NEIGHBOUR_OPACITY.min(OPACITY_OF_ALL_NEIGHBOURS / self.neighbour_count as f32);
        self.painting.canvas.line([self.vehicle, neighbour], 1.5, self.stroke.faded(opacity));
    }

    /// Two rings of bars round the vehicle: interest inside, and danger outside.
    fn spoke(&mut self, direction: Vec2, interest: f32, danger: f32) {
        const INNER_RING: f32 = 26.0;
        const OUTER_RING: f32 = 64.0;
        const FULL_BAR: f32 = 30.0;
        /// A direction of no interest still shows.
        const STUB: f32 = 2.0;

        let vehicle = self.vehicle;
        self.painting.reach_to(Region::around(vehicle, OUTER_RING + FULL_BAR));
        let at_radius = |radius: f32| vehicle + direction * radius;
        let interest_bar = [at_radius(INNER_RING), at_radius(INNER_RING + STUB + FULL_BAR * interest)];
        let danger_bar = [at_radius(OUTER_RING), at_radius(OUTER_RING + FULL_BAR * danger)];
        self.painting.canvas.line(interest_bar, 4.0, ColourRole::INTEREST.faded(0.75));
        self.painting.canvas.line(danger_bar, 5.0, ColourRole::DANGER.faded(0.8));
        self.painting.canvas.disc(at_radius(OUTER_RING), 1.6, ColourRole::MUTED);
    }
}
