//! Formatting numbers and names for people to read.

/// Users' text with its control codes made visible, so that it can only ever be text.
pub fn printable(text: &str) -> String {
    let reorders = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
    let visible = |letter: char| match letter {
        '\n' | '\t' | '\r' => ' ',
        _ if letter.is_control() || reorders(letter) => '\u{fffd}',
        _ => letter,
    };
    text.chars().map(visible).collect()
}

/// Keeps a message readable however long the text that it quotes.
pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `slowing_radius` becomes `Slowing radius`.
pub fn as_label(key: &str) -> String {
    let words = key.replace('_', " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn thousands(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// About three figures: as many as can be read aloud.
pub fn brief(number: f32) -> String {
    let text = match number.abs() {
        size if size >= 1e7 => format!("{number:.2e}"),
        size if size >= 100.0 || number.fract() == 0.0 => format!("{:.0}", number + 0.0),
        size if size >= 10.0 => format!("{number:.1}"),
        size if size >= 0.005 => format!("{number:.2}"),
        _ => "0".into(),
    };
    text.replace('-', "−")
}
