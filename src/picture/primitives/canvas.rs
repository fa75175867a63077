//! Builds a picture from the few shapes that painters know. What cannot be seen is left out, and
//! what reaches far outside the frame is cut down.

use glam::Vec2;

use super::clipping::Clipper;
use super::font::extent;
use super::shape::{Picture, Shape};
use super::theme::ColourRole;
use crate::math::rect::Region;
use crate::math::vector::{direction, segments};
use crate::text::printable;

/// In points.
const LEAST_FAN: f32 = 0.01;
/// Beyond this many points, an `f32` is too coarse to place a dash or an arrow's head.
pub const LONGEST_LINE: f32 = 1e6;
/// The length of a dash in a dashed ring or box.
const OUTLINE_DASH: f32 = 7.0;
const CARD_CORNER_RADIUS: f32 = 7.0;

pub struct Canvas {
    pub frame: Region,
    clipper: Clipper,
    pub shapes: Picture,
}

impl Canvas {
    pub fn new(frame: Region) -> Self {
        Self { frame, clipper: Clipper::round(frame), shapes: vec![Shape::Clip(frame)] }
    }

    pub fn clip(&mut self, frame: Region) {
        self.frame = frame;
        self.clipper = Clipper::round(frame);
        self.shapes.push(Shape::Clip(frame));
    }

    /// Whether anything within `margin` of the box round these points is in the frame.
    fn shows(&self, points: &[Vec2], margin: f32) -> bool {
        let mut min = Vec2::MAX;
        let mut max = Vec2::MIN;
        for &point in points {
            if !point.is_finite() {
                return false;
            }
            min = min.min(point);
            max = max.max(point);
        }
        Region { min, max }.grown(margin).overlaps(&self.frame)
    }

    pub fn line(&mut self, points: impl Into<Vec<Vec2>>, width: f32, colour: ColourRole) {
        self.stroke(points.into(), false, width, colour);
    }

    pub fn outline(&mut self, points: impl Into<Vec<Vec2>>, width: f32, colour: ColourRole) {
        self.stroke(points.into(), true, width, colour);
    }

    fn stroke(&mut self, mut points: Vec<Vec2>, closed: bool, width: f32, colour: ColourRole) {
        points.dedup();
        if points.len() < 2 || !self.shows(&points, width) {
            return;
        }
        if width > self.clipper.margin {
            for (a, b) in segments(&points, closed) {
                self.add_fan(self.clipper.band(a, b, width), colour);
            }
        } else if self.clipper.holds(&points) {
            self.shapes.push(Shape::Line { points, closed, width, colour });
        } else {
            for points in self.clipper.line(&points, closed) {
                self.shapes.push(Shape::Line { points, closed: false, width, colour });
            }
        }
    }

    pub fn fan(&mut self, points: impl Into<Vec<Vec2>>, colour: ColourRole) {
        let points = points.into();
        if self.clipper.holds(&points) {
            self.add_fan(points, colour);
        } else if self.shows(&points, 0.0) {
            for part in self.clipper.fan(&points) {
                self.add_fan(part, colour);
            }
        }
    }

    fn add_fan(&mut self, points: Vec<Vec2>, colour: ColourRole) {
        // A painter cannot find the edges of one that has shrunk to a point.
        let has_size = points.iter().any(|point| point.distance_squared(points[0]) > LEAST_FAN * LEAST_FAN);
        if points.len() > 2 && has_size && self.shows(&points, 0.0) {
            self.shapes.push(Shape::Fan { points, colour });
        }
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: ColourRole) {
        if radius < 0.0 || !self.shows(&[centre], radius) {
            return;
        }
        if radius > self.clipper.margin {
            self.add_fan(self.clipper.disc(centre, radius), colour);
        } else {
            self.shapes.push(Shape::Disc { centre, radius, colour });
        }
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: ColourRole) {
        if self.shows(&[centre], radius + width) {
            let mut points = arc(centre, radius, 0.0, 360.0);
            // The last point is the first again.
            points.pop();
            self.outline(points, width, colour);
        }
    }

    /// Dashes of length `dash`, which keep their rhythm round corners.
    pub fn dashes(&mut self, points: &[Vec2], dash: f32, width: f32, colour: ColourRole) {
        let period = dash + 2.0 + width * 1.5;
        // How far into a period the next segment begins.
        let mut phase = 0.0;
        for (a, b) in segments(points, false) {
            let Some([a, b]) = self.short_enough_to_dash(a, b) else { continue };
            let length = a.distance(b);
            if self.shows(&[a, b], width) {
                let along = (b - a).normalize_or_zero();
                let (from, to) = self.stretch_in_view(a, along, length);
                let mut start = from - (phase + from) % period;
                while start < to {
                    let end = start + dash;
                    if end > 0.0 {
                        self.line([a + along * start.max(0.0), a + along * end.min(length)], width, colour);
                    }
                    start += period;
                }
            }
            phase = (phase + length) % period;
        }
    }

    /// The segment, or of a very long one the part near the frame.
    fn short_enough_to_dash(&self, a: Vec2, b: Vec2) -> Option<[Vec2; 2]> {
        if a.distance(b) < LONGEST_LINE {
            Some([a, b])
        } else if self.shows(&[a, b], 0.0) {
            self.clipper.segment(a, b)
        } else {
            None
        }
    }

    /// The distances along a segment between which it may be in the frame. Only the dashes there are
    /// made, however long the line.
    fn stretch_in_view(&self, start: Vec2, along: Vec2, length: f32) -> (f32, f32) {
        let half_diagonal = self.frame.size().length() / 2.0;
        let middle = (self.frame.centre() - start).dot(along);
        let from = (middle - half_diagonal).max(0.0);
        let to = (middle + half_diagonal).min(length);
        (from, to)
    }

    pub fn dashed_ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: ColourRole) {
        self.dashes(&arc(centre, radius, 0.0, 360.0), OUTLINE_DASH, width, colour);
    }

    pub fn dashed_box(&mut self, region: Region, width: f32, colour: ColourRole) {
        let [a, b, c, d] = region.corners();
        self.dashes(&[a, b, c, d, a], OUTLINE_DASH, width, colour);
    }

    /// A rounded sheet of paper.
    pub fn card(&mut self, region: Region) {
        let centres = region.grown(-CARD_CORNER_RADIUS).corners();
        let mut points = Vec::new();
        for (centre, from) in centres.into_iter().zip([180.0, 270.0, 0.0, 90.0]) {
            points.extend(arc(centre, CARD_CORNER_RADIUS, from, 90.0));
        }
        self.fan(points.clone(), ColourRole::PAPER);
        self.outline(points, 1.0, ColourRole::RULE);
    }

    /// Writes from a top left corner, and gives the room that the text takes.
    pub fn text(&mut self, at: Vec2, text: &str, style: TextStyle) -> Region {
        let room = Region { min: at, max: at + style.extent(text) };
        if self.shows(&[room.min, room.max], 0.0) {
            let TextStyle { size, bold, colour, halo } = style;
            let text = printable(text);
            self.shapes.push(Shape::Text { at, text, size, bold, colour: colour.legible(), halo });
        }
        room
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

    /// For text that lies over the scene.
    pub fn label(size: f32, colour: ColourRole) -> Self {
        Self { size, bold: true, colour, halo: true }
    }

    pub fn extent(&self, text: &str) -> Vec2 {
        extent(text, self.size, self.bold)
    }
}

/// Points along a circle, from an angle through a sweep, in degrees. Both ends are among them.
pub fn arc(centre: Vec2, radius: f32, from: f32, sweep: f32) -> Vec<Vec2> {
    // With pieces in proportion to √radius, a chord strays equally far from any circle.
    let pieces = (radius.max(1.0).sqrt() * 6.0 * sweep / 360.0).clamp(3.0, 200.0).ceil();
    let turn = direction(sweep / pieces);
    let mut spoke = direction(from) * radius;
    let mut points = Vec::with_capacity(pieces as usize + 1);
    for _ in 0..=pieces as usize {
        points.push(centre + spoke);
        spoke = turn.rotate(spoke);
    }
    points
}
