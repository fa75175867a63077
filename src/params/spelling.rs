//! Forgiving names: letter case, hyphens and American spellings do not matter.

use crate::error::{Error, ErrorKind};
use crate::text::{is_invisible, shorten};

const AMERICAN: [(&str, &str); 5] = [
    ("behavior", "behaviour"),
    ("normalized", "normalised"),
    ("color", "colour"),
    ("neighbor", "neighbour"),
    ("center", "centre"),
];

/// Two words more alike than this, on a scale from 0 to 1, are taken for a slip of the finger.
const TYPO_LIKENESS: f64 = 0.8;

/// The form in which two spellings of one name are equal.
pub fn fold(name: &str) -> String {
    let plain: String = name.chars().filter(|&letter| !is_invisible(letter)).map(plain_letter).collect();
    let mut folded = plain.trim().to_lowercase().replace(['-', ' '], "_");
    for (american, british) in AMERICAN {
        if folded.contains(american) {
            folded = folded.replace(american, british);
        }
    }
    folded
}

/// A web page has spaces of its own, and an East Asian keyboard a wide form of each letter.
fn plain_letter(letter: char) -> char {
    const WIDE_FORMS_OFFSET: u32 = 'Ａ' as u32 - 'A' as u32;
    match letter {
        '！'..='～' => char::from((u32::from(letter) - WIDE_FORMS_OFFSET) as u8),
        _ if letter.is_whitespace() && !letter.is_ascii() => ' ',
        _ => letter,
    }
}

/// Where `name` stands among `names`. An exact match wins over another spelling.
pub fn position<'a>(name: &str, mut names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    if let Some(index) = names.clone().position(|other| other == name) {
        return Some(index);
    }
    let folded = fold(name);
    names.position(|other| fold(other) == folded)
}

/// Like [`position`], but a failure names the nearest of the `names`.
pub fn choose(what: &str, name: &str, names: &[&str]) -> Result<usize, Error> {
    position(name, names.iter().copied()).ok_or_else(|| unknown(what, name, names))
}

/// Of some names, the one that is most like an unknown one.
pub enum Nearest<'a> {
    /// It is probably what was meant.
    Likely(&'a str),
    Unlikely(&'a str),
    NoNames,
}

pub fn nearest<'a>(name: &str, names: &[&'a str]) -> Nearest<'a> {
    let folded = fold(&shorten(name));
    let likeness = |other: &str| strsim::jaro_winkler(&folded, &fold(other));
    match names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > TYPO_LIKENESS => Nearest::Likely(nearest),
        Some(nearest) => Nearest::Unlikely(nearest),
        None => Nearest::NoNames,
    }
}

/// The error for a `name` that is not among the `names`.
pub fn unknown(what: &str, name: &str, names: &[&str]) -> Error {
    let advice = match nearest(name, names) {
        Nearest::Likely(nearest) => format!("did you mean `{nearest}`?"),
        Nearest::Unlikely(nearest) => format!("the nearest is `{nearest}`, of {}", names.join(", ")),
        Nearest::NoNames => "there is none to choose from".into(),
    };
    Error::new(ErrorKind::UnknownName, format!("unknown {what} `{}`: {advice}", shorten(name)))
}
