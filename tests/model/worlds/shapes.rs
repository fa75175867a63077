//! Random rocks, polygons and walls, and the geometry to place things among them.

use std::f32::consts::TAU;

use glam::Vec2;

use super::family::*;

pub struct Shape {
    /// A round rock has only its centre.
    pub points: Vec<Vec2>,
    pub rounding: f32,
    is_closed: bool,
    /// Its table in a scene file.
    pub table: String,
}

impl Shape {
    pub fn rock(centre: Vec2, radius: f32) -> Self {
        let table = format!("[[obstacle]]\nposition = {centre}\nradius = {radius}\n");
        Self { points: vec![centre], rounding: radius, is_closed: false, table }
    }

    pub fn polygon(points: Vec<Vec2>) -> Self {
        let table = format!("[[obstacle]]\npoints = {}\n", list_of(&points));
        Self { points, rounding: 0.0, is_closed: true, table }
    }

    pub fn wall(points: Vec<Vec2>, is_closed: bool) -> Self {
        let table = format!("[[wall]]\npoints = {}\nclosed = {is_closed}\n", list_of(&points));
        Self { points, rounding: 0.0, is_closed, table }
    }

    pub fn sides(&self) -> Vec<[Vec2; 2]> {
        let mut sides: Vec<[Vec2; 2]> = self.points.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        if self.is_closed || self.points.len() == 1 {
            sides.push([self.points[self.points.len() - 1], self.points[0]]);
        }
        sides
    }

    /// Negative inside.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        let sides = self.sides();
        let to_outline = sides.iter().map(|&side| distance_to_side(side, point)).fold(f32::MAX, f32::min);
        let winding: f32 = sides.iter().map(|[a, b]| angle_between(*a - point, *b - point)).sum();
        let is_inside = self.is_closed && winding.abs() > TAU / 2.0;
        if is_inside { -to_outline } else { to_outline - self.rounding }
    }
}

pub fn distance_to_side([a, b]: [Vec2; 2], point: Vec2) -> f32 {
    let along = (point - a).dot(b - a) / a.distance_squared(b).max(1e-6);
    point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
}

/// From a point to the nearest of the shapes.
pub fn clearance(shapes: &[Shape], point: Vec2) -> f32 {
    shapes.iter().map(|shape| shape.distance_to(point)).fold(f32::MAX, f32::min)
}

pub fn tables_of(shapes: &[Shape]) -> String {
    shapes.iter().map(|shape| shape.table.as_str()).collect()
}

/// Corners in order round a centre, each from `least` to `most` away. The wider that range, the more are concave.
pub fn star(draw: &mut Draw, centre: Vec2, corners: usize, [least, most]: [f32; 2]) -> Vec<Vec2> {
    let first = draw.direction();
    let mut points = Vec::new();
    for corner in 0..corners {
        let angle = TAU * (corner as f32 + draw.between(-0.15, 0.15)) / corners as f32;
        points.push((centre + first.rotate(Vec2::from_angle(angle)) * draw.between(least, most)).round());
    }
    points
}

/// A line of one to three legs, with bends of up to a right angle.
pub fn crooked_line(draw: &mut Draw, from: Vec2, [shortest, longest]: [f32; 2]) -> Vec<Vec2> {
    let mut points = vec![from];
    let slant = draw.direction();
    let mut heading = draw.pick(&[Vec2::X, Vec2::Y, slant, slant]);
    for leg in 0..draw.whole(1, 3) {
        points.push((points[leg] + heading * draw.between(shortest, longest)).round());
        heading = heading.rotate(Vec2::from_angle(draw.between(-TAU / 4.0, TAU / 4.0)));
    }
    points
}

/// In radians, clockwise.
pub fn angle_between(from: Vec2, to: Vec2) -> f32 {
    from.perp_dot(to).atan2(from.dot(to))
}
