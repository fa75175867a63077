//! Finds which columns of a table hold the points.

use super::table_rows::{cells_of, is_comment, number, separator_of};
use crate::error::Error;

/// Each name is tried against all the others, which would be slow for a line of thousands.
const MAX_COLUMNS: usize = 100;
/// A column with one of these words in its name has an x and a y too, but is no position.
const RATES: [&str; 14] = [
    "v",
    "vx",
    "vy",
    "vel",
    "velocity",
    "ax",
    "ay",
    "acc",
    "accel",
    "acceleration",
    "fx",
    "fy",
    "force",
    "speed",
];
/// What a first column is called that only numbers the rows.
const ROW_LABELS: [&str; 4] = ["", "id", "index", "name"];

/// Which columns hold what.
pub struct Columns {
    pub x: usize,
    pub y: usize,
    /// They add up to the road's width.
    pub widths: Vec<usize>,
    /// As in a table from `steerlab run`, of which only the first vehicle's rows are taken.
    pub id: Option<usize>,
    pub is_in_metres: bool,
}

/// By the last line of the header that names an x and a y. With none, they are the first two after any label.
/// `rows` are the first few of the table, and at least one.
pub fn columns_of(header: &[&str], rows: &[&str]) -> Result<Columns, Error> {
    // A remark may speak of x and y too, but is not laid out as the rows are, and has words between them.
    let is_of_names = |row: &&str| separator_of(row) == separator_of(rows[0]) || has_x_beside_y(row);
    let header: Vec<&str> = header.iter().copied().filter(is_of_names).collect();
    for row in header.iter().rev() {
        let mut names = names_in(row);
        if leaves_out_a_label(row, rows) {
            names.insert(0, String::new());
        }
        let find = |word: &str| column_called(word, &names);
        if let Some((x, y)) = position_in(&names) {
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
    let x = usize::from(begins_with_a_label(header.last().copied(), rows));
    Ok(Columns { x, y: x + 1, widths: Vec::new(), id: None, is_in_metres: false })
}

/// R and pandas print a label before each row, and no name above those.
fn leaves_out_a_label(header: &str, rows: &[&str]) -> bool {
    let is_one_short = names_in(header).len() + 1 == cells_of(rows[0]).len();
    let labels: Vec<Option<f64>> = rows.iter().map(|row| first_number(row)).collect();
    let are_words = labels.iter().all(Option::is_none);
    let count_up = labels.windows(2).all(|pair| pair[0].is_some_and(|label| pair[1] == Some(label + 1.0)));
    is_one_short && !is_comment(header) && (are_words || count_up)
}

fn begins_with_a_label(header: Option<&str>, rows: &[&str]) -> bool {
    let first_name = header.and_then(|row| names_in(row).into_iter().next());
    let is_called_a_label = first_name.is_some_and(|name| ROW_LABELS.contains(&name.as_str()));
    let are_words = rows.iter().all(|row| first_number(row).is_none());
    cells_of(rows[0]).len() > 2 && (is_called_a_label || are_words)
}

fn first_number(row: &str) -> Option<f64> {
    number(cells_of(row).first()?)
}

fn has_x_beside_y(row: &str) -> bool {
    position_in(&names_in(row)).is_some_and(|(x, y)| x.abs_diff(y) == 1)
}

fn position_in(names: &[String]) -> Option<(usize, usize)> {
    let is_a_rate = |name: &str| words_of(name).any(|word| RATES.contains(&word));
    let blank_if_a_rate = |name: &String| if is_a_rate(name) { String::new() } else { name.clone() };
    let without_rates: Vec<String> = names.iter().map(blank_if_a_rate).collect();
    x_and_y_in(&without_rates).or_else(|| x_and_y_in(names))
}

fn x_and_y_in(names: &[String]) -> Option<(usize, usize)> {
    let called = |x: &str, y: &str| column_called(x, names).zip(column_called(y, names));
    called("x", "y").or_else(|| called("easting", "northing")).or_else(|| pair_in(names))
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
    text.trim_start_matches(['#', ' '])
}

/// The `x` of `x_m` or `x (px)`.
fn first_word(name: &str) -> &str {
    words_of(name).next().unwrap_or_default()
}

fn words_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_alphabetic())
}
