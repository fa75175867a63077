//! Bodies and their trails.

use glam::Vec2;

use crate::model::body::Body;
use crate::picture::context::Painting;
use crate::picture::primitives::canvas::TextStyle;
use crate::picture::primitives::shape::Shape;
use crate::picture::primitives::swarm::{Swarm, hue_of};
use crate::picture::primitives::theme::{ColourRole, HUES};
use crate::scene::group::{Group, Look};
use crate::scene::view::Paint;

/// With more than this in view, vehicles are drawn in bulk.
const MAX_SHAPED: usize = 2000;
const STROBE_TIME: f64 = 0.25;
/// A trail fades in this many pieces.
const FADES: usize = 4;

impl Painting<'_> {
    pub fn trails(&mut self, tint: Option<ColourRole>) {
        let (trail, world) = (&self.snapshot.trail, &self.snapshot.world);
        let count = world.scene.vehicle_count();
        // Before the count last changed, an id meant another vehicle.
        let trail = &trail
            [trail.iter().rposition(|print| print.positions.len() != count).map_or(0, |last| last + 1)..];
        let selected = self.snapshot.selected.as_ref().map(|breakdown| breakdown.id);
        for (id, body) in world.bodies().enumerate().filter(|_| !trail.is_empty()) {
            let Some((group, _)) = world.scene.find(id) else { continue };
            let settings = &world.scene.groups[group];
            let prominent = count <= 8 || selected == Some(id);
            let trail = if prominent {
                trail
            } else {
                &trail[trail.len().saturating_sub(if count > 40 { 30 } else { 90 })..]
            };
            let colour = tint.unwrap_or(if selected == Some(id) {
                ColourRole::SELECTED
            } else {
                ColourRole::of_group(settings, group)
            });

            let stride = if prominent { 2 } else { 7 };
            let mut points: Vec<Vec2> = trail
                .iter()
                .rev()
                .step_by(stride)
                .map(|it| self.projection.to_picture(it.positions[id]))
                .collect();
            points[0] = self.place(body);
            // Wrapping, being dragged and starting again are not motion.
            let jump = (settings.max_speed * world.scene.dt().max(1.0 / 30.0) * stride as f32
                + settings.radius)
                * self.projection.scale;
            let piece = points.len().div_ceil(if prominent { FADES } else { 1 });
            for (age, start) in (0..points.len()).step_by(piece).enumerate() {
                let colour = colour.faded(if prominent { 0.95 - 0.2 * age as f32 } else { 0.22 });
                for run in
                    points[start..points.len().min(start + piece + 1)].chunk_by(|a, b| a.distance(*b) <= jump)
                {
                    self.canvas.line(run, if prominent { 3.0 } else { 1.5 }, colour);
                }
            }
            if self.request.view.strobe && prominent {
                let flash = |time: f64| ((time + 1e-6) / STROBE_TIME).floor();
                for pair in trail.windows(2).filter(|pair| flash(pair[0].time) != flash(pair[1].time)) {
                    self.canvas.disc(
                        self.projection.to_picture(pair[1].positions[id]),
                        3.5,
                        colour.legible(),
                    );
                }
            }
        }
    }

    pub fn bodies(&mut self, tint: Option<ColourRole>) {
        let (world, frame) = (&self.snapshot.world, self.projection.frame.grown(20.0));
        let crowded =
            world.bodies().filter(|body| frame.contains(self.place(body))).nth(MAX_SHAPED).is_some();
        let by_heading = self.request.view.paint == Paint::Heading && tint.is_none();
        let mut id = 0;
        self.counted.sort_unstable();
        for (index, (crowd, group)) in world.groups.iter().zip(&world.scene.groups).enumerate() {
            let colour = tint.unwrap_or(ColourRole::of_group(group, index));
            if crowded && group.count > 100 {
                let colours =
                    if by_heading { (0..HUES).map(ColourRole::hue).collect() } else { vec![colour] };
                let swarm = Swarm::new(
                    crowd.bodies.clone(),
                    group.radius,
                    colours,
                    self.projection,
                    self.request.lag,
                    world.environment.bounds.size,
                );
                self.canvas.shapes.push(Shape::Swarm(swarm));
            } else {
                for (place, body) in crowd.bodies.iter().enumerate() {
                    if frame.grown(group.radius * self.projection.scale).contains(self.place(body)) {
                        let colour = if by_heading { ColourRole::hue(hue_of(body.heading)) } else { colour };
                        let counted = self.counted.binary_search(&(id + place)).is_ok();
                        self.body(body, group, 3.0, if counted { ColourRole::VELOCITY } else { colour });
                    }
                }
            }
            if tint.is_none() {
                self.tags(index);
            }
            id += group.count;
        }
        if let Some(breakdown) = self.snapshot.selected.as_ref().filter(|_| tint.is_none()) {
            let (group, at) = (&world.scene.groups[breakdown.group], self.place(&breakdown.body));
            self.canvas.disc(
                at,
                (group.radius * self.projection.scale).max(13.0) * 1.6,
                ColourRole::SELECTED.faded(0.25),
            );
            self.body(
                &breakdown.body,
                group,
                if group.look == Look::Ball { 6.0 } else { 13.0 },
                ColourRole::SELECTED,
            );
            self.labels.avoid_line(at - 10.0, at + 10.0);
        }
    }

    /// Marks the stuck, and names the lone vehicles of a scene that sets several side by side.
    fn tags(&mut self, index: usize) {
        let world = &self.snapshot.world;
        let (crowd, group) = (&world.groups[index], &world.scene.groups[index]);
        let radius = (group.radius * self.projection.scale).max(6.0) * 1.7;
        for (number, body) in
            crowd.stats.stuck().filter_map(|place| crowd.bodies.get(place)).take(100).enumerate()
        {
            self.canvas.ring(self.place(body), radius, 2.0, ColourRole::WARNING.faded(0.7));
            if number == 0 {
                self.labels.add(
                    self.place(body) + Vec2::Y * radius,
                    Vec2::Y,
                    "stuck",
                    self.label_style(ColourRole::WARNING),
                );
            }
        }
        if let ([body], 2..) = (&crowd.bodies[..], world.groups.len()) {
            let style = TextStyle { bold: false, ..self.label_style(ColourRole::of_group(group, index)) };
            self.labels.add(self.place(body) - body.heading * radius, -body.heading, &group.name, style);
        }
    }

    fn body(&mut self, body: &Body, group: &Group, least: f32, colour: ColourRole) {
        let (at, radius) = (self.place(body), (group.radius * self.projection.scale).max(least));
        let (ahead, aside) = (body.heading * radius, body.heading.perp() * radius);
        let edge = colour.legible();
        if group.look == Look::Ball {
            self.canvas.disc(at, radius, edge);
            self.canvas.disc(at, (radius - 1.3).max(0.0), colour);
            self.canvas.disc(at + ahead * 0.55, radius * 0.2, edge);
        } else {
            let dart = [
                at - ahead * 0.45,
                at - ahead * 0.95 - aside * 0.85,
                at + ahead * 1.35,
                at - ahead * 0.95 + aside * 0.85,
            ];
            self.canvas.fan(dart, colour);
            if radius >= 9.5 {
                self.canvas.outline(dart, 1.3, edge);
            }
        }
    }
}
