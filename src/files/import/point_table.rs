//! A table of points, as CSV or the like: any header, then x, y and perhaps further columns.

use glam::DVec2;

use crate::error::{Error, ErrorKind};
use crate::text::shorten;

/// A comma comes last, since beside any of the others it is a decimal comma.
const SEPARATORS: [char; 3] = [';', '\t', ','];
/// This many rows show whether a text is such a table.
const ROWS_TO_SAMPLE: usize = 50;

pub struct PointTable {
    /// In double precision, since a survey's coordinates run into the millions.
    pub points: Vec<DVec2>,
    /// The width of the road at each point, if the header names such columns.
    pub widths: Vec<f64>,
    /// Whether the header says that the coordinates are metres. Their y then points up, as on a map.
    pub is_in_metres: bool,
}

/// Which columns hold what.
struct Columns {
    x: usize,
    y: usize,
    /// They add up to the road's width.
    widths: Vec<usize>,
    /// As in a table from `steerlab run`, of which only the first vehicle's rows are taken.
    id: Option<usize>,
    is_in_metres: bool,
}

pub fn is_one(text: &str) -> bool {
    let sample: Vec<&str> = rows_of(text).map(|(row, _)| row).take(ROWS_TO_SAMPLE).collect();
    let of_points = sample.iter().filter(|row| is_of_numbers(row)).count();
    of_points >= 2 && of_points * 2 > sample.iter().filter(|row| !row.starts_with('#')).count()
}

pub fn read(text: &str) -> Result<PointTable, Error> {
    let mut rows = rows_of(text).peekable();
    let mut header = Vec::new();
    while let Some((row, _)) = rows.next_if(|(row, _)| !is_of_numbers(row)) {
        header.push(row);
    }
    if rows.peek().is_none() {
        let message = "is neither a Moving AI map, which begins with `type octile`, nor a table of points, \
                       which has an x and a y on each line";
        return Err(Error::new(ErrorKind::Syntax, message));
    }
    let columns = columns_of(&header)?;

    let mut table = PointTable { points: Vec::new(), widths: Vec::new(), is_in_metres: columns.is_in_metres };
    let mut first_id = None;
    for (row, line) in rows.filter(|(row, _)| !row.starts_with('#')) {
        let cells = cells_of(row);
        let number_in = |column: usize| {
            let cell = cells.get(column).copied().unwrap_or_default();
            let message =
                || format!("line {line}: column {} has `{}`, which is no number", column + 1, shorten(cell));
            number(cell).ok_or_else(|| Error::new(ErrorKind::Syntax, message()))
        };
        let id = columns.id.and_then(|column| cells.get(column).copied());
        if *first_id.get_or_insert(id) != id {
            continue;
        }
        table.points.push(DVec2::new(number_in(columns.x)?, number_in(columns.y)?));
        if !columns.widths.is_empty() {
            table
                .widths
                .push(columns.widths.iter().map(|&column| number_in(column)).sum::<Result<f64, Error>>()?);
        }
    }
    Ok(table)
}

/// Each with the number of its line. A spreadsheet leaves rows of nothing but separators.
fn rows_of(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let is_blank =
        |row: &str| row.chars().all(|letter| SEPARATORS.contains(&letter) || letter.is_whitespace());
    text.lines().map(str::trim_end).zip(1..).filter(move |(row, _)| !is_blank(row))
}

fn cells_of(row: &str) -> Vec<&str> {
    let cells: Vec<&str> = match SEPARATORS.into_iter().find(|&separator| row.contains(separator)) {
        Some(separator) => row.split(separator).collect(),
        None => row.split_whitespace().collect(),
    };
    cells.into_iter().map(|cell| cell.trim().trim_matches('"')).collect()
}

fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

fn is_of_numbers(row: &str) -> bool {
    let is_comment_or_setting = row.trim_start().starts_with('#') || row.contains(['=', '[']);
    !is_comment_or_setting && cells_of(row).into_iter().filter_map(number).count() >= 2
}

/// By the last line of the header that names an x and a y. With none, they are the first two.
fn columns_of(header: &[&str]) -> Result<Columns, Error> {
    for row in header.iter().rev() {
        let names: Vec<String> =
            cells_of(row.trim_start_matches(['#', ' ', '"'])).into_iter().map(str::to_lowercase).collect();
        let find = |word: &str| names.iter().position(|name| first_word(name) == word);
        if let Some((x, y)) = find("x").zip(find("y")) {
            let is_width = |&column: &usize| ["w", "width"].contains(&first_word(&names[column]));
            let widths = (0..names.len()).filter(is_width).collect();
            let is_in_metres = ["_m", "(m)", "[m]"].iter().any(|unit| names[x].ends_with(unit));
            let id = find("id").filter(|_| find("step").is_some());
            return Ok(Columns { x, y, widths, id, is_in_metres });
        }
        if find("lat").or(find("latitude")).is_some() {
            return Err(Error::invalid(
                "has latitudes and longitudes: turn them into an x and a y in metres first",
            ));
        }
        if find("step").is_some() {
            return Err(Error::invalid("is a table of measures, with no columns x and y"));
        }
    }
    Ok(Columns { x: 0, y: 1, widths: Vec::new(), id: None, is_in_metres: false })
}

/// The `x` of `x_m` or `x (px)`.
fn first_word(name: &str) -> &str {
    name.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default()
}
