//! The indentation that an editor adds or takes away as a key is typed.

use crate::behaviours::script::lexer::code_tokens;

const LEVEL: &str = "    ";

pub struct Indented {
    pub text: String,
    /// In letters.
    pub cursor: usize,
}

/// `cursor` counts letters. There is nothing to do unless `new` is `old` with one letter typed before it.
pub fn indent_after_typing(old: &str, new: &str, cursor: usize) -> Option<Indented> {
    let (at, typed) = new.char_indices().nth(cursor.checked_sub(1)?)?;
    let before = &new[..at];
    let after = &new[at + typed.len_utf8()..];
    if old.strip_prefix(before) != Some(after) {
        return None;
    }
    let line = before.rsplit('\n').next()?;
    let margin = &line[..line.len() - line.trim_start().len()];
    let opens_block = code_tokens(line).last().is_some_and(|token| token.opens_bracket());
    let (head, tail) = match typed {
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
    };
    Some(Indented { cursor: head.chars().count(), text: format!("{head}{tail}") })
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
        let mut text = text.to_owned();
        for key in keys.chars() {
            let (before, after) = text.split_once('|').unwrap();
            let new = format!("{before}{key}{after}");
            let cursor = before.chars().count() + 1;
            let plain = Indented { text: new.clone(), cursor };
            let result = indent_after_typing(&format!("{before}{after}"), &new, cursor).unwrap_or(plain);
            let mut letters: Vec<char> = result.text.chars().collect();
            letters.insert(result.cursor, '|');
            text = String::from_iter(letters);
        }
        text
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
        assert!(indent_after_typing("a {", "a {b\n", 5).is_none());
    }
}
