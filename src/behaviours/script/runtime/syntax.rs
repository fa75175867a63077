//! As much of Rhai's syntax as it takes to tidy a script that was pasted from a page.

use crate::pasted::Language;

pub const RHAI: Language = Language { comment: "//", quoted_length, is_code };

fn quoted_length(text: &str) -> Option<usize> {
    let line_end = || text.find('\n').unwrap_or(text.len());
    if text.starts_with("//") {
        Some(line_end())
    } else if text.starts_with("/*") {
        Some(text.find("*/").map_or(text.len(), |end| end + "*/".len()))
    } else if let Some(inside) = text.strip_prefix('`') {
        Some(inside.find('`')? + "``".len())
    } else if text.starts_with(['"', '\'']) {
        // An apostrophe in prose is never closed.
        Some(string_length(text).unwrap_or_else(line_end))
    } else {
        None
    }
}

/// Nothing, if the quote is not closed on its line.
fn string_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate();
    let (_, quote) = bytes.next()?;
    while let Some((index, byte)) = bytes.next() {
        if byte == quote {
            return Some(index + 1);
        } else if byte == b'\n' {
            return None;
        } else if byte == b'\\' {
            bytes.next();
        }
    }
    None
}

fn is_code(lines: &[&str]) -> bool {
    lines.iter().any(|line| line.trim_start().starts_with("fn ") && line.contains('{'))
}
