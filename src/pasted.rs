//! Code as it arrives from a course page or a chat: in a Markdown fence, perhaps with prose round it,
//! and with spaces that only look plain. Tidying keeps each line where it was, and leaves strings and
//! comments as they are.

use std::borrow::Cow;

use crate::text::{is_invisible, printable};

/// What tidying must know of a language.
pub struct Language {
    /// What begins a comment that runs to the end of the line.
    pub comment: &'static str,
    /// The bytes of the string or comment that a text begins with, if it begins with one.
    pub quoted_length: fn(&str) -> Option<usize>,
    /// Whether the lines on one side of a fence are more code, and not prose.
    pub is_code: fn(&[&str]) -> bool,
}

/// Only the user knows which of several blocks is meant.
#[derive(Debug)]
pub struct SecondBlock {
    /// Where it opens, counted from 1.
    pub line: usize,
}

impl SecondBlock {
    pub const ADVICE: &str = "a second fenced block of code begins here: keep only the one that you want";
}

/// The text with plain spaces, with blank lines for its fence, and with any prose as comments.
pub fn tidy<'a>(text: &'a str, language: &Language) -> Result<Cow<'a, str>, SecondBlock> {
    if !text.contains(is_odd) && !text.contains("```") && !text.contains("~~~") {
        return Ok(Cow::Borrowed(text));
    }
    let (plain, fences) = scan(text, language);
    let lines: Vec<&str> = if fences.is_empty() { Vec::new() } else { plain.split('\n').collect() };
    let is_blank = |lines: &[&str]| lines.iter().all(|line| line.trim().is_empty());
    let (before, code, after) = match fences[..] {
        [] => return Ok(Cow::Owned(plain)),
        // A selection often misses one of the two ends.
        [close] if is_blank(&lines[close + 1..]) => (None, &lines[..close], Some(&lines[close + 1..])),
        [open] => (Some(&lines[..open]), &lines[open + 1..], None),
        [open, close] => (Some(&lines[..open]), &lines[open + 1..close], Some(&lines[close + 1..])),
        [_, _, third, ..] => return Err(SecondBlock { line: third + 1 }),
    };
    let mut tidied = Vec::new();
    if let Some(before) = before {
        tidied.extend(comment_out_prose(before, language));
        tidied.push(Cow::Borrowed(""));
    }
    tidied.extend(code.iter().map(|line| Cow::Borrowed(*line)));
    if let Some(after) = after {
        tidied.push(Cow::Borrowed(""));
        tidied.extend(comment_out_prose(after, language));
    }
    Ok(Cow::Owned(tidied.join("\n")))
}

fn is_odd(letter: char) -> bool {
    is_invisible(letter) || (letter.is_whitespace() && !matches!(letter, ' ' | '\t' | '\n' | '\r'))
}

/// The text with plain spaces, and the index of each line that is a fence.
fn scan(text: &str, language: &Language) -> (String, Vec<usize>) {
    let mut plain = String::with_capacity(text.len());
    let mut fences = Vec::new();
    let mut line = 0;
    let mut at_line_start = true;
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        let mut length = letter.len_utf8();
        if at_line_start && (rest.starts_with("```") || rest.starts_with("~~~")) {
            fences.push(line);
            length = rest.find('\n').unwrap_or(rest.len());
        } else if let Some(quoted) = (language.quoted_length)(rest) {
            length = quoted;
            plain += &rest[..length];
        } else if !is_invisible(letter) {
            plain.push(if is_odd(letter) { ' ' } else { letter });
        }
        line += rest[..length].matches('\n').count();
        at_line_start = letter == '\n' || (at_line_start && (letter.is_whitespace() || is_invisible(letter)));
        rest = &rest[length..];
    }
    (plain, fences)
}

/// Code outside the fence stays code, as when a snippet was pasted into a file.
fn comment_out_prose<'a>(lines: &[&'a str], language: &Language) -> Vec<Cow<'a, str>> {
    let is_code = (language.is_code)(lines);
    let mut result = Vec::new();
    for &line in lines {
        if is_code || line.trim().is_empty() || line.trim_start().starts_with(language.comment) {
            result.push(Cow::Borrowed(line));
        } else {
            result.push(Cow::Owned(format!("{} {}", language.comment, printable(line.trim_end()))));
        }
    }
    result
}
