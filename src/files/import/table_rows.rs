//! Cuts a table's text into rows and cells, whatever parts them.

/// A comma comes last, since beside any of the others it is a decimal comma.
const SEPARATORS: [char; 3] = [';', '\t', ','];
/// These begin as a comment does.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"];
/// The header that pandas writes for an index, and two or three columns with no names.
const NUMBERED_HEADERS: [&str; 2] = [",0,1", ",0,1,2"];

/// Each with the number of its line. A spreadsheet leaves rows of nothing but separators, and a chat a fence.
pub fn rows_of(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let is_blank =
        |row: &str| row.chars().all(|letter| SEPARATORS.contains(&letter) || letter.is_whitespace());
    text.lines().map(str::trim_end).zip(1..).filter(move |(row, _)| !is_blank(row) && !row.starts_with("```"))
}

/// With none, spaces part the cells.
pub fn separator_of(row: &str) -> Option<char> {
    let parts_it =
        |&separator: &char| split_outside_quotes(unwrapped(row), |letter| letter == separator).len() > 1;
    SEPARATORS.into_iter().find(parts_it)
}

pub fn cells_of(row: &str) -> Vec<&str> {
    let row = unwrapped(row);
    let cells = match separator_of(row) {
        Some(separator) => split_outside_quotes(row, |letter| letter == separator),
        None => {
            let mut words = split_outside_quotes(row, char::is_whitespace);
            words.retain(|word| !word.is_empty());
            words
        }
    };
    cells.into_iter().map(|cell| cell.trim().trim_matches('"')).collect()
}

/// A spreadsheet that took a whole row for one cell puts quotes round it.
fn unwrapped(row: &str) -> &str {
    let inside = row.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(row)
}

fn split_outside_quotes(row: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut cells = Vec::new();
    let mut start = 0;
    let mut is_quoted = false;
    for (place, letter) in row.char_indices() {
        // Straight after a figure, a quote is a mark for inches, and opens nothing.
        if letter == '"' && (is_quoted || !row[..place].ends_with(char::is_alphanumeric)) {
            is_quoted = !is_quoted;
        } else if !is_quoted && is_separator(letter) {
            cells.push(&row[start..place]);
            start = place + letter.len_utf8();
        }
    }
    cells.push(&row[start..]);
    cells
}

pub fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

/// As in `1,100`, which in much of the world is a little over one.
pub fn may_mark_thousands(cell: &str) -> bool {
    let digits = cell.trim_start_matches(['-', '−']);
    let Some((before, after)) = digits.split_once(',') else { return false };
    (1..=3).contains(&before.len()) && !before.starts_with('0') && after.len() == 3
}

pub fn is_comment(row: &str) -> bool {
    let row = row.trim_start();
    row.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(|error| row.starts_with(error))
}

pub fn is_of_numbers(row: &str) -> bool {
    let is_comment_or_setting = is_comment(row) || row.contains(['=', '[']);
    if is_comment_or_setting || NUMBERED_HEADERS.contains(&row) {
        return false;
    }
    cells_of(row).into_iter().filter_map(number).count() >= 2
}
