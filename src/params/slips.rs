//! What to write instead of a number, a point or a switch that was written as people write them elsewhere.

use crate::text::shorten;

pub const POINT: &str = "a point is written [x, y], with square brackets and a comma";
pub const BACKSLASH: &str = "a backslash in double quotes begins an escape: in a path write /, as in \
                             \"scripts/orbit.rhai\", and elsewhere write \\\\";

/// The units that keys have, so that the number is right as it stands.
const OWN_UNITS: [&str; 13] = [
    "px", "pixel", "pixels", "px/s", "px/s2", "px/s²", "px/s^2", "s", "sec", "seconds", "°", "deg", "degrees",
];

pub fn in_number(text: &str) -> Option<String> {
    let text = text.trim();
    let is_digit = |letter: char| letter.is_ascii_digit() || matches!(letter, '.' | '-' | '+' | 'e');
    let end = text.find(|letter| !is_digit(letter)).unwrap_or(text.len());
    // The `e` of `2em` is no exponent.
    let (digits, rest) = text.split_at(text[..end].trim_end_matches('e').len());
    let number: f64 = digits.parse().ok()?;
    let share = (number / 100.0) as f32;
    let number = shorten(&number.to_string());
    let rest = rest.trim();
    let advice = if rest.is_empty() {
        format!("write the number as {number}")
    } else if rest == "%" {
        format!("a number takes no percent sign: for a share, write {share}")
    } else if OWN_UNITS.contains(&rest.to_lowercase().as_str()) {
        format!("a number takes no unit: write {number}")
    } else if rest == "f" {
        format!("a number takes no suffix: write {number}")
    } else if rest.starts_with(['*', '/', '+', '-', '^']) {
        "a value cannot be a formula: work it out, and write the number".to_owned()
    } else if rest.starts_with(|letter: char| letter.is_ascii_digit()) {
        "a number has no spaces in it, and the numbers of a list have commas between them".to_owned()
    } else if rest.starts_with(char::is_alphabetic) {
        let unit = shorten(rest);
        format!(
            "a number takes no unit: convert it from `{unit}` to the key's own, which `steerlab reference` gives"
        )
    } else {
        return None;
    };
    Some(advice)
}

/// Two numbers in any brackets or none, as in `(1, 2)`, `vec(1, 2)` or `800x600`.
pub fn in_point(text: &str) -> Option<String> {
    let inside =
        text.split_once(['(', '[']).map_or(text, |(_, inside)| inside).trim_end_matches([')', ']', ' ']);
    let (x, y) = inside.split_once([',', ';', 'x', '×'])?;
    let x: f64 = x.trim().parse().ok()?;
    let y: f64 = y.trim().parse().ok()?;
    Some(format!("a point is written with square brackets and no quotes: write [{x}, {y}]"))
}

pub fn in_switch(text: &str) -> Option<String> {
    let switch = match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => true,
        "false" | "no" | "off" | "0" => false,
        _ => return None,
    };
    Some(format!("a switch is true or false, with no quotes: write {switch}"))
}
