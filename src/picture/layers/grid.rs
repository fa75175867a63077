//! Squared paper, the world's border, and the numbers by which distances are read off.

use glam::{Vec2, vec2};

use crate::math::rect::Region;
use crate::model::environment::bounds::Edges;
use crate::params::{Choice, Unit};
use crate::picture::context::Painting;
use crate::picture::primitives::canvas::Canvas;
use crate::picture::primitives::theme::ColourRole;
use crate::text::brief;

/// Lessons count in squares of this many pixels, or of a metre, so those stay for as long as they can be seen.
const SQUARE: f32 = 50.0;
/// The sides, in points, at which a square can be seen, and the one that it is brought back to.
const LEGIBLE_SIDES: std::ops::Range<f32> = 14.0..200.0;
const USUAL_SIDE: f32 = 45.0;
/// Squares that the view leaves out fade in as it travels from the first to the second of these shares of the stage.
const TRAVEL_FADE: [f32; 2] = [0.4, 0.7];
/// Numbers stand at least this many text sizes apart, along and down the picture.
const NUMBER_SPACING: f32 = 3.2;
/// Between a number and the frame's edge, in points.
const INSET: f32 = 4.0;
const BAR_INSET: f32 = 12.0;
const BAR_TICK: f32 = 6.0;

pub fn draw_squares(painting: &mut Painting) {
    let environment = &painting.snapshot.world.environment;
    let frame = painting.projection.frame;
    let border = painting.projection.region(environment.bounds.region());
    let is_open = environment.bounds.edges == Edges::Open;
    let covered = if is_open || painting.request.view.axes.is_some() { frame } else { frame.clip(border) };

    let opacity = opacity_of_squares(painting);
    if painting.request.view.axes.is_some() {
        draw_lines(painting, covered, square_side(painting), ColourRole::RULE.faded(0.8));
        draw_lines(painting, covered, numbered_side(painting), ColourRole::MUTED.faded(0.4));
    } else if opacity > 0.0 && environment.flows.is_empty() {
        // A field has a grid of its own.
        draw_lines(painting, covered, square_side(painting), ColourRole::GRID.faded(opacity));
    }
}

pub fn draw_border(painting: &mut Painting) {
    let bounds = painting.snapshot.world.environment.bounds;
    let border = painting.projection.region(bounds.region());
    let opacity = opacity_of_squares(painting);
    if bounds.edges != Edges::Open {
        painting.canvas.outline(border.corners(), 1.0, ColourRole::RULE);
    } else if opacity > 0.0 {
        // An open world's border stops nothing, and so is no more than a line of the grid.
        painting.canvas.outline(border.corners(), 1.0, ColourRole::GRID.faded(opacity));
    }
}

/// On plain paper, a vehicle that the view travels with would seem to stand still.
fn opacity_of_squares(painting: &Painting) -> f32 {
    let request = painting.request;
    if request.view.grid || request.follows() {
        return 1.0;
    }
    let frame = painting.projection.frame;
    let home = request.view.home(painting.snapshot.world.environment.bounds.region());
    let travel = painting.projection.to_picture(home.centre()) - frame.centre();
    let share = (travel / frame.size()).abs().max_element();
    let [unseen, whole] = TRAVEL_FADE;
    ((share - unseen) / (whole - unseen)).clamp(0.0, 1.0)
}

/// In the world's unit.
fn square_side(painting: &Painting) -> f32 {
    let square = painting.scene().world.unit.of_pixels(SQUARE);
    let side = square * painting.projection.scale;
    if LEGIBLE_SIDES.contains(&side) { square } else { square * (USUAL_SIDE / side).log2().round().exp2() }
}

/// So many squares that the numbers do not touch.
fn numbered_side(painting: &Painting) -> f32 {
    let square = square_side(painting);
    let room = NUMBER_SPACING * painting.light_label(ColourRole::MUTED).size;
    square * (room / (square * painting.projection.scale)).log2().ceil().max(0.0).exp2()
}

/// Where the lines cross the picture's diagonal, from the first in `region` to the last.
fn crossings(painting: &Painting, region: Region, world_side: f32) -> Vec<Vec2> {
    let side = world_side * painting.projection.scale;
    let first = region.min + (origin(painting) - region.min).rem_euclid(Vec2::splat(side));
    let squares = (region.size().max_element() / side) as usize;
    (0..=squares).map(|line| first + line as f32 * side).collect()
}

/// In the picture.
fn origin(painting: &Painting) -> Vec2 {
    painting.projection.to_picture(painting.request.view.axes.unwrap_or(Vec2::ZERO))
}

fn draw_lines(painting: &mut Painting, region: Region, world_side: f32, colour: ColourRole) {
    for crossing in crossings(painting, region, world_side) {
        if crossing.x <= region.max.x {
            upright_line(painting.canvas, crossing.x, region, colour);
        }
        if crossing.y <= region.max.y {
            level_line(painting.canvas, crossing.y, region, colour);
        }
    }
}

pub fn upright_line(canvas: &mut Canvas, x: f32, across: Region, colour: ColourRole) {
    canvas.line([vec2(x, across.min.y), vec2(x, across.max.y)], 1.0, colour);
}

pub fn level_line(canvas: &mut Canvas, y: f32, across: Region, colour: ColourRole) {
    canvas.line([vec2(across.min.x, y), vec2(across.max.x, y)], 1.0, colour);
}

/// A world in metres has a bar in its corner, unless its axes are numbered.
pub fn draw_scale_bar(painting: &mut Painting) {
    if painting.scene().world.unit == Unit::Pixels || painting.request.view.axes.is_some() {
        return;
    }
    let length = numbered_side(painting);
    let frame = painting.projection.frame;
    let left = vec2(frame.min.x + BAR_INSET, frame.max.y - BAR_INSET);
    let right = left + Vec2::X * length * painting.projection.scale;
    let tick = Vec2::NEG_Y * BAR_TICK;
    painting.canvas.line([left + tick, left, right, right + tick], 2.0, ColourRole::MUTED);
    let style = painting.light_label(ColourRole::MUTED);
    let text = painting.length_in_words(length);
    let size = style.extent(&text);
    let words = painting.canvas.text(left.midpoint(right) - vec2(size.x / 2.0, size.y + INSET), &text, style);
    painting.labels.reserve(words.joined(Region::between(left, right)));
}

/// Distances from the view's `axes`, along the bottom and up the left side. Up counts as positive, as on paper.
pub fn draw_numbers(painting: &mut Painting) {
    if painting.request.view.axes.is_none() {
        return;
    }
    let frame = painting.projection.frame;
    let inside = frame.grown(-INSET);
    let style = painting.light_label(ColourRole::MUTED);
    let side = numbered_side(painting);
    let word = painting.scene().world.unit.word();
    let unit = painting.canvas.text(inside.max - style.extent(word), word, style);

    let mut written = vec![unit];
    let crossings = crossings(painting, frame, side);
    let along_bottom = crossings.iter().map(|crossing| (*crossing, Vec2::X));
    let up_the_side = crossings.iter().map(|crossing| (*crossing, Vec2::NEG_Y));
    for (crossing, axis) in along_bottom.chain(up_the_side) {
        let distance = (crossing - origin(painting)).dot(axis) / painting.projection.scale;
        let text = brief((distance / side).round() * side);
        let size = style.extent(&text);
        let corner = if axis == Vec2::X {
            vec2(crossing.x - size.x / 2.0, inside.max.y - size.y)
        } else {
            vec2(inside.min.x, crossing.y - size.y / 2.0)
        };
        let room = Region { min: corner, max: corner + size };
        let is_clear = !written.iter().any(|other| other.grown(INSET).overlaps(&room));
        if is_clear && frame.contains(room.min) && frame.contains(room.max) {
            written.push(painting.canvas.text(corner, &text, style));
        }
    }
    for room in written {
        painting.labels.reserve(room);
    }
}
