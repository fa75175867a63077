//! The little markup of a page's text: line breaks, lists and **bold**. All else is plain text.

use crate::text::printable;

const BOLD_MARK: &str = "**";
/// A longer number before a full stop is more likely a year or a result than an item's.
const MAX_ITEM_DIGITS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// `•` or `2.`, if the line is an item of a list.
    pub marker: Option<String>,
    /// None, in a blank line.
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub bold: bool,
}

pub fn parse(text: &str) -> Vec<Line> {
    let written: Vec<&str> = text.trim().lines().map(str::trim).collect();
    // One line is no list, and one star is a footnote or a product.
    let may_be_list = written.len() > 1;
    let stars_are_bullets = written.iter().filter(|line| line.starts_with("* ")).count() > 1;
    let mut lines = Vec::new();
    for line in written {
        lines.push(match as_item(line, stars_are_bullets) {
            Some((marker, rest)) if may_be_list => Line { marker: Some(marker), spans: spans(rest) },
            Some(_) | None => Line { marker: None, spans: spans(line) },
        });
    }
    lines
}

/// The marker, and what follows it.
fn as_item(line: &str, stars_are_bullets: bool) -> Option<(String, &str)> {
    let (first_word, rest) = line.split_once(' ')?;
    if matches!(first_word, "-" | "•") || (first_word == "*" && stars_are_bullets) {
        return Some(("•".to_owned(), rest.trim_start()));
    }
    let digits = first_word.strip_suffix(['.', ')'])?;
    let is_number =
        (1..=MAX_ITEM_DIGITS).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| (first_word.to_owned(), rest.trim_start()))
}

fn spans(line: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut add = |text: &str, bold| {
        if !text.is_empty() {
            spans.push(Span { text: printable(text), bold });
        }
    };
    let mut plain_from = 0;
    let mut opened_at = None;
    for (at, _) in line.match_indices(BOLD_MARK) {
        let end = at + BOLD_MARK.len();
        let before = line[..at].chars().next_back();
        let after = line[end..].chars().next();
        if let Some(opening) = opened_at
            && before.is_some_and(is_inside_bold)
        {
            add(&line[plain_from..opening], false);
            add(&line[opening + BOLD_MARK.len()..at], true);
            plain_from = end;
            opened_at = None;
        } else if after.is_some_and(is_inside_bold) && !before.is_some_and(could_be_raised) {
            opened_at = Some(at);
        }
    }
    add(&line[plain_from..], false);
    spans
}

fn is_inside_bold(letter: char) -> bool {
    !letter.is_whitespace() && letter != '*'
}

/// In `v**2` the stars are a power.
fn could_be_raised(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, ')' | ']' | '|')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(text: &str, bold: bool) -> Span {
        Span { text: text.to_owned(), bold }
    }

    #[test]
    fn stars_tags_and_dashes_that_are_no_markup_stay_as_they_are() {
        for text in [
            "*",
            "* a footnote",
            "<b>a</b>",
            "2 * 3 * 4",
            "2 ** 3 ** 4",
            "x**2 + τ**2",
            "(a)**2 and (b)**2",
            "**open",
            "****",
            "*****",
            "- 5 px",
            "3. That is all",
        ] {
            assert_eq!(parse(text), [Line { marker: None, spans: vec![span(text, false)] }]);
        }
    }

    #[test]
    fn two_stars_on_each_side_make_bold() {
        let expected = [span("It ", false), span("must brake", true), span(", ", false), span("é", true)];
        assert_eq!(parse("It **must brake**, **é**")[0].spans, expected);
    }

    #[test]
    fn lines_that_begin_with_a_dash_or_a_number_are_items() {
        let lines = parse("Rules:\r\n- apart\n\n2. together\n1987. Reynolds\n-5 px\n* note\n");
        let markers: Vec<_> = lines.iter().map(|line| line.marker.as_deref()).collect();
        assert_eq!(markers, [None, Some("•"), None, Some("2."), None, None, None]);
        assert_eq!(lines[3].spans, [span("together", false)]);
        assert!(parse("* one\n* two").iter().all(|line| line.marker.is_some()));
    }
}
