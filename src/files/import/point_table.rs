//! A table of points, as CSV or the like: any header, then x, y and perhaps further columns.

use glam::DVec2;

use crate::error::{Error, ErrorKind};
use crate::text::shorten;

/// A comma comes last, since beside any of the others it is a decimal comma.
const SEPARATORS: [char; 3] = [';', '\t', ','];
/// These begin as a comment does.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"];
/// This many rows show whether a text is such a table.
const ROWS_TO_SAMPLE: usize = 50;
/// Each name is tried against all the others, which would be slow for a line of thousands.
const MAX_COLUMNS: usize = 100;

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
    of_points >= 2 && of_points * 2 > sample.iter().filter(|row| !is_comment(row)).count()
}

pub fn read(text: &str) -> Result<PointTable, Error> {
    let mut rows = rows_of(text).peekable();
    let mut header = Vec::new();
    while let Some((row, _)) = rows.next_if(|(row, _)| !is_of_numbers(row)) {
        header.push(row);
    }
    let Some(&(first_row, _)) = rows.peek() else {
        let message = "is neither a Moving AI map, which begins with `type octile`, nor a table of points, \
                       which has an x and a y on each line";
        return Err(Error::new(ErrorKind::Syntax, message));
    };
    // A remark may speak of x and y too, but is not laid out as the rows are, and has words between them.
    header.retain(|row| separator_of(row) == separator_of(first_row) || has_x_beside_y(row));
    let columns = columns_of(&header)?;

    let mut table = PointTable {
        points: Vec::new(),
        widths: Vec::new(),
        is_in_metres: columns.is_in_metres,
        columns: [columns.x, columns.y],
    };
    let mut first_id = None;
    for (row, line) in rows.filter(|(row, _)| !is_comment(row)) {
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
        let is_filled = |&column: &usize| cells.get(column).is_some_and(|cell| !cell.is_empty());
        if !columns.widths.is_empty() && columns.widths.iter().all(is_filled) {
            let width: Result<f64, Error> = columns.widths.iter().map(|&column| number_in(column)).sum();
            table.widths.push(width?);
        }
    }
    Ok(table)
}

/// Each with the number of its line. A spreadsheet leaves rows of nothing but separators, and a chat a fence.
fn rows_of(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let is_blank =
        |row: &str| row.chars().all(|letter| SEPARATORS.contains(&letter) || letter.is_whitespace());
    text.lines().map(str::trim_end).zip(1..).filter(move |(row, _)| !is_blank(row) && !row.starts_with("```"))
}

fn separator_of(row: &str) -> Option<char> {
    SEPARATORS.into_iter().find(|&separator| row.contains(separator))
}

fn cells_of(row: &str) -> Vec<&str> {
    let cells: Vec<&str> = match separator_of(row) {
        Some(separator) => row.split(separator).collect(),
        None => row.split_whitespace().collect(),
    };
    cells.into_iter().map(|cell| cell.trim().trim_matches('"')).collect()
}

fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

fn is_comment(row: &str) -> bool {
    let row = row.trim_start();
    row.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(|error| row.starts_with(error))
}

fn is_of_numbers(row: &str) -> bool {
    let is_comment_or_setting = is_comment(row) || row.contains(['=', '[']);
    !is_comment_or_setting && cells_of(row).into_iter().filter_map(number).count() >= 2
}

/// By the last line of the header that names an x and a y. With none, they are the first two.
fn columns_of(header: &[&str]) -> Result<Columns, Error> {
    for row in header.iter().rev() {
        let names = names_in(row);
        let find = |word: &str| column_called(word, &names);
        if let Some((x, y)) = x_and_y_in(&names) {
            let is_width = |&column: &usize| ["w", "width"].contains(&first_word(&names[column]));
            let widths = (0..names.len()).filter(is_width).collect();
            let is_in_metres = ["_m", " m", "(m)", "[m]"].iter().any(|unit| names[x].ends_with(unit));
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

fn has_x_beside_y(row: &str) -> bool {
    x_and_y_in(&names_in(row)).is_some_and(|(x, y)| x.abs_diff(y) == 1)
}

fn x_and_y_in(names: &[String]) -> Option<(usize, usize)> {
    column_called("x", names).zip(column_called("y", names)).or_else(|| pair_in(names))
}

fn column_called(word: &str, names: &[String]) -> Option<usize> {
    names.iter().position(|name| first_word(name) == word)
}

/// In lower case. Where spaces part them, a unit in brackets belongs to the name before it.
fn names_in(row: &str) -> Vec<String> {
    let row = without_hash(row).to_lowercase().replace(" (", "(").replace(" [", "[");
    cells_of(&row).into_iter().map(|cell| without_hash(cell).to_owned()).collect()
}

/// The first two names that differ only in that one has an x where the other has a y: `pos_x` and `pos_y`.
fn pair_in(names: &[String]) -> Option<(usize, usize)> {
    for (x, name) in names.iter().enumerate().take(MAX_COLUMNS) {
        for place in [name.find('x'), name.rfind('x')].into_iter().flatten() {
            let partner = format!("{}y{}", &name[..place], &name[place + 1..]);
            if let Some(y) = names.iter().position(|other| *other == partner) {
                return Some((x, y));
            }
        }
    }
    None
}

fn without_hash(text: &str) -> &str {
    text.trim_start_matches(['#', ' ', '"'])
}

/// The `x` of `x_m` or `x (px)`.
fn first_word(name: &str) -> &str {
    name.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default()
}
