//! Paints a picture with egui.

use std::f32::consts::FRAC_PI_4;

use egui::epaint::{PathShape, PathStroke};
use egui::{Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke};
use glam::Vec2;

use super::swarm_bitmap::SwarmBitmap;
use super::swarm_queue;
use crate::app::ui::style::{self, BOLD, colour_in};
use crate::math::rect::Region;
use crate::math::vector::segments;
use crate::picture::primitives::shape::{Picture, Shape};

/// A halo is the text again in the paper's colour, this many points away in each of eight directions.
const HALO_WIDTH: f32 = 1.8;
/// A corner of under 8° is a needle.
const NEEDLE_COSINE: f32 = 0.99;

pub fn to_pos(point: Vec2) -> Pos2 {
    Pos2::new(point.x, point.y)
}

pub fn to_point(pos: Pos2) -> Vec2 {
    Vec2::new(pos.x, pos.y)
}

pub fn to_region(rect: Rect) -> Region {
    Region { min: to_point(rect.min), max: to_point(rect.max) }
}

pub fn to_rect(region: Region) -> Rect {
    Rect::from_min_max(to_pos(region.min), to_pos(region.max))
}

pub fn paint(picture: Picture, whole: &Painter) {
    let theme = style::theme(whole.ctx());
    let mut painter = whole.clone();
    // Handed to egui together, since it takes a lock for each call.
    let mut batch = Vec::with_capacity(picture.len());
    let mut bitmaps_shown = 0;

    let mut shapes = picture.into_iter().peekable();
    while let Some(shape) = shapes.next() {
        match shape {
            Shape::Clip(region) => {
                painter.extend(batch.drain(..));
                painter = whole.with_clip_rect(to_rect(region));
            }
            Shape::Line { points, closed, width, colour } => {
                batch.push(line(points, closed, width, colour_in(theme, colour)))
            }
            Shape::Fan { points, colour } => batch.push(fan(points, colour_in(theme, colour))),
            Shape::Disc { centre, radius, colour } => {
                batch.push(egui::Shape::circle_filled(to_pos(centre), radius, colour_in(theme, colour)));
            }
            Shape::Text { at, text, size, bold, colour, halo } => {
                let font = if bold { FontId::new(size, BOLD.clone()) } else { FontId::proportional(size) };
                let galley = painter.layout_no_wrap(text, font, Color32::PLACEHOLDER);
                if halo {
                    let paper = colour_in(theme, colour.halo());
                    for eighth in 0..8 {
                        let offset = egui::Vec2::angled(eighth as f32 * FRAC_PI_4) * HALO_WIDTH;
                        batch.push(egui::Shape::galley(to_pos(at) + offset, galley.clone(), paper));
                    }
                }
                batch.push(egui::Shape::galley(to_pos(at), galley, colour_in(theme, colour)));
            }
            Shape::Swarm(swarm) => {
                // Swarms that follow each other share one image.
                let mut swarms = vec![swarm];
                while let Some(Shape::Swarm(next)) = shapes.next_if(|shape| matches!(shape, Shape::Swarm(_)))
                {
                    swarms.push(next);
                }
                if swarm_queue::is_gathering(painter.ctx()) {
                    painter.extend(batch.drain(..));
                    swarm_queue::add(&painter, swarms);
                } else {
                    let mut bitmap = SwarmBitmap::covering(&painter);
                    for swarm in &swarms {
                        bitmap.plot(swarm, theme);
                    }
                    batch.push(bitmap.into_shape(painter.ctx(), bitmaps_shown));
                    bitmaps_shown += 1;
                }
            }
        }
    }
    painter.extend(batch);
}

fn line(mut points: Vec<Vec2>, mut closed: bool, width: f32, colour: Color32) -> egui::Shape {
    if let [start, end] = points[..] {
        return egui::Shape::line_segment([to_pos(start), to_pos(end)], Stroke::new(width, colour));
    }
    if closed && has_needle(&points) {
        // Only in an open line does egui blunt a sharp corner.
        points.push(points[0]);
        closed = false;
    }
    let stroke = PathStroke::new(width, colour);
    PathShape { points: to_path(points), closed, fill: Color32::TRANSPARENT, stroke }.into()
}

fn fan(points: Vec<Vec2>, colour: Color32) -> egui::Shape {
    if !has_needle(&points) {
        return egui::Shape::convex_polygon(to_path(points), colour, Stroke::NONE);
    }
    // Bare triangles, whose edges are not softened.
    let mut mesh = Mesh::default();
    for &point in &points {
        mesh.colored_vertex(to_pos(point), colour);
    }
    for corner in 2..points.len() as u32 {
        mesh.add_triangle(0, corner - 1, corner);
    }
    mesh.into()
}

/// egui carries the two sides of a corner on until they meet, which for a needle is far across the screen.
fn has_needle(corners: &[Vec2]) -> bool {
    let sides = || segments(corners, true).map(|(a, b)| b - a).filter(|side| *side != Vec2::ZERO);
    let next_sides = sides().skip(1).chain(sides());
    sides()
        .zip(next_sides)
        .any(|(side, next)| -side.dot(next) > NEEDLE_COSINE * side.length() * next.length())
}

fn to_path(points: Vec<Vec2>) -> Vec<Pos2> {
    points.into_iter().map(to_pos).collect()
}
