//! Notices text that was saved as "ANSI" in an alphabet that is not Western. Such a file does not say which
//! one, and a guess from a few words is often wrong, so it is read as Western all the same, with a warning.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The detector is slow, and this much is plenty.
const SAMPLE_BYTES: usize = 16 * 1024;
/// Tells the detector to expect Western text, as it would on a French site. Else it takes "naïve" for Baltic.
const WESTERN_DOMAIN: &[u8] = b"fr";
/// The few Western words with no plain letter in them.
const WESTERN_WORDS: [&str; 5] = ["çà", "þá", "þó", "þú", "þý"];
/// Letters of Central Europe become these, which no Western word has inside it.
const SYMBOLS: [char; 11] = ['³', '¹', '¿', '¡', '£', '¥', '¯', '¼', '¾', '¶', '¸'];

/// Whether `text`, which is what Windows-1252 makes of `bytes`, is not what was written.
pub fn is_garbled(bytes: &[u8], text: &str) -> bool {
    let mut words = text.split(|letter: char| !letter.is_alphabetic() && !SYMBOLS.contains(&letter));
    words.any(is_no_western_word) || is_likelier_in_another_encoding(bytes)
}

fn is_no_western_word(word: &str) -> bool {
    let word = word.trim_matches(SYMBOLS);
    let is_all_accents = word.chars().count() > 1 && !word.contains(|letter: char| letter.is_ascii());
    word.contains(SYMBOLS) || (is_all_accents && !WESTERN_WORDS.contains(&word.to_lowercase().as_str()))
}

fn is_likelier_in_another_encoding(bytes: &[u8]) -> bool {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let sample: Vec<u8> =
        lines.filter(|line| !line.is_ascii()).flatten().take(SAMPLE_BYTES).copied().collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let likeliest = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny);
    likeliest.decode(&sample).0 != encoding_rs::WINDOWS_1252.decode(&sample).0
}

pub fn warning(path: &Path) -> String {
    format!(
        "{} is not saved as UTF-8, so some of its letters come out garbled. Open it in your editor and save it \
         as UTF-8; in Notepad, that is File → Save as → Encoding.",
        path.display()
    )
}
