//! Fills some of a grid's cells with few shapes, however many cells there are.

use std::ops::Range;

use glam::vec2;

use crate::math::rect::Region;
use crate::model::environment::cell_grid::CellGrid;
use crate::picture::context::Painting;
use crate::picture::primitives::theme::ColourRole;

/// With more rectangles than this, cells are gathered into blocks.
const MAX_RECTANGLES: usize = 12_000;
/// A block is drawn in one of this many shades, by the share of its cells that are filled.
const SHADES: usize = 3;
/// In points. Cells that are smaller are gathered from the start.
const SMALLEST_BLOCK: f32 = 0.9;

/// Some blocks of one shade, side by side, and as many rows of them as are alike.
struct Patch {
    columns: Range<usize>,
    rows: Range<usize>,
    shade: usize,
}

/// `bleed` is in points, and hides the seams between rectangles of a colour that is opaque.
pub fn fill(
    painting: &mut Painting,
    grid: CellGrid,
    is_filled: impl Fn(usize) -> bool,
    colour: ColourRole,
    bleed: f32,
) {
    let projection = painting.projection;
    let visible = projection.visible_world();
    let [first, last] = [visible.min, visible.max].map(|corner| grid.cell_at(corner));
    let mut side = (SMALLEST_BLOCK / (grid.cell_size * projection.scale)).ceil().clamp(1.0, 1e6) as usize;
    let patches = loop {
        let shade_of =
            |column: usize, row: usize| shade_of_block(grid, column * side, row * side, side, &is_filled);
        let columns = grid.column_of(first) / side..grid.column_of(last) / side + 1;
        let rows = grid.row_of(first) / side..grid.row_of(last) / side + 1;
        match patches_of(columns, rows, shade_of) {
            Some(patches) => break patches,
            None => side *= 2,
        }
    };
    let corner = |column: usize, row: usize| {
        vec2((column * side).min(grid.columns) as f32, (row * side).min(grid.rows) as f32) * grid.cell_size
    };
    for Patch { columns, rows, shade } in patches {
        let region = Region { min: corner(columns.start, rows.start), max: corner(columns.end, rows.end) };
        let region = projection.region(region).grown(if side == 1 { bleed } else { 0.0 });
        painting.canvas.fan(region.corners(), colour.faded(shade as f32 / SHADES as f32));
    }
}

/// Rounded up, so that a thin wall still shows.
fn shade_of_block(
    grid: CellGrid,
    column: usize,
    row: usize,
    side: usize,
    is_filled: &impl Fn(usize) -> bool,
) -> usize {
    let columns = column..(column + side).min(grid.columns);
    let rows = row..(row + side).min(grid.rows);
    let count = columns.len() * rows.len();
    let cells = rows.flat_map(|row| columns.clone().map(move |column| grid.cell(column, row)));
    (cells.filter(|&cell| is_filled(cell)).count() * SHADES).div_ceil(count)
}

/// Nothing, if there would be too many.
fn patches_of(
    columns: Range<usize>,
    rows: Range<usize>,
    shade_of: impl Fn(usize, usize) -> usize,
) -> Option<Vec<Patch>> {
    let mut patches: Vec<Patch> = Vec::new();
    // For each column, the latest patch that begins there.
    let mut latest: Vec<Option<usize>> = vec![None; columns.end];
    for row in rows {
        let shades: Vec<usize> = columns.clone().map(|column| shade_of(column, row)).collect();
        let mut start = columns.start;
        for run in shades.chunk_by(|a, b| a == b) {
            let patch = Patch { columns: start..start + run.len(), rows: row..row + 1, shade: run[0] };
            let continues = |above: &Patch| {
                above.rows.end == row && above.columns == patch.columns && above.shade == patch.shade
            };
            if let Some(above) = latest[start].filter(|&above| continues(&patches[above])) {
                patches[above].rows.end += 1;
            } else if patch.shade > 0 {
                latest[start] = Some(patches.len());
                patches.push(patch);
            }
            start += run.len();
        }
        if patches.len() > MAX_RECTANGLES {
            return None;
        }
    }
    Some(patches)
}
