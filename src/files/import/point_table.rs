//! A table of points, as CSV or the like: any header, then x, y and perhaps further columns.

use glam::DVec2;

use super::table_columns::{Columns, columns_of};
use super::table_rows::{
    cells_of, is_comment, is_of_numbers, may_mark_thousands, number, rows_of, separator_of,
};
use crate::error::{Error, ErrorKind};
use crate::text::shorten;

/// This many rows show whether a text is such a table, and how it is laid out.
const ROWS_TO_SAMPLE: usize = 50;

pub struct PointTable {
    /// In double precision, since a survey's coordinates run into the millions.
    pub points: Vec<DVec2>,
    /// The width of the road at each point that has one.
    pub widths: Vec<f64>,
    /// Whether the header says that the coordinates are metres. Their y then points up, as on a map.
    pub is_in_metres: bool,
    /// Where the x and the y were found, counted from 0.
    pub columns: [usize; 2],
}

pub fn is_one(text: &str) -> bool {
    let sample: Vec<&str> = rows_of(text).map(|(row, _)| row).take(ROWS_TO_SAMPLE).collect();
    let of_points = sample.iter().filter(|row| is_of_numbers(row)).count();
    of_points >= 2 && of_points * 2 > sample.iter().filter(|row| !is_comment(row)).count()
}

pub fn read(text: &str) -> Result<PointTable, Error> {
    let mut rows = rows_of(text).peekable();
    let mut header = Vec::new();
    while let Some((row, _)) = rows.next_if(|(row, _)| !is_of_numbers(row)) {
        header.push(row);
    }
    let rows: Vec<(&str, usize)> = rows.filter(|(row, _)| !is_comment(row)).collect();
    if rows.is_empty() {
        let message = "is neither a Moving AI map, which begins with `type octile`, nor a table of points, \
                       which has an x and a y on each line";
        return Err(Error::new(ErrorKind::Syntax, message));
    }
    let sample: Vec<&str> = rows.iter().map(|&(row, _)| row).take(ROWS_TO_SAMPLE).collect();
    let columns = columns_of(&header, &sample)?;
    refuse_marks_of_thousands(&rows, &columns)?;

    let mut table = PointTable {
        points: Vec::new(),
        widths: Vec::new(),
        is_in_metres: columns.is_in_metres,
        columns: [columns.x, columns.y],
    };
    let first_id = columns.id.and_then(|column| cells_of(rows.first()?.0).get(column).copied());
    for (row, line) in rows {
        let cells = cells_of(row);
        let number_in = |column: usize| {
            let cell = cells.get(column).copied().unwrap_or_default();
            let message =
                || format!("line {line}: column {} has `{}`, which is no number", column + 1, shorten(cell));
            number(cell).ok_or_else(|| Error::new(ErrorKind::Syntax, message()))
        };
        let id = columns.id.and_then(|column| cells.get(column).copied());
        if id != first_id {
            continue;
        }
        table.points.push(DVec2::new(number_in(columns.x)?, number_in(columns.y)?));
        let is_filled = |&column: &usize| cells.get(column).is_some_and(|cell| !cell.is_empty());
        if !columns.widths.is_empty() && columns.widths.iter().all(is_filled) {
            let width: Result<f64, Error> = columns.widths.iter().map(|&column| number_in(column)).sum();
            table.widths.push(width?);
        }
    }
    Ok(table)
}

/// Where commas part the cells, a quoted `"1,100"` can be read in two ways. Any `"1,5"` settles it.
fn refuse_marks_of_thousands(rows: &[(&str, usize)], columns: &Columns) -> Result<(), Error> {
    let mut with_commas = Vec::new();
    for &(row, line) in rows.iter().filter(|(row, _)| separator_of(row) == Some(',')) {
        let cells = cells_of(row);
        let coordinates = [columns.x, columns.y].into_iter().filter_map(|column| cells.get(column));
        with_commas.extend(coordinates.filter(|cell| cell.contains(',')).map(|&cell| (cell, line)));
    }
    let Some(&(cell, line)) = with_commas.first() else { return Ok(()) };
    if !with_commas.iter().all(|(cell, _)| may_mark_thousands(cell)) {
        return Ok(());
    }
    let message = format!(
        "line {line}: the comma in `{}` could mark thousands or decimals: write the numbers with no commas",
        shorten(cell)
    );
    Err(Error::new(ErrorKind::Syntax, message))
}
