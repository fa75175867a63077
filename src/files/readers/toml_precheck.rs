//! One cheap pass over the tokens before parsing, which takes a hundred times a text's size in memory. It
//! tidies what was pasted, refuses what is past a limit, and respells table headers, which TOML would
//! otherwise take for different tables.

use std::borrow::Cow;

use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind};

use super::toml_sizes::{Name, Sizes};
use super::toml_syntax::{TABLES, TOML};
use crate::error::{Error, ErrorKind};
use crate::pasted::{self, SecondBlock};

/// No real file comes near this, and the parser recurses.
const MAX_DEPTH: usize = 16;

/// What is wrong, and on which line, counted from 1.
pub struct Refusal {
    pub line: usize,
    pub error: Error,
}

/// The text to parse, with its lines where they were.
pub fn prepare(text: &str) -> Result<String, Refusal> {
    let text = pasted::tidy(text, &TOML).map_err(|SecondBlock { line }| Refusal {
        line,
        error: Error::new(ErrorKind::Syntax, SecondBlock::ADVICE),
    })?;
    let source = Source::new(&text);
    let mut prepared = String::with_capacity(text.len());
    let mut scanner = Scanner::default();
    for token in source.lex() {
        let span = token.span();
        let word = &text[span.start()..span.end()];
        match scanner.read(source, token, word) {
            Ok(spelling) => prepared += spelling,
            Err(error) => return Err(Refusal { line: line_of(&text, span.start()), error }),
        }
    }
    Ok(prepared)
}

pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Key,
    Header,
    Value,
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    Header,
    List,
    Table,
}

/// Follows where in a file the tokens are, and tells [`Sizes`] of them.
#[derive(Default)]
struct Scanner {
    place: Place,
    open: Vec<Bracket>,
    /// The dots of the present key. Each is a level of nesting.
    dots: usize,
    /// The header or key that is being read, or whose value is.
    name: Name,
    sizes: Sizes,
}

impl Scanner {
    /// Gives the token as it is to be spelt.
    fn read<'a>(&mut self, source: Source, token: Token, word: &'a str) -> Result<&'a str, Error> {
        let mut spelling = word;
        match token.kind() {
            TokenKind::Newline if self.open.is_empty() => {
                self.begin_key();
                return Ok(word);
            }
            TokenKind::Newline | TokenKind::Whitespace | TokenKind::Comment | TokenKind::Eof => {
                return Ok(word);
            }
            TokenKind::Equals => {
                self.place = Place::Value;
                self.dots = 0;
            }
            TokenKind::Dot => self.dots += 1,
            TokenKind::Comma if self.open.last() == Some(&Bracket::Table) => self.begin_key(),
            TokenKind::Comma => {
                self.dots = 0;
                self.sizes.count_comma()?;
            }
            TokenKind::LeftSquareBracket => self.open_square_bracket()?,
            TokenKind::LeftCurlyBracket => {
                self.sizes.open_inline_table(&self.name)?;
                self.open.push(Bracket::Table);
                self.begin_key();
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => self.close_bracket()?,
            TokenKind::Atom
            | TokenKind::BasicString
            | TokenKind::LiteralString
            | TokenKind::MlBasicString
            | TokenKind::MlLiteralString => spelling = self.read_word(source, token, word),
        }
        if self.open.len() > MAX_DEPTH || self.dots > MAX_DEPTH {
            let message = format!("over the limit of {MAX_DEPTH} levels of nesting");
            return Err(Error::new(ErrorKind::OverLimit, message));
        }
        self.sizes.count_token(&self.name)?;
        Ok(spelling)
    }

    fn begin_key(&mut self) {
        self.place = Place::Key;
        self.dots = 0;
        self.name = Name::default();
    }

    /// A table's name in a header, and a switch, may be in any letter case.
    fn read_word<'a>(&mut self, source: Source, token: Token, word: &'a str) -> &'a str {
        if self.place == Place::Value {
            return ["true", "false"]
                .into_iter()
                .find(|switch| word.eq_ignore_ascii_case(switch))
                .unwrap_or(word);
        }
        let mut key = Cow::Borrowed("");
        let mut mistake = None;
        if let Some(raw) = source.get(token) {
            raw.decode_key(&mut key, &mut mistake);
        }
        // What follows `set` is the user's own name for something.
        let may_respell = self.place == Place::Header && !self.name.is_address && mistake.is_none();
        self.name.push(&key);
        match TABLES.into_iter().find(|table| *table == self.name.last) {
            Some(table) if may_respell && !key.contains('.') => table,
            Some(_) | None => word,
        }
    }

    fn open_square_bracket(&mut self) -> Result<(), Error> {
        if self.place == Place::Value {
            self.open.push(Bracket::List);
            return self.sizes.open_list(&self.name);
        }
        if self.place == Place::Key {
            self.sizes.begin_header();
        }
        self.place = Place::Header;
        self.open.push(Bracket::Header);
        Ok(())
    }

    fn close_bracket(&mut self) -> Result<(), Error> {
        match self.open.pop() {
            Some(Bracket::Header) if self.open.is_empty() => self.sizes.end_header(&self.name)?,
            Some(Bracket::List | Bracket::Table) => {
                self.sizes.close();
                self.place = Place::Value;
            }
            // The parser reports a bracket too many.
            Some(Bracket::Header) | None => {}
        }
        Ok(())
    }
}
