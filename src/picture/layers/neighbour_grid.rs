//! The grid that finds neighbours, with the cells and the vehicles that the selected one tests.

use super::grid::{level_line, upright_line};
use crate::analysis::neighbour_grid::NeighbourGrid;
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

    let block = projection.region(grid.block);
    painting.canvas.fan(block.corners(), ColourRole::OPEN_CELL.faded(0.22));
    painting.canvas.outline(block.corners(), 2.0, ColourRole::OPEN_CELL);
    for &position in &grid.tested {
        painting.canvas.ring(projection.to_picture(position), RING_RADIUS, 2.0, ColourRole::OPEN_CELL);
    }
    let style = painting.light_label(ColourRole::TEXT);
    painting.labels.add(Rank::Scenery, block.min, glam::Vec2::NEG_Y, "cells searched", style);
}
