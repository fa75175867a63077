//! Formatting numbers and names for people to read.

/// A quoted text is cut off after this many letters.
const MAX_QUOTED: usize = 60;
/// The letters that an abridged name keeps.
const KEPT_AT_START: usize = 12;
const KEPT_AT_END: usize = 7;

/// Users' text with its control codes made visible, so that it can only ever be text.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_letter).collect()
}

fn printable_letter(letter: char) -> char {
    // These would turn round the text that follows them.
    let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let forbidden_in_xml = matches!(letter, '\u{fffe}' | '\u{ffff}');
    if matches!(letter, '\n' | '\t' | '\r') {
        ' '
    } else if letter.is_control() || reorders || forbidden_in_xml {
        char::REPLACEMENT_CHARACTER
    } else {
        letter
    }
}

/// Zero-width spaces and joiners, soft hyphens, and marks of direction, which web pages are full of.
pub fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(letter, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Keeps a message readable however long the text that it quotes.
pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A name for where room is short. Its middle goes, since names that begin alike differ at the end.
pub fn abridged(name: &str) -> String {
    let letters: Vec<char> = printable(name).chars().collect();
    if letters.len() <= KEPT_AT_START + 1 + KEPT_AT_END {
        return String::from_iter(letters);
    }
    let start = String::from_iter(&letters[..KEPT_AT_START]);
    let end = String::from_iter(&letters[letters.len() - KEPT_AT_END..]);
    format!("{start}…{end}")
}

/// `slowing_radius` becomes `Slowing radius`.
pub fn as_label(key: &str) -> String {
    let words = key.replace('_', " ");
    let mut letters = words.chars();
    match letters.next() {
        Some(first) => format!("{}{}", first.to_uppercase(), letters.as_str()),
        None => String::new(),
    }
}

/// A description from the reference, without the backticks round its keys.
pub fn without_markup(text: &str) -> String {
    text.replace('`', "").replace('_', " ")
}

/// `1234567` becomes `1,234,567`.
pub fn thousands(number: usize) -> String {
    wide_thousands(number as u64)
}

/// For a seed, which is too large for a browser's `usize` of 32 bits.
pub fn wide_thousands(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", wide_thousands(number / 1000), number % 1000)
}

/// About three figures: as many as can be read aloud.
pub fn brief(number: f32) -> String {
    let size = number.abs();
    let text = if size >= 1e7 || size.is_nan() {
        format!("{number:.2e}")
    } else if size >= 100.0 || number.fract() == 0.0 {
        // Adding zero turns −0 into 0.
        format!("{:.0}", number + 0.0)
    } else if size >= 10.0 {
        format!("{number:.1}")
    } else if size >= 0.005 {
        format!("{number:.2}")
    } else {
        "0".to_owned()
    };
    text.replace('-', "−")
}

/// The word itself, or else the first of "word 2", "word 3" and so on that is free.
pub fn unused_name(word: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(word.to_owned()).chain((2..).map(|number| format!("{word} {number}")));
    names.find(|name| !is_taken(name)).expect("there are more numbers than names")
}
