//! Reads a displayed formula, written in a small part of TeX. `picture/primitives/typeset.rs` lays it out.

use super::formula_signs::{FUNCTIONS, LETTERS, OPERATORS, SPACES};
use crate::error::{Error, ErrorKind};
use crate::params::spelling::{self, Nearest};
use crate::text::{printable, shorten};

/// A formula is one line of a slide.
pub const MAX_LETTERS: usize = 400;
/// Of fractions, roots, scripts and braces within each other. It bounds the recursion.
pub const MAX_DEPTH: usize = 12;

const STRUCTURES: [&str; 10] =
    ["frac", "sqrt", "text", "mathrm", "vec", "hat", "bar", "dot", "left", "right"];
const FENCES: &str = "()[]|";

/// Terms from left to right.
pub type Row = Vec<Term>;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// A letter, a digit, a bracket, or words.
    Text(String),
    /// One such as `=` or `×`, which has room on both sides.
    Operator(char),
    /// A name such as `sin`.
    Function(&'static str),
    /// In font sizes.
    Space(f32),
    Group(Row),
    Fraction {
        above: Row,
        below: Row,
    },
    Root(Row),
    Accented(Accent, Row),
    /// Between brackets that grow to its height.
    Fenced {
        left: char,
        inside: Row,
        right: char,
    },
    Scripted {
        base: Box<Term>,
        above: Option<Row>,
        below: Option<Row>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accent {
    Arrow,
    Hat,
    Bar,
    Dot,
}

pub fn parse(text: &str) -> Result<Row, Error> {
    // TOML has turned the `\f` of `"\frac"` into a control code, and said nothing.
    if text.trim_end_matches(['\n', '\r']).contains(char::is_control) {
        return Err(Error::invalid(
            r"write a formula on one line and in single quotes, as in '\frac{a}{b}': in double quotes, a backslash begins an escape",
        ));
    }
    if text.chars().count() > MAX_LETTERS {
        return Err(Error::new(ErrorKind::OverLimit, format!("over the limit of {MAX_LETTERS} characters")));
    }
    Parser { rest: &printable(text), depth: 0 }.row(Until::End)
}

/// What ends a row.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    End,
    Brace,
    Right,
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// The next letter that is not a space.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn take_letter(&mut self) -> Option<char> {
        let letter = self.peek()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    fn row(&mut self, until: Until) -> Result<Row, Error> {
        let mut row = Row::new();
        loop {
            let found = match self.peek() {
                None => Until::End,
                Some('}') => Until::Brace,
                Some('\\') if command_at(&self.rest[1..]) == "right" => Until::Right,
                Some('^' | '_') => {
                    self.add_script(&mut row)?;
                    continue;
                }
                Some(_) => {
                    row.push(self.term()?);
                    continue;
                }
            };
            return match (until, found) {
                _ if until == found => Ok(row),
                (Until::Brace, _) => Err(Error::invalid("a `{` is not closed")),
                (Until::Right, _) => Err(Error::invalid(r"a `\left` has no `\right`")),
                (Until::End, Until::Right) => Err(Error::invalid(r"a `\right` has no `\left`")),
                (Until::End, _) => Err(Error::invalid("a `}` has no `{`")),
            };
        }
    }

    fn add_script(&mut self, row: &mut Row) -> Result<(), Error> {
        let is_above = self.take_letter() == Some('^');
        let sign = if is_above { "^" } else { "_" };
        let (base, mut above, mut below) = match row.pop() {
            Some(Term::Scripted { base, above, below }) => (base, above, below),
            Some(term) => (Box::new(term), None, None),
            None => return Err(Error::invalid(format!("`{sign}` needs something before it"))),
        };
        let script = if is_above { &mut above } else { &mut below };
        if script.is_some() {
            return Err(Error::invalid(format!("`{sign}` comes twice: group with braces")));
        }
        *script = Some(self.argument(sign)?);
        row.push(Term::Scripted { base, above, below });
        Ok(())
    }

    /// One term, or several in braces.
    fn argument(&mut self, of: &str) -> Result<Row, Error> {
        if matches!(self.peek(), None | Some('}' | '^' | '_')) {
            return Err(Error::invalid(format!("something is missing after `{of}`")));
        }
        Ok(match self.term()? {
            Term::Group(row) => row,
            term => vec![term],
        })
    }

    fn term(&mut self) -> Result<Term, Error> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Error::new(
                ErrorKind::OverLimit,
                format!("nested over the limit of {MAX_DEPTH} deep"),
            ));
        }
        let term = match self.take_letter().expect("the caller has seen a letter") {
            '\\' => self.command()?,
            '{' => {
                let inside = self.row(Until::Brace)?;
                self.take_letter();
                Term::Group(inside)
            }
            '$' => return Err(Error::invalid("leave out the `$` signs")),
            '&' => return Err(Error::invalid("a formula is one line, and has no `&`")),
            '-' => Term::Operator('−'),
            '*' => Term::Operator('×'),
            '\'' => Term::Text("′".to_owned()),
            '~' => Term::Space(SPACES[0].1),
            sign if "+−=<>".contains(sign) || OPERATORS.iter().any(|(_, known)| *known == sign) => {
                Term::Operator(sign)
            }
            letter => Term::Text(letter.to_string()),
        };
        self.depth -= 1;
        Ok(term)
    }

    fn command(&mut self) -> Result<Term, Error> {
        let name = command_at(self.rest);
        self.rest = &self.rest[name.len()..];
        let written = format!("\\{name}");
        Ok(match name {
            "frac" => Term::Fraction { above: self.argument(&written)?, below: self.argument(&written)? },
            "sqrt" if self.peek() == Some('[') => {
                return Err(Error::invalid(
                    r"`\sqrt` is a square root: write another as a power, like x^{1/3}",
                ));
            }
            "sqrt" => Term::Root(self.argument(&written)?),
            "vec" => Term::Accented(Accent::Arrow, self.argument(&written)?),
            "hat" => Term::Accented(Accent::Hat, self.argument(&written)?),
            "bar" => Term::Accented(Accent::Bar, self.argument(&written)?),
            "dot" => Term::Accented(Accent::Dot, self.argument(&written)?),
            "mathrm" => Term::Group(self.argument(&written)?),
            "text" => Term::Text(self.words()?.to_owned()),
            "left" => self.fenced()?,
            "right" => return Err(Error::invalid(r"a `\right` has no `\left`")),
            "{" | "}" | "%" | "$" | "&" | "_" | "#" => Term::Text(name.to_owned()),
            _ => sign_named(name)?,
        })
    }

    /// What `\text` has in its braces, spaces and all.
    fn words(&mut self) -> Result<&'a str, Error> {
        let opening = self.take_letter();
        if opening == Some('{')
            && let Some((words, rest)) = self.rest.split_once('}')
            && !words.contains(['{', '\\'])
        {
            self.rest = rest;
            return Ok(words);
        }
        Err(Error::invalid(r"`\text` takes plain words in braces, as in \text{top speed}"))
    }

    fn fenced(&mut self) -> Result<Term, Error> {
        let left = self.fence()?;
        let inside = self.row(Until::Right)?;
        self.rest = &self.rest[r"\right".len()..];
        Ok(Term::Fenced { left, inside, right: self.fence()? })
    }

    fn fence(&mut self) -> Result<char, Error> {
        let fence = self.take_letter().filter(|&letter| FENCES.contains(letter));
        fence.ok_or_else(|| Error::invalid(format!(r"`\left` and `\right` take one of {FENCES}")))
    }
}

/// The name that follows a backslash: a run of letters, or one other sign.
fn command_at(text: &str) -> &str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let one_sign = text.chars().next().map_or(0, char::len_utf8);
    &text[..letters.max(one_sign)]
}

fn sign_named(name: &str) -> Result<Term, Error> {
    if let Some((_, letter)) = LETTERS.iter().find(|(known, _)| *known == name) {
        Ok(Term::Text(letter.to_string()))
    } else if let Some((_, sign)) = OPERATORS.iter().find(|(known, _)| *known == name) {
        Ok(Term::Operator(*sign))
    } else if let Some((_, width)) = SPACES.iter().find(|(known, _)| *known == name) {
        Ok(Term::Space(*width))
    } else if let Some(function) = FUNCTIONS.iter().find(|known| **known == name) {
        Ok(Term::Function(function))
    } else {
        Err(unknown_command(name))
    }
}

fn unknown_command(name: &str) -> Error {
    if name == "\\" {
        return Error::invalid(
            r"a formula is one line, and has no `\\`: in single quotes, write one backslash",
        );
    }
    let mut known = [&STRUCTURES[..], FUNCTIONS].concat();
    known.extend(LETTERS.iter().chain(OPERATORS).map(|(name, _)| *name));
    let advice = match spelling::nearest(name, &known) {
        Nearest::Likely(nearest) => format!("did you mean `\\{nearest}`?"),
        Nearest::Unlikely(_) | Nearest::NoNames => {
            format!("there are \\{}, Greek letters and common signs", STRUCTURES.join(", \\"))
        }
    };
    Error::new(ErrorKind::UnknownName, format!("unknown `\\{}`: {advice}", shorten(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(text: &str) -> Term {
        Term::Text(text.to_owned())
    }

    #[test]
    fn a_script_takes_one_term_and_a_fraction_two() {
        let square = Term::Scripted { base: Box::new(text("V")), above: Some(vec![text("2")]), below: None };
        let fraction = Term::Fraction { above: vec![square, text("m")], below: vec![text("τ")] };
        assert_eq!(parse(r"d = \frac{V^2m}\tau").unwrap(), [text("d"), Term::Operator('='), fraction]);
    }

    #[test]
    fn each_mistake_is_named() {
        for (formula, expected) in [
            (r"\frak{a}{b}", r"did you mean `\frac`?"),
            (r"\frac{a}", r"missing after `\frac`"),
            ("\x0crac{a}{b}", "single quotes"),
            ("{a", "not closed"),
            ("a}", "has no `{`"),
            (r"\left( a", r"has no `\right`"),
            (r"a \right)", r"has no `\left`"),
            ("x^2^3", "comes twice"),
            ("^2", "before it"),
            ("$x$", "`$`"),
            (r"\sqrt[3]{x}", "square root"),
            ("\\", "unknown"),
            (&"{".repeat(300), "12 deep"),
            (&r"\sqrt".repeat(70), "12 deep"),
            (&"x".repeat(401), "400 characters"),
        ] {
            let message = parse(formula).unwrap_err().to_string();
            assert!(message.contains(expected), "{formula}: {message}");
        }
    }
}
