//! One cheap pass over the tokens before parsing: refuses what is past a limit while that takes no
//! memory, and respells table headers, which TOML would otherwise take for different tables.

use std::collections::HashMap;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::error::{Error, ErrorKind};
use crate::params::spelling::fold;
use crate::scene::limits;
use crate::scene::limits::Limit;

/// No real file comes near this, and the parser recurses.
const MAX_DEPTH: usize = 16;
const TABLES: [&str; 15] = [
    "world",
    "target",
    "view",
    "obstacle",
    "wall",
    "path",
    "field",
    "group",
    "behaviour",
    "vehicles",
    "claim",
    "page",
    "set",
    "control",
    "compare",
];

/// What is wrong, and at which byte of the text.
pub struct Refusal {
    pub offset: usize,
    pub error: Error,
}

/// The text to parse, with its lines where they were.
pub fn prepare(text: &str) -> Result<String, Refusal> {
    let mut prepared = String::with_capacity(text.len());
    let mut scanner = Scanner::default();
    for token in Source::new(text).lex() {
        let offset = token.span().start();
        let word = &text[offset..token.span().end()];
        scanner.read(token.kind(), word).map_err(|error| Refusal { offset, error })?;
        if token.kind() == TokenKind::Atom && scanner.needs_respelling(word) {
            prepared += &fold(word);
        } else {
            prepared += word;
        }
    }
    Ok(prepared)
}

fn limit_of(key: &str) -> Option<Limit> {
    match key {
        "vehicles" => Some(limits::VEHICLES),
        "group" => Some(limits::GROUPS),
        "behaviour" => Some(limits::LINKS),
        "points" => Some(limits::POINTS),
        "obstacle" | "wall" => Some(limits::SOLIDS),
        "path" => Some(limits::PATHS),
        "field" => Some(limits::FIELDS),
        "hills" => Some(limits::HILLS),
        "painted" => Some(limits::STROKES),
        _ => None,
    }
}

struct OpenBracket {
    /// That of its key.
    limit: Option<Limit>,
    commas: usize,
}

/// Follows where in a file the tokens are, and counts what has a limit as they go by.
#[derive(Default)]
struct Scanner<'a> {
    /// Whether it is past the equals sign of a line.
    in_value: bool,
    /// The last bare word, which is a key when a bracket follows it.
    last_word: &'a str,
    /// The dots of the present key. Each is a level of nesting.
    dots: usize,
    open: Vec<OpenBracket>,
    /// How often each `[[table]]` has come.
    headers: HashMap<String, usize>,
    in_solid: bool,
    solid_corners: usize,
    vehicles: usize,
}

impl<'a> Scanner<'a> {
    fn read(&mut self, kind: TokenKind, word: &'a str) -> Result<(), Error> {
        match kind {
            TokenKind::Newline if self.open.is_empty() => {
                self.in_value = false;
                self.dots = 0;
            }
            TokenKind::Equals => {
                self.in_value = true;
                self.dots = 0;
            }
            TokenKind::Dot => self.dots += 1,
            TokenKind::Comma => {
                self.dots = 0;
                self.count_comma()?;
            }
            TokenKind::LeftSquareBracket => self.open_square_bracket(),
            TokenKind::LeftCurlyBracket => self.open.push(OpenBracket { limit: None, commas: 0 }),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => self.close_bracket()?,
            TokenKind::Atom => self.last_word = word,
            // Strings, comments and spaces open and close nothing.
            _ => {}
        }
        if self.open.len() > MAX_DEPTH || self.dots > MAX_DEPTH {
            let message = format!("over the limit of {MAX_DEPTH} levels of nesting");
            return Err(Error::new(ErrorKind::OverLimit, message));
        }
        Ok(())
    }

    /// A table's name in a header, or a switch in any letter case.
    fn needs_respelling(&self, word: &str) -> bool {
        if self.in_value {
            word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false")
        } else {
            !self.open.is_empty() && TABLES.contains(&fold(word).as_str())
        }
    }

    fn open_square_bracket(&mut self) {
        let mut limit = None;
        if self.in_value && self.last_word.starts_with(char::is_alphabetic) {
            limit = limit_of(&self.last_word.to_lowercase());
            self.last_word = "";
        }
        self.open.push(OpenBracket { limit, commas: 0 });
    }

    fn close_bracket(&mut self) -> Result<(), Error> {
        let ends_double_header = !self.in_value && self.open.len() == 2;
        if ends_double_header {
            self.count_header(fold(self.last_word))?;
        }
        self.open.pop();
        self.last_word = "";
        Ok(())
    }

    fn count_header(&mut self, name: String) -> Result<(), Error> {
        self.in_solid = name == "wall" || name == "obstacle";
        if name == "group" {
            self.headers.remove("behaviour");
        }
        let Some(limit) = limit_of(&name) else { return Ok(()) };
        let count = self.headers.entry(name).or_default();
        *count += 1;
        limit.check(*count)
    }

    /// A list has at least as many items as commas. The exact limits are applied to the scene.
    fn count_comma(&mut self) -> Result<(), Error> {
        let Some(OpenBracket { limit: Some(limit), commas }) = self.open.last_mut() else { return Ok(()) };
        *commas += 1;
        if self.in_solid {
            self.solid_corners += 1;
        }
        if *limit == limits::VEHICLES {
            self.vehicles += 1;
        }
        limit.check(*commas)?;
        // A wall has at least half as many segments as commas, even with a comma after its last point.
        limits::SOLIDS.check(self.solid_corners / 2)?;
        limits::VEHICLES.check(self.vehicles)
    }
}

/// The likely cause of a syntax error on this line, if it is one of the usual ones.
pub fn hint(line: &str) -> Option<&'static str> {
    let outside_quotes: String = line.split('"').step_by(2).collect();
    let code = outside_quotes.split_once('#').map_or(outside_quotes.as_str(), |(code, _comment)| code);
    let value = code.split_once('=').map_or("", |(_key, value)| value.trim());
    let mixes_quotes = line.contains(['“', '”']) && line.matches('"').count() == 1;

    if code.contains(['“', '”', '„', '‘', '’', '«', '»']) || mixes_quotes {
        Some("curly quotes: use straight ones, \"like this\"")
    } else if code.contains('\u{a0}') {
        Some("a no-break space: use a plain one")
    } else if code.contains(['−', '–']) {
        Some("a typographic minus: use a plain hyphen")
    } else if !value.starts_with('[') && has_comma_between_digits(value) {
        Some("a decimal comma: write a point, as in 0.5, and no thousands separator")
    } else if value.starts_with(char::is_alphabetic) {
        Some("text needs quotes round it")
    } else {
        None
    }
}

fn has_comma_between_digits(text: &str) -> bool {
    text.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
}
