//! One cheap pass over the tokens before parsing: refuses what is past a limit while that takes no
//! memory, and respells table headers, which TOML would otherwise take for different tables.

use std::collections::HashMap;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::error::Error;
use crate::params::spelling::fold;
use crate::scene::limits;
use crate::scene::limits::Limit;

const DEEPEST: usize = 16;
const TABLES: [&str; 14] = [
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
    "compare",
];

fn limit_of(key: &str) -> Option<Limit> {
    Some(match key {
        "vehicles" => limits::VEHICLES,
        "group" => limits::GROUPS,
        "behaviour" => limits::LINKS,
        "points" => limits::POINTS,
        "obstacle" | "wall" => limits::SOLIDS,
        "path" => limits::PATHS,
        "field" => limits::FIELDS,
        "hills" => limits::HILLS,
        "painted" => limits::STROKES,
        _ => return None,
    })
}

/// Counts what has a limit, as the tokens go by.
#[derive(Default)]
struct Census {
    /// For each open bracket, the limit of its key and the commas in it so far.
    open: Vec<(Option<Limit>, usize)>,
    /// How often each `[[table]]` has come.
    headers: HashMap<String, usize>,
    in_a_solid: bool,
    solid_corners: usize,
    vehicles: usize,
}

impl Census {
    fn header(&mut self, name: String) -> Result<(), Error> {
        self.in_a_solid = name == "wall" || name == "obstacle";
        if name == "group" {
            self.headers.remove("behaviour");
        }
        let (limit, count) = (limit_of(&name), self.headers.entry(name).or_default());
        *count += 1;
        limit.map_or(Ok(()), |limit| limit.admit(*count))
    }

    /// A list has at least as many items as commas. The exact limits are applied to the scene.
    fn comma(&mut self) -> Result<(), Error> {
        let Some((Some(limit), commas)) = self.open.last_mut() else { return Ok(()) };
        *commas += 1;
        self.solid_corners += usize::from(self.in_a_solid);
        self.vehicles += usize::from(limit.most == limits::VEHICLES.most);
        limit.admit(*commas)?;
        limits::SOLIDS.admit(self.solid_corners / 2).and(limits::VEHICLES.admit(self.vehicles))
    }
}

/// The text to parse, with its lines where they were; or a byte offset and what is wrong there.
pub fn prepare(text: &str) -> Result<String, (usize, String)> {
    let (mut prepared, mut census) = (String::with_capacity(text.len()), Census::default());
    let (mut in_value, mut key, mut dots) = (false, "", 0);

    for token in Source::new(text).lex() {
        let (start, word) = (token.span().start(), &text[token.span().start()..token.span().end()]);
        let refuse = |fault: String| (start, fault);
        match token.kind() {
            TokenKind::Newline if census.open.is_empty() => (in_value, dots) = (false, 0),
            TokenKind::Equals => (in_value, dots) = (true, 0),
            TokenKind::Dot => dots += 1,
            TokenKind::Comma => {
                dots = 0;
                census.comma().map_err(|error| refuse(error.to_string()))?;
            }
            TokenKind::LeftSquareBracket if in_value && key.starts_with(char::is_alphabetic) => {
                census.open.push((limit_of(&std::mem::take(&mut key).to_lowercase()), 0));
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => census.open.push((None, 0)),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                if !in_value && census.open.len() == 2 {
                    census.header(fold(key)).map_err(|error| refuse(error.to_string()))?;
                }
                census.open.pop();
                key = "";
            }
            TokenKind::Atom => {
                key = word;
                let header = !in_value && !census.open.is_empty() && TABLES.contains(&&*fold(word));
                if header
                    || (in_value && ["true", "false"].iter().any(|switch| word.eq_ignore_ascii_case(switch)))
                {
                    prepared += &fold(word);
                    continue;
                }
            }
            _ => {}
        }
        if census.open.len() > DEEPEST || dots > DEEPEST {
            return Err(refuse(format!("over the limit of {DEEPEST} levels of nesting")));
        }
        prepared += word;
    }
    Ok(prepared)
}

/// The likely cause of a syntax error on this line, if it is one of the usual ones.
pub fn hint(line: &str) -> Option<&'static str> {
    let outside_quotes: String = line.split('"').step_by(2).collect();
    let code = outside_quotes.split('#').next().unwrap_or_default();
    let value = code.split_once('=').map_or("", |(_, value)| value.trim());
    if code.contains(['“', '”', '„', '‘', '’', '«', '»'])
        || (line.contains(['“', '”']) && line.matches('"').count() == 1)
    {
        Some("curly quotes: use straight ones, \"like this\"")
    } else if code.contains('\u{a0}') {
        Some("a no-break space: use a plain one")
    } else if code.contains(['−', '–']) {
        Some("a typographic minus: use a plain hyphen")
    } else if !value.starts_with('[')
        && value
            .as_bytes()
            .windows(3)
            .any(|it| it[0].is_ascii_digit() && it[1] == b',' && it[2].is_ascii_digit())
    {
        Some("a decimal comma: write a point, as in 0.5, and no thousands separator")
    } else if value.starts_with(char::is_alphabetic) {
        Some("text needs quotes round it")
    } else {
        None
    }
}
