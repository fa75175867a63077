//! A shape that is cut down must cover the same part of the frame as the whole one would.

use glam::{DVec2, Vec2, vec2};

use super::primitives::canvas::Canvas;
use super::primitives::shape::Shape;
use super::primitives::theme::ColourRole;
use crate::math::random::{Rng, Seed};
use crate::math::rect::Region;
use crate::math::vector::direction;

const FRAME: Region = Region { min: Vec2::ZERO, max: vec2(1280.0, 720.0) };
const INK: ColourRole = ColourRole::MUTED;

fn point_in_frame(rng: &mut Rng) -> Vec2 {
    FRAME.max * vec2(rng.between(0.0, 1.0), rng.between(0.0, 1.0))
}

fn any_direction(rng: &mut Rng) -> Vec2 {
    direction(rng.between(0.0, 360.0))
}

fn band_covers([a, b]: [Vec2; 2], width: f32, point: DVec2) -> bool {
    let axis = b.as_dvec2() - a.as_dvec2();
    let offset = point - a.as_dvec2();
    let is_between_ends = (0.0..=axis.length_squared()).contains(&offset.dot(axis));
    is_between_ends && axis.normalize().perp_dot(offset).abs() <= f64::from(width) / 2.0
}

/// As the window paints it: by triangles from the first corner.
fn fan_covers(points: &[Vec2], point: DVec2) -> bool {
    points[1..].windows(2).any(|rim| {
        let [a, b, c] = [points[0], rim[0], rim[1]].map(|corner| corner.as_dvec2() - point);
        let turns = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
        turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0)
    })
}

fn covers(shape: &Shape, point: DVec2) -> bool {
    match shape {
        Shape::Line { points, width, .. } => {
            points.windows(2).any(|ends| band_covers([ends[0], ends[1]], *width, point))
        }
        Shape::Fan { points, .. } => fan_covers(points, point),
        Shape::Disc { centre, radius, .. } => centre.as_dvec2().distance(point) <= f64::from(*radius),
        Shape::Clip(_) | Shape::Text { .. } | Shape::Swarm(_) => false,
    }
}

/// A line, a disc or a dart, whose edge runs through the frame.
fn huge_shape(rng: &mut Rng) -> Shape {
    let near = point_in_frame(rng);
    let length = rng.pick(&[1e3, 7e3, 1e5, 1e9]);
    let far = any_direction(rng) * length;
    match rng.pick(&[0, 1, 2]) {
        0 => {
            let points = vec![near + any_direction(rng) * length, near, near + far];
            Shape::Line { points, closed: false, width: rng.pick(&[200.0, 1e4, 1e8]), colour: INK }
        }
        1 => Shape::Disc { centre: near + far, radius: length * rng.pick(&[1.0, 1.0, 2.0]), colour: INK },
        _ => {
            let notch = near + rng.pick(&[Vec2::ZERO, far - far.perp(), far * -2.0]);
            let points = vec![notch, notch - far - far.perp(), notch + far * 2.0, notch - far + far.perp()];
            Shape::Fan { points, colour: INK }
        }
    }
}

fn drawn(shape: Shape) -> Vec<Shape> {
    let mut canvas = Canvas::new(FRAME);
    match shape {
        Shape::Line { points, width, colour, .. } => canvas.line(points, width, colour),
        Shape::Fan { points, colour } => canvas.fan(points, colour),
        Shape::Disc { centre, radius, colour } => canvas.disc(centre, radius, colour),
        Shape::Clip(_) | Shape::Text { .. } | Shape::Swarm(_) => unreachable!(),
    }
    canvas.shapes
}

fn reach_of(shape: &Shape) -> f32 {
    let furthest = |points: &[Vec2]| points.iter().map(|point| point.length()).fold(0.0, f32::max);
    match shape {
        Shape::Line { points, width, .. } => furthest(points) + width,
        Shape::Fan { points, .. } => furthest(points),
        Shape::Disc { centre, radius, .. } => centre.length() + radius,
        Shape::Clip(_) | Shape::Text { .. } | Shape::Swarm(_) => 0.0,
    }
}

#[test]
fn a_huge_shape_is_made_small_and_covers_what_it_covered() {
    for seed in 0..1000 {
        let mut rng = Seed(seed).rng();
        let whole = huge_shape(&mut rng);
        let parts = drawn(whole.clone());
        assert!(parts.iter().all(|part| reach_of(part) < 20_000.0), "seed {seed}: {parts:?}");
        for _ in 0..100 {
            let point = point_in_frame(&mut rng).as_dvec2();
            let expected = covers(&whole, point);
            let nudges = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
            let is_on_edge = nudges.iter().any(|&nudge| covers(&whole, point + nudge * 0.2) != expected);
            let found = parts.iter().any(|part| covers(part, point));
            assert!(is_on_edge || found == expected, "seed {seed}: {point} of {whole:?}");
        }
    }
}

#[test]
fn a_line_of_any_length_is_dashed_where_it_shows() {
    let mut canvas = Canvas::new(FRAME);
    // A dash of 15 and a gap of 5.
    canvas.dashes(&[vec2(0.0, 100.0), vec2(1e12, 100.0)], 15.0, 2.0, INK);
    for (x, expected) in [(7.0, true), (17.0, false), (1267.0, true), (1277.0, false)] {
        assert_eq!(canvas.shapes.iter().any(|dash| covers(dash, DVec2::new(x, 100.0))), expected, "at {x}");
    }
}
