//! Forgiving names: letter case, hyphens and American spellings do not matter.

use crate::error::Error;
use crate::text::shorten;
const AMERICAN: [(&str, &str); 5] = [
    ("behavior", "behaviour"),
    ("normalized", "normalised"),
    ("color", "colour"),
    ("neighbor", "neighbour"),
    ("center", "centre"),
];

/// The form in which two spellings of one name are equal.
pub fn fold(name: &str) -> String {
    let plain = name.trim().to_lowercase().replace(['-', ' '], "_");
    AMERICAN.iter().fold(plain, |name, (american, british)| name.replace(american, british))
}

/// Where `name` stands among `names`. An exact match wins over another spelling.
pub fn position<'a>(name: &str, mut names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    names.clone().position(|other| other == name).or_else(|| {
        let folded = fold(name);
        names.position(|other| fold(other) == folded)
    })
}

/// Like [`position`], but a failure names the nearest of the `names`.
pub fn choose(what: &str, name: &str, names: &[&str]) -> Result<usize, Error> {
    position(name, names.iter().copied())
        .ok_or_else(|| {
            let name = shorten(name);
            let likeness = |other: &str| strsim::jaro_winkler(&fold(&name), &fold(other));
            let all = names.join(", ");
            match names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
                None => format!("unknown {what} `{name}`: there is none to choose from"),
                Some(nearest) if likeness(nearest) > 0.8 => {
                    format!("unknown {what} `{name}`: did you mean `{nearest}`?")
                }
                Some(nearest) => format!("unknown {what} `{name}`: the nearest is `{nearest}`, of {all}"),
            }
        })
        .map_err(Error::from)
}
