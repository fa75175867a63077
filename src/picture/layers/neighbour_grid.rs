//! The grid that finds neighbours, with the cells and the vehicles that the selected one tests.

use glam::Vec2;

use super::grid::{level_line, upright_line};
use crate::analysis::neighbour_grid::NeighbourGrid;
use crate::math::rect::Region;
use crate::model::environment::bounds::Bounds;
use crate::picture::context::Painting;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;

/// Lines that are closer than this, in points, would be a wash.
const CLOSEST_LINES: f32 = 4.0;
/// In points.
const RING_RADIUS: f32 = 11.0;

pub fn draw(painting: &mut Painting, grid: &NeighbourGrid) {
    let projection = painting.projection;
    let world = painting.snapshot.world.environment.bounds.region();
    let shown = projection.visible_world().clip(world);
    let covered = projection.region(shown);
    let colour = ColourRole::MUTED.faded(0.25);
    let first = (shown.min / grid.cell_size).ceil();
    let count = ((shown.max / grid.cell_size).floor() - first + 1.0).as_uvec2();
    let spacing = grid.cell_size * projection.scale;
    let corner = projection.to_picture(first * grid.cell_size);
    if spacing.x >= CLOSEST_LINES {
        for column in 0..count.x {
            upright_line(painting.canvas, corner.x + column as f32 * spacing.x, covered, colour);
        }
    }
    if spacing.y >= CLOSEST_LINES {
        for row in 0..count.y {
            level_line(painting.canvas, corner.y + row as f32 * spacing.y, covered, colour);
        }
    }

    let pieces = pieces_of(grid.block, painting.snapshot.world.environment.bounds);
    draw_repeats(painting, grid, shown, &pieces);
    for piece in pieces {
        let corners = projection.region(piece).corners();
        painting.canvas.fan(corners, ColourRole::OPEN_CELL.faded(0.22));
        painting.canvas.outline(corners, 2.0, ColourRole::OPEN_CELL);
    }
    for &position in &grid.tested {
        painting.canvas.ring(projection.to_picture(position), RING_RADIUS, 2.0, ColourRole::OPEN_CELL);
    }
    let style = painting.light_label(ColourRole::TEXT);
    let corner = projection.to_picture(grid.block.min.max(shown.min));
    painting.labels.add(Rank::Scenery, corner, Vec2::NEG_Y, "cells searched", style);
}

/// Without these, the rings round far vehicles would seem to be mistakes.
fn draw_repeats(painting: &mut Painting, grid: &NeighbourGrid, shown: Region, pieces: &[Region]) {
    let rounding = grid.cell_size.min_element() / 2.0;
    let mut repeats = grid.repeats_in(shown);
    repeats.retain(|repeat| repeat.size().min_element() > rounding);
    for piece in pieces {
        let piece = piece.grown(rounding);
        repeats.retain(|repeat| !(piece.contains(repeat.min) && piece.contains(repeat.max)));
    }
    for &repeat in &repeats {
        painting.canvas.fan(painting.projection.region(repeat).corners(), ColourRole::OPEN_CELL.faded(0.12));
    }
    let area = |region: &Region| region.size().element_product();
    if let Some(largest) = repeats.iter().max_by(|a, b| area(a).round().total_cmp(&area(b).round())) {
        let style = painting.light_label(ColourRole::TEXT);
        let centre = painting.projection.to_picture(largest.centre());
        painting.labels.add(Rank::Scenery, centre, Vec2::NEG_Y, "the same cells: the grid repeats", style);
    }
}

/// What lies beyond a wrapping edge is found at the opposite one.
fn pieces_of(block: Region, bounds: Bounds) -> Vec<Region> {
    let Some(period) = bounds.period() else { return vec![block] };
    let mut pieces = Vec::new();
    for x in [-period.x, 0.0, period.x] {
        for y in [-period.y, 0.0, period.y] {
            pieces.push(block.moved(Vec2::new(x, y)).clip(bounds.region()));
        }
    }
    pieces.retain(|piece| piece.size().min_element() > 0.0);
    pieces
}
