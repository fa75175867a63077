//! What the passes before parsing know of TOML and of a scene's tables.

use toml::de::DeTable;
use toml_parser::Source;

use crate::params::spelling::fold;
use crate::pasted::Language;

pub const TOML: Language = Language { comment: "#", quoted_length, is_code };

pub const TABLES: [&str; 23] = [
    "task",
    "file",
    "world",
    "target",
    "view",
    "obstacle",
    "wall",
    "path",
    "field",
    "map",
    "zone",
    "source",
    "group",
    "behaviour",
    "vehicles",
    "state",
    "transition",
    "experiment",
    "claim",
    "page",
    "set",
    "control",
    "compare",
];

/// The bytes of the string or comment that a text begins with, if it begins with one.
pub fn quoted_length(text: &str) -> Option<usize> {
    if !text.starts_with(['"', '\'', '#']) {
        return None;
    }
    Some(Source::new(text).lex().next()?.span().end())
}

/// Prose may quote a `key = value` on a line of its own, but does not begin with one.
fn is_code(lines: &[&str]) -> bool {
    let mut lines =
        lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.clone().next().is_some_and(is_setting) || lines.any(is_header)
}

fn is_setting(line: &str) -> bool {
    /// A longer line is not parsed here, before its size has been checked.
    const MAX_PARSED_BYTES: usize = 1000;
    let Some((key, value)) = line.split_once('=') else { return false };
    let goes_on = ["[", "{", "\"", "'"].iter().any(|opening| value.trim_start().starts_with(opening));
    let is_one_word = !key.trim().contains(' ');
    (is_one_word && goes_on) || (line.len() <= MAX_PARSED_BYTES && DeTable::parse(line).is_ok())
}

fn is_header(line: &str) -> bool {
    let code = line.split_once('#').map_or(line, |(code, _comment)| code).trim_end();
    let first_name = code.split(['[', ']', '.', '"', '\'', ' ']).find(|name| !name.is_empty());
    code.starts_with('[')
        && code.ends_with(']')
        && first_name.is_some_and(|name| TABLES.contains(&&*fold(name)))
}
