//! Builds a picture from the few shapes that painters know.

use glam::Vec2;

use super::font::extent;
use super::shape::{Picture, Shape};
use super::theme::ColourRole;
use crate::math::rect::Region;
use crate::math::vector::{direction, segments};
use crate::text::printable;

pub struct Canvas {
    pub frame: Region,
    pub shapes: Picture,
}

impl Canvas {
    pub fn new(frame: Region) -> Self {
        Self { frame, shapes: vec![Shape::Clip(frame)] }
    }

    pub fn clip(&mut self, frame: Region) {
        self.frame = frame;
        self.shapes.push(Shape::Clip(frame));
    }

    fn shows(&self, points: &[Vec2], margin: f32) -> bool {
        let (min, max) =
            points.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &it| (min.min(it), max.max(it)));
        points.iter().all(|it| it.is_finite()) && Region { min, max }.grown(margin).overlaps(&self.frame)
    }

    pub fn line(&mut self, points: impl Into<Vec<Vec2>>, width: f32, colour: ColourRole) {
        self.stroke(points.into(), false, width, colour);
    }

    pub fn outline(&mut self, points: impl Into<Vec<Vec2>>, width: f32, colour: ColourRole) {
        self.stroke(points.into(), true, width, colour);
    }

    fn stroke(&mut self, mut points: Vec<Vec2>, closed: bool, width: f32, colour: ColourRole) {
        points.dedup();
        if points.len() > 1 && self.shows(&points, width) {
            self.shapes.push(Shape::Line { points, closed, width, colour });
        }
    }

    pub fn fan(&mut self, points: impl Into<Vec<Vec2>>, colour: ColourRole) {
        let points = points.into();
        if points.len() > 2 && self.shows(&points, 0.0) {
            self.shapes.push(Shape::Fan { points, colour });
        }
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: ColourRole) {
        if self.shows(&[centre], radius) {
            self.shapes.push(Shape::Disc { centre, radius, colour });
        }
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: ColourRole) {
        if self.shows(&[centre], radius + width) {
            let mut points = arc(centre, radius, 0.0, 360.0);
            points.pop();
            self.outline(points, width, colour);
        }
    }

    /// Dashes of length `dash`. Only those inside the frame are made, however long the line.
    pub fn dashes(&mut self, points: &[Vec2], dash: f32, width: f32, colour: ColourRole) {
        let (period, mut travelled) = (dash + 2.0 + width * 1.5, 0.0);
        let reach = self.frame.size().length() / 2.0;
        for (a, b) in segments(points, false) {
            let (length, along) = (a.distance(b), (b - a).normalize_or_zero());
            if self.shows(&[a, b], width) && length < 1e6 {
                let middle = (self.frame.centre() - a).dot(along);
                let (from, to) = ((middle - reach).max(0.0), (middle + reach).min(length));
                let mut start = from - (travelled + from) % period;
                while start < to {
                    if start + dash > 0.0 {
                        self.line(
                            [a + along * start.max(0.0), a + along * (start + dash).min(length)],
                            width,
                            colour,
                        );
                    }
                    start += period;
                }
            }
            travelled = (travelled + length) % period;
        }
    }

    pub fn dashed_ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: ColourRole) {
        self.dashes(&arc(centre, radius, 0.0, 360.0), 7.0, width, colour);
    }

    pub fn dashed_box(&mut self, region: Region, width: f32, colour: ColourRole) {
        let [a, b, c, d] = region.corners();
        self.dashes(&[a, b, c, d, a], 7.0, width, colour);
    }

    /// A rounded panel to write on.
    pub fn card(&mut self, region: Region, opacity: f32) {
        let corners = region.grown(-7.0).corners().into_iter().zip([180.0, 270.0, 0.0, 90.0]);
        let points: Vec<Vec2> = corners.flat_map(|(corner, from)| arc(corner, 7.0, from, 90.0)).collect();
        self.fan(points.clone(), ColourRole::CARD.faded(opacity));
        self.outline(points, 1.0, ColourRole::RULE);
    }

    /// Writes from a top left corner, and gives the room that the text takes.
    pub fn text(&mut self, at: Vec2, text: &str, style: TextStyle) -> Region {
        let TextStyle { size, bold, colour, halo } = style;
        if self.shows(&[at, at + style.extent(text)], 0.0) {
            self.shapes.push(Shape::Text {
                at,
                text: printable(text),
                size,
                bold,
                colour: colour.legible(),
                halo,
            });
        }
        Region { min: at, max: at + style.extent(text) }
    }
}

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: f32,
    pub bold: bool,
    pub colour: ColourRole,
    pub halo: bool,
}

impl TextStyle {
    pub fn plain(size: f32, colour: ColourRole) -> Self {
        Self { size, bold: false, colour, halo: false }
    }

    /// For text that lies over the stage.
    pub fn label(size: f32, colour: ColourRole) -> Self {
        Self { size, bold: true, colour, halo: true }
    }

    pub fn extent(&self, text: &str) -> Vec2 {
        extent(text, self.size, self.bold)
    }
}

/// Points along a circle, from an angle through a sweep, in degrees.
pub fn arc(centre: Vec2, radius: f32, from: f32, sweep: f32) -> Vec<Vec2> {
    let pieces = (radius.max(1.0).sqrt() * 6.0 * sweep / 360.0).clamp(3.0, 200.0).ceil();
    let turn = direction(sweep / pieces);
    let spokes = std::iter::successors(Some(direction(from) * radius), |spoke| Some(turn.rotate(*spoke)));
    spokes.take(pieces as usize + 1).map(|spoke| centre + spoke).collect()
}
