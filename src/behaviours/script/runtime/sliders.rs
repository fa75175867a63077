//! Reads the sliders that a script declares in `fn sliders()`.

use rhai::{Dynamic, Map};

use super::values::number;
use crate::behaviours::script::slider::Slider;
use crate::behaviours::support::output::ScriptError;
use crate::params::{COORDINATE, Spec, spelling};

const EXPECTED_FORM: &str = "`sliders` must give a record of lists: `#{ name: [default, least, most] }`";
/// Keys that the link has already, and that a slider would hide.
const TAKEN_KEYS: [&str; 10] =
    ["kind", "name", "weight", "muted", "solo", "colour", "file", "source", "target", "label"];

/// `declared` is what the function gave, and `line` is where it begins.
pub fn read(declared: Dynamic, line: usize) -> Result<Vec<Slider>, ScriptError> {
    let Some(declarations) = declared.try_cast::<Map>() else {
        return Err(ScriptError::on_line(line, EXPECTED_FORM));
    };
    let mut sliders = Vec::new();
    for (key, numbers) in declarations {
        sliders.push(read_one(key.into(), &numbers, line)?);
    }
    Ok(sliders)
}

fn read_one(key: String, numbers: &Dynamic, line: usize) -> Result<Slider, ScriptError> {
    let Some([default, min, max]) = three_numbers(numbers) else {
        return Err(ScriptError::on_line(line, EXPECTED_FORM));
    };
    let is_ordered = min < max && (min..=max).contains(&default);
    let is_in_range = COORDINATE.contains(&f64::from(min)) && COORDINATE.contains(&f64::from(max));
    if !is_ordered || !is_in_range {
        let message = format!("the slider `{key}` needs least ≤ default ≤ most, all within ±10⁷");
        return Err(ScriptError::on_line(line, message));
    }
    let is_taken = TAKEN_KEYS.contains(&spelling::fold(&key).as_str());
    let is_a_word = key.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if is_taken || !is_a_word {
        return Err(ScriptError::on_line(line, format!("a slider cannot be called `{key}`")));
    }
    let mut spec = Spec::new(key, "Declared by the script.", &default);
    spec.slider = Some(f64::from(min)..=f64::from(max));
    Ok(Slider { spec, default })
}

fn three_numbers(value: &Dynamic) -> Option<[f32; 3]> {
    let Ok(items) = value.as_array_ref() else { return None };
    let [first, second, third] = items.as_slice() else { return None };
    match [first, second, third].map(number) {
        [Ok(first), Ok(second), Ok(third)] => Some([first, second, third]),
        _ => None,
    }
}
