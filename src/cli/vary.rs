//! Reads what follows `--vary`.

use crate::files::readers::scene_reader::typed_value;
use crate::teaching::sweep::{Axis, Values};

const FORMS: &str = "write ADDRESS=FROM:TO:COUNT, such as car.mass=0.5:2:4, or ADDRESS=A,B,C";

pub fn parse_axis(text: &str) -> Result<Axis, &'static str> {
    let (address, values) = text.rsplit_once('=').ok_or(FORMS)?;
    let values = if values.contains(':') { even(values) } else { listed(values) };
    Ok(Axis { address: address.to_owned(), values: values.ok_or(FORMS)? })
}

fn even(text: &str) -> Option<Values> {
    let numbers: Vec<&str> = text.split(':').map(str::trim).collect();
    let [from, to, count] = numbers[..] else { return None };
    let count = count.parse().ok().filter(|&count| count > 0)?;
    Some(Values::Even { from: from.parse().ok()?, to: to.parse().ok()?, count })
}

/// A comma within brackets belongs to a point, such as [100, 200].
fn listed(text: &str) -> Option<Values> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (place, letter) in text.char_indices() {
        if letter == '[' {
            depth += 1;
        } else if letter == ']' {
            depth -= 1;
        } else if letter == ',' && depth == 0 {
            items.push(&text[start..place]);
            start = place + 1;
        }
    }
    items.push(&text[start..]);
    if items.iter().any(|item| item.trim().is_empty()) {
        return None;
    }
    Some(Values::Listed(items.iter().map(|item| typed_value(item.trim())).collect()))
}
