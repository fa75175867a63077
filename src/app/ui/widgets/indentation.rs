//! The indentation that an editor adds or takes away as a key is typed.

use crate::behaviours::script::lexer::code_tokens;

const LEVEL: &str = "    ";

pub struct Indented {
    pub text: String,
    /// In letters.
    pub cursor: usize,
}

/// `cursor` counts letters. There is nothing to do unless `new` is `old` with just the `keys` before it.
/// A slow frame brings several.
pub fn indent_after_typing(old: &str, new: &str, cursor: usize, keys: &str) -> Option<Indented> {
    let start = cursor.checked_sub(keys.chars().count())?;
    let mut before: String = old.chars().take(start).collect();
    let mut after = old[before.len()..].to_owned();
    if format!("{before}{keys}{after}") != new {
        return None;
    }
    for key in keys.chars() {
        match indent(&before, key, &after) {
            Some(indented) => (before, after) = indented,
            None => before.push(key),
        }
    }
    Some(Indented { cursor: before.chars().count(), text: format!("{before}{after}") })
}

/// What stands before and after the cursor, if a key does more than add itself.
fn indent(before: &str, typed: char, after: &str) -> Option<(String, String)> {
    let line = before.rsplit('\n').next()?;
    let margin = &line[..line.len() - line.trim_start().len()];
    let opens_block = code_tokens(line).last().is_some_and(|token| token.opens_bracket());
    Some(match typed {
        '\t' => (format!("{before}{LEVEL}"), after.to_owned()),
        '\n' if opens_block && after.starts_with(['}', ')', ']']) => {
            (format!("{before}\n{margin}{LEVEL}"), format!("\n{margin}{after}"))
        }
        '\n' if opens_block => (format!("{before}\n{margin}{LEVEL}"), after.to_owned()),
        '\n' => (format!("{before}\n{margin}"), after.to_owned()),
        '}' | ')' | ']' if line == margin => {
            let earlier = &before[..before.len() - line.len()];
            (format!("{earlier}{}{typed}", margin_of_open_bracket(earlier)?), after.to_owned())
        }
        _ => return None,
    })
}

/// The white space that begins the line of the last bracket that is still open.
fn margin_of_open_bracket(text: &str) -> Option<&str> {
    let mut open = Vec::new();
    for token in code_tokens(text) {
        if token.opens_bracket() {
            open.push(token.start);
        } else if token.closes_bracket() {
            open.pop();
        }
    }
    let line = text[..open.pop()?].rsplit('\n').next()?;
    Some(&line[..line.len() - line.trim_start().len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Types the keys at the `|` of a text, and gives the text with its `|` where the cursor ends.
    fn typed(text: &str, keys: &str) -> String {
        let (before, after) = text.split_once('|').unwrap();
        let new = format!("{before}{keys}{after}");
        let cursor = before.chars().count() + keys.chars().count();
        let result = indent_after_typing(&format!("{before}{after}"), &new, cursor, keys).unwrap();
        let mut letters: Vec<char> = result.text.chars().collect();
        letters.insert(result.cursor, '|');
        String::from_iter(letters)
    }

    #[test]
    fn a_block_typed_without_spaces_comes_out_indented() {
        let expected = "fn é() {\n    if a { // (\n        b\n    }\n}|";
        assert_eq!(typed("|", "fn é() {\nif a { // (\nb\n}\n}"), expected);
    }

    #[test]
    fn a_new_line_between_braces_opens_them_up_and_a_tab_is_four_spaces() {
        assert_eq!(typed("  if a {|}", "\n\t"), "  if a {\n          |\n  }");
    }

    #[test]
    fn a_pasted_text_is_left_as_it_is() {
        assert!(indent_after_typing("a {", "a {b\n", 5, "").is_none());
    }
}
