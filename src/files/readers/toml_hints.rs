//! Says what to write instead, when a line is not TOML because of one of the usual slips.

use toml::de::DeTable;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::toml_syntax::quoted_length;
use crate::params::slips;
use crate::text::shorten;

/// A longer line was not typed by hand.
const MAX_LINE_BYTES: usize = 10_000;

/// The likely cause of the syntax error at `offset`, which is in `line`.
pub fn hint(text: &str, offset: usize, line: &str) -> Option<String> {
    let line = line.trim();
    if line.len() > MAX_LINE_BYTES {
        return None;
    }
    if DeTable::parse(line).is_ok() {
        let line_start = text.bytes().take(offset).rposition(|byte| byte == b'\n').unwrap_or(0);
        return about_lines_above(&text[..line_start], line);
    }
    let token = Source::new(text).lex().find(|token| token.span().end() > offset);
    if let Some(token) = token
        && token.span().start() < offset
    {
        let word = &text[token.span().start()..token.span().end()];
        match token.kind() {
            TokenKind::BasicString | TokenKind::MlBasicString if word.contains('\\') => {
                return Some(slips::BACKSLASH.into());
            }
            // The line is part of a text, and no rule of TOML's applies to it.
            TokenKind::MlBasicString | TokenKind::MlLiteralString => return None,
            _ => {}
        }
    }
    let code = without_strings(line);
    about_signs(line, &code).map(String::from).or_else(|| about_setting(line, &code))
}

/// For a line that is good by itself.
fn about_lines_above(above: &str, line: &str) -> Option<String> {
    let mut open_brackets = 0_i64;
    for token in Source::new(above).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => open_brackets += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => open_brackets -= 1,
            _ => {}
        }
    }
    if open_brackets > 0 {
        return Some("a closing bracket or a comma is missing above this line".into());
    }
    let name = header_name(line)?;
    let mut earlier_names = above.lines().filter_map(header_name);
    if earlier_names.clone().any(|earlier| earlier == name) {
        Some(match name {
            "task" | "world" | "target" | "view" | "map" => {
                format!("there can be only one [{name}]: put its keys together")
            }
            _ => {
                format!("a table that comes more than once needs double brackets each time: write [[{name}]]")
            }
        })
    } else {
        let part = earlier_names.find(|earlier| earlier.starts_with(&format!("{name}.")))?;
        Some(format!("[[{name}]] must come before its [[{part}]]"))
    }
}

fn header_name(line: &str) -> Option<&str> {
    let (name, _) = line.trim().strip_prefix('[')?.split_once(']')?;
    Some(name.trim_start_matches('[').trim())
}

/// The line with `""` for each string, and without its comment.
fn without_strings(line: &str) -> String {
    let mut code = String::new();
    let mut rest = line;
    while let Some(letter) = rest.chars().next()
        && letter != '#'
    {
        let quoted = quoted_length(rest);
        match quoted {
            Some(_) => code += "\"\"",
            None => code.push(letter),
        }
        rest = &rest[quoted.unwrap_or(letter.len_utf8())..];
    }
    code.trim_end().to_owned()
}

/// Signs from a word processor, or from another language.
fn about_signs(line: &str, code: &str) -> Option<&'static str> {
    let mixes_quotes = line.contains(['“', '”']) && line.matches('"').count() == 1;
    let is_comment = ["/*", ";", "--", "%", "<!--"].iter().any(|start| code.starts_with(start));
    if (code.contains("//") && !code.contains("://")) || code.contains("/*") || is_comment {
        Some("a comment begins with #")
    } else if code.contains(['“', '”', '„', '‘', '’', '«', '»']) || mixes_quotes {
        Some("curly quotes: use straight ones, \"like this\"")
    } else if code.contains(['−', '–', '—']) {
        Some("a typographic minus: use a plain hyphen")
    } else if code.contains(|letter| matches!(letter, '\u{ff01}'..='\u{ff5e}' | '。' | '、' | '【' | '】'))
    {
        Some("a full-width sign: type it again with the keyboard set to English")
    } else if code.contains("&quot;") || code.contains("&nbsp;") {
        Some("this is a web page's source: copy the text as the browser shows it")
    } else if code.ends_with(';') {
        Some("a line ends without a semicolon")
    } else if line.ends_with("\\\"") {
        Some(slips::BACKSLASH)
    } else if code.contains("==") || code.contains(":=") || code.contains("=>") {
        Some("a key takes its value with a single =")
    } else if has_colon_after_key(code) {
        Some("a key takes its value with =, and not with a colon")
    } else {
        None
    }
}

fn has_colon_after_key(code: &str) -> bool {
    code.split(['{', ',']).any(|entry| entry.split_once(':').is_some_and(|(key, _)| !key.contains('=')))
}

fn about_setting(line: &str, code: &str) -> Option<String> {
    let Some((key, value)) = code.split_once('=').filter(|(key, _)| !key.contains(['[', '{'])) else {
        return about_line_without_key(code);
    };
    let key = key.trim();
    let value = value.trim();
    if key.contains(' ') && !key.contains(['.', '"']) {
        Some(format!("a key is one word: write {}", shorten(&key.replace(' ', "_"))))
    } else if value.is_empty() && line.contains('#') {
        Some("# begins a comment, so a colour needs quotes round it: \"#d7301f\"".into())
    } else if value.is_empty() {
        Some("the value is missing".into())
    } else if value.starts_with(char::is_alphabetic) && value.contains('"') {
        Some("text needs double quotes round all of it".into())
    } else if value.starts_with("\"\"") && value.ends_with('"') && value.contains(char::is_alphabetic) {
        Some("text with a quote in it needs the other sort of quotes round it".into())
    } else if value.starts_with(['[', '{']) {
        about_items(value)
    } else if value.contains('=') {
        Some("each key needs a line of its own".into())
    } else if value.ends_with(',') {
        Some("a line ends without a comma".into())
    } else {
        about_value(value)
    }
}

/// A header, a line of a long list, or a key that lacks its sign.
fn about_line_without_key(code: &str) -> Option<String> {
    if !code.starts_with(char::is_alphabetic) {
        let is_header = code.trim_start_matches(['[', ' ']).starts_with(char::is_alphabetic);
        return if is_header { None } else { about_items(code) };
    }
    match code.split_whitespace().collect::<Vec<_>>()[..] {
        [key, value] if !value.starts_with(char::is_alphabetic) => {
            Some(format!("write = between `{}` and its value", shorten(key)))
        }
        _ => Some("a line is a [header], a key = value, or a comment that begins with #".into()),
    }
}

/// The values in a list or an inline table.
fn about_items(code: &str) -> Option<String> {
    if code.contains('(') || code.contains(';') {
        return Some(slips::POINT.into());
    }
    for item in code.split(['[', ']', '{', '}', ',']) {
        let value = item.split_once('=').map_or(item, |(_key, value)| value).trim();
        if let Some(hint) = about_value(value) {
            return Some(hint);
        }
    }
    None
}

fn about_value(value: &str) -> Option<String> {
    if value.is_empty() || DeTable::parse(&format!("x = {value}")).is_ok() {
        None
    } else if has_decimal_comma(value) {
        Some("a decimal comma: write a point, as in 0.5, and no thousands separator".into())
    } else if let Some(hint) = slips::in_point(value).or_else(|| slips::in_number(value)) {
        Some(hint)
    } else if let Some(hint) = slips::in_switch(value) {
        Some(hint)
    } else if value.starts_with(char::is_alphabetic) && !value.contains('"') {
        Some(format!("text needs quotes round it: write \"{}\"", shorten(&value.replace('\\', "/"))))
    } else {
        None
    }
}

fn has_decimal_comma(value: &str) -> bool {
    !value.starts_with('(')
        && value.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
}
