//! What stands still: fields, paths, exits and solids.

use glam::{Vec2, vec2};

use super::cells;
use super::grid::{level_line, upright_line};
use crate::math::rect::Region;
use crate::math::vector::segments;
use crate::model::environment::flow::Flow;
use crate::model::environment::obstacle::Obstacle;
use crate::model::environment::path::Spine;
use crate::model::environment::wall::Wall;
use crate::picture::context::Painting;
use crate::picture::primitives::canvas::Canvas;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;

/// A field's cells are too small to read below this many points, and are drawn only every so often.
const SMALLEST_CELL: f32 = 16.0;
/// The same, for the patches of a cell that is split.
const SMALLEST_PATCH: f32 = 9.0;
/// How much of its cell an arrow spans.
const ARROW_SHARE: f32 = 0.5;
/// In points. Longer ones would vie with the vehicles.
pub(super) const LONGEST_ARROW: f32 = 26.0;
/// It is this many times as long as it is wide, within these widths in points, so that a long one's head shows.
const ARROW_SLENDERNESS: f32 = 12.0;
const ARROW_WIDTHS: [f32; 2] = [1.3, 1.8];
const PAINTED_EXTRA_WIDTH: f32 = 0.5;
/// A hill is a pile of faint discs, at these fractions of its radius.
const CONTOURS: [f32; 4] = [1.0, 0.8, 0.58, 0.32];
/// Cutting a larger polygon into triangles every frame would cost more than its fill is worth.
const MAX_FILLED_CORNERS: usize = 200;
/// In points. Tiles overlap by this, or a hairline would show between them.
const TILE_BLEED: f32 = 0.3;

pub fn draw(painting: &mut Painting) {
    let scene = painting.scene();
    let environment = &painting.snapshot.world.environment;
    for flow in &environment.flows {
        draw_hills(painting, flow);
        draw_cells(painting, flow);
    }
    for path in environment.paths.iter() {
        draw_path(painting, path);
    }
    for exit in scene.groups.iter().filter_map(|group| group.exit) {
        draw_exit(painting, exit);
    }
    if !scene.map.is_empty() {
        let is_solid = scene.map.tiles.solid_cells();
        cells::fill(painting, scene.map.grid(), |cell| is_solid[cell], ColourRole::ROCK_EDGE, TILE_BLEED);
    }
    for obstacle in scene.obstacles.iter() {
        draw_obstacle(painting, obstacle);
    }
    for piece in scene.walls.iter().flat_map(Wall::pieces) {
        draw_wall(painting, &piece);
    }
}

fn draw_hills(painting: &mut Painting, flow: &Flow) {
    for hill in &flow.hills {
        let centre = painting.projection.to_picture(hill.centre);
        for contour in CONTOURS {
            let radius = hill.radius * contour * painting.projection.scale;
            painting.canvas.disc(centre, radius, ColourRole::HILL.faded(0.14));
        }
    }
}

/// The grid lines and the arrows of those cells that are in view.
fn draw_cells(painting: &mut Painting, flow: &Flow) {
    let projection = painting.projection;
    let grid = flow.grid();
    let cell_side = grid.cell_size * projection.scale;
    let stride = (SMALLEST_CELL / cell_side).ceil().max(1.0) as usize;
    let spacing = cell_side * stride as f32;

    let visible = projection.visible_world();
    let first = grid.cell_at(visible.min);
    let last = grid.cell_at(visible.max);
    let covered = projection.region(Region { min: grid.square(first).min, max: grid.square(last).max });
    let columns = multiples(stride, grid.column_of(first), grid.column_of(last));
    let rows = multiples(stride, grid.row_of(first), grid.row_of(last));

    if painting.request.view.grid {
        for &column in &columns {
            let corner = projection.to_picture(grid.square(grid.cell(column, 0)).min);
            upright_line(painting.canvas, corner.x, covered, ColourRole::GRID);
        }
        for &row in &rows {
            let corner = projection.to_picture(grid.square(grid.cell(0, row)).min);
            level_line(painting.canvas, corner.y, covered, ColourRole::GRID);
        }
    }
    for row in rows {
        for &column in &columns {
            draw_cell_arrows(painting, flow, grid.cell(column, row), spacing);
        }
    }
}

/// The multiples of `stride` that cover `first..=last`. Counting from 0 keeps them still in a pan.
fn multiples(stride: usize, first: usize, last: usize) -> Vec<usize> {
    (first - first % stride..=last).step_by(stride).collect()
}

/// A terrain field is drawn as the selected vehicle reads it, or else as the largest does.
fn draw_cell_arrows(painting: &mut Painting, flow: &Flow, cell: usize, spacing: f32) {
    let radius = match &painting.snapshot.selected {
        Some(selected) => painting.scene().groups[selected.group].radius,
        None => f32::INFINITY,
    };
    let is_painted = flow.painted.contains(&cell);
    let splits = match flow.routes(radius) {
        Some(routes) if routes.grid.is_split(cell) && !is_painted => routes.grid.splits,
        Some(_) | None => 1,
    };
    let cell_side = flow.cell * painting.projection.scale;
    let arrows_a_side = splits.min((cell_side / SMALLEST_PATCH) as usize).max(1);
    let length = (spacing / arrows_a_side as f32 * ARROW_SHARE).min(LONGEST_ARROW);
    let [thinnest, thickest] = ARROW_WIDTHS;
    let width = (length / ARROW_SLENDERNESS).clamp(thinnest, thickest);

    let square = flow.square(cell);
    let solids = &painting.snapshot.world.environment.solids;
    for row in 0..arrows_a_side {
        for column in 0..arrows_a_side {
            let share = (vec2(column as f32, row as f32) + 0.5) / arrows_a_side as f32;
            let point = square.min * (1.0 - share) + square.max * share;
            let arrow = flow.read(point, radius, solids).direction * length;
            let tail = painting.projection.to_picture(point) - arrow / 2.0;
            if is_painted {
                painting.canvas.arrow(tail, arrow, width + PAINTED_EXTRA_WIDTH, ColourRole::MUTED);
            } else {
                painting.canvas.arrow(tail, arrow, width, ColourRole::FIELD);
            }
        }
    }
}

fn draw_path(painting: &mut Painting, path: &Spine) {
    let projection = painting.projection;
    let points: Vec<Vec2> = path.points.iter().map(|&point| projection.to_picture(point)).collect();
    let radius = path.radius * projection.scale;
    // Opaque capsules, the edges of all before the insides, so that joins and crossings leave no seams.
    draw_capsules(painting.canvas, &points, radius + 1.5, ColourRole::ROCK_EDGE);
    draw_capsules(painting.canvas, &points, radius, ColourRole::GRID);
    painting.canvas.dashes(&points, 10.0, 1.5, ColourRole::ROCK_EDGE.faded(0.6));
}

fn draw_capsules(canvas: &mut Canvas, points: &[Vec2], radius: f32, colour: ColourRole) {
    for (a, b) in segments(points, false) {
        canvas.line([a, b], 2.0 * radius, colour);
        canvas.disc(b, radius, colour);
    }
    canvas.disc(points[0], radius, colour);
}

fn draw_exit(painting: &mut Painting, exit: Region) {
    let projection = painting.projection;
    painting.canvas.fan(projection.region(exit).corners(), ColourRole::INTEREST.faded(0.08));
    let above_middle = projection.to_picture(exit.centre()) - Vec2::Y * 60.0;
    painting.labels.add(
        Rank::Scenery,
        above_middle,
        Vec2::NEG_Y,
        "exit",
        painting.light_label(ColourRole::MUTED),
    );
}

fn draw_obstacle(painting: &mut Painting, obstacle: &Obstacle) {
    let projection = painting.projection;
    if obstacle.is_round() {
        let centre = projection.to_picture(obstacle.position);
        let radius = obstacle.radius * projection.scale;
        painting.canvas.disc(centre, radius, ColourRole::ROCK_EDGE);
        painting.canvas.disc(centre, (radius - 2.0).max(0.0), ColourRole::ROCK);
        return;
    }
    let corners: Vec<Vec2> =
        obstacle.corners().into_iter().map(|corner| projection.to_picture(corner)).collect();
    if corners.len() <= MAX_FILLED_CORNERS {
        fill_polygon(painting.canvas, &corners, ColourRole::ROCK);
    }
    painting.canvas.outline(corners, 2.0, ColourRole::ROCK_EDGE);
}

fn fill_polygon(canvas: &mut Canvas, corners: &[Vec2], colour: ColourRole) {
    let coordinates: Vec<f32> = corners.iter().flat_map(|corner| corner.to_array()).collect();
    // A polygon too tangled to cut into triangles is left with its outline.
    let Ok(indices) = earcutr::earcut(&coordinates, &[], 2) else { return };
    for triangle in indices.chunks(3) {
        let a = corners[triangle[0]];
        let b = corners[triangle[1]];
        let c = corners[triangle[2]];
        canvas.fan([a, b, c], colour);
        // Covers the hairline between this triangle and the next.
        canvas.line([a, c], 1.5, colour);
    }
}

fn draw_wall(painting: &mut Painting, wall: &Wall) {
    for (a, b) in segments(&wall.points, wall.closed) {
        let ends = [painting.projection.to_picture(a), painting.projection.to_picture(b)];
        painting.canvas.line(ends, 4.0, ColourRole::ROCK_EDGE);
        for end in ends {
            painting.canvas.disc(end, 2.0, ColourRole::ROCK_EDGE);
        }
    }
}
