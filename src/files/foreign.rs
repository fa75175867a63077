//! Names a file that is not a scene for what it is, and says what to do. It goes by the contents, since
//! extensions get changed and hidden.

use serde::de::IgnoredAny;

use crate::error::{Error, ErrorKind};

const HOW_TO_BEGIN: &str = "`steerlab copy seek` writes a scene to begin from";
const CHOOSE_THE_SCENE: &str = "open the scene's own file, which is plain text and usually ends in .toml";
const SAVE_AS_TEXT: &str = "save it as plain text (.txt, in UTF-8), or paste its text into a text editor";
const UNPACK: &str = "unpack it, and open the scene inside";
const PLAIN_ZIP: &str = "a zip archive";
pub const OPEN_THE_SCRIPTS_SCENE: &str = "open a scene that names it under kind = \"script\"";

/// How a file begins, what it then is, and what to do.
const SIGNATURES: &[(&[u8], &str, &str)] = &[
    (b"{\\rtf", "rich text (RTF)", "save it as plain text; in TextEdit, choose Format → Make Plain Text"),
    (b"%PDF-", "a PDF document", "copy its text into a text editor, and save that"),
    (b"\xd0\xcf\x11\xe0", "a Word or other Office document", SAVE_AS_TEXT),
    (b"\x89PNG", "a PNG picture", CHOOSE_THE_SCENE),
    (b"\xff\xd8\xff", "a JPEG picture", CHOOSE_THE_SCENE),
    (b"GIF87a", "a GIF picture", CHOOSE_THE_SCENE),
    (b"GIF89a", "a GIF picture", CHOOSE_THE_SCENE),
    (b"II*\0", "a TIFF picture", CHOOSE_THE_SCENE),
    (b"MM\0*", "a TIFF picture", CHOOSE_THE_SCENE),
    (b"\x1f\x8b", "a gzip archive", UNPACK),
    (b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
    (b"Rar!\x1a", "a RAR archive", UNPACK),
    (b"PK\x05\x06", "an empty zip archive", CHOOSE_THE_SCENE),
    (b"\0\x05\x16\x07", "macOS's notes about another file", "open the one whose name lacks the `._`"),
    (b"L\0\0\0\x01\x14\x02\0", "a Windows shortcut", "open the file that it leads to"),
];

/// Text has hardly any control codes. Of random bytes, one in nine is one.
const MAX_SHARE_OF_CONTROL_CODES: f64 = 0.05;
/// How the first name begins in the zip that an Office or LibreOffice document is.
const FIRST_MEMBERS_OF_DOCUMENTS: [&str; 7] =
    ["[Content_Types].xml", "_rels/", "docProps/", "word/", "xl/", "ppt/", "mimetype"];
/// That name follows this many bytes.
const ZIP_HEADER_BYTES: usize = 30;
const BYTES_THAT_TELL_A_ZIP: usize = 4096;
/// How many lines show whether a text is a table.
const ROWS_TO_SAMPLE: usize = 20;

fn refusal(what: &str, advice: &str) -> Error {
    Error::new(ErrorKind::Syntax, format!("is {what}, which Steerlab does not read: {advice}"))
}

/// Refuses what is not plain text, by a file's first bytes and the letters that they would be.
pub fn check_is_text(opening: &[u8], letters: &str) -> Result<(), Error> {
    if let Some((what, advice)) = by_signature(opening) {
        return Err(refusal(what, advice));
    }
    let is_control_code = |letter: &char| letter.is_ascii_control() && !letter.is_whitespace();
    let control_codes = letters.chars().filter(is_control_code).count();
    // One alone is better shown on its line.
    if control_codes > 1 && control_codes as f64 > MAX_SHARE_OF_CONTROL_CODES * letters.chars().count() as f64
    {
        return Err(refusal("a binary file", CHOOSE_THE_SCENE));
    }
    Ok(())
}

fn by_signature(opening: &[u8]) -> Option<(&'static str, &'static str)> {
    if let Some(&(_, what, advice)) = SIGNATURES.iter().find(|(start, ..)| opening.starts_with(start)) {
        return Some((what, advice));
    }
    let has_at =
        |offset: usize, word: &[u8]| opening.get(offset..).is_some_and(|rest| rest.starts_with(word));
    if has_at(0, b"PK\x03\x04") {
        Some(sort_of_zip(opening))
    } else if has_at(0, b"RIFF") && has_at(8, b"WEBP") {
        Some(("a WebP picture", CHOOSE_THE_SCENE))
    } else if has_at(0, b"BM") && has_at(6, &[0; 4]) {
        Some(("a BMP picture", CHOOSE_THE_SCENE))
    } else if has_at(0, &[0]) && has_at(4, b"ftyp") {
        Some(("a photo or a video", CHOOSE_THE_SCENE))
    } else if has_at(257, b"ustar\0") || has_at(257, b"ustar  \0") {
        Some(("a tar archive", UNPACK))
    } else {
        None
    }
}

/// Office documents are zip archives, and the names of their members give them away.
fn sort_of_zip(opening: &[u8]) -> (&'static str, &'static str) {
    let names = String::from_utf8_lossy(opening);
    // A student's report may lie uncompressed in a plain zip, so it is the first member that decides.
    let first_name = opening.get(ZIP_HEADER_BYTES..).unwrap_or_default();
    if !FIRST_MEMBERS_OF_DOCUMENTS.iter().any(|name| first_name.starts_with(name.as_bytes())) {
        (PLAIN_ZIP, UNPACK)
    } else if names.contains("word/_rels") || names.contains("word/document") {
        ("a Word document", SAVE_AS_TEXT)
    } else if names.contains("[Content_Types].xml") || names.contains("_rels/.rels") {
        ("a Word or other Office document", SAVE_AS_TEXT)
    } else if names.contains("vnd.oasis.opendocument") {
        ("a LibreOffice document", SAVE_AS_TEXT)
    } else {
        (PLAIN_ZIP, UNPACK)
    }
}

/// Whether a file that begins so is a zip of other files, and not a document that is kept as one.
pub fn is_plain_zip(bytes: &[u8]) -> bool {
    let opening = &bytes[..bytes.len().min(BYTES_THAT_TELL_A_ZIP)];
    by_signature(opening).is_some_and(|(what, _)| what == PLAIN_ZIP)
}

pub fn empty() -> Error {
    Error::invalid(format!("is empty: was it saved? A scene needs at least one [[group]]; {HOW_TO_BEGIN}"))
}

/// What a text is, if it is plainly something else. Ask only once it has been refused.
pub fn identify(text: &str) -> Option<Error> {
    let text = text.trim_start();
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first_line = lines().next()?;
    let not_a_scene =
        |what, advice| Some(Error::new(ErrorKind::Syntax, format!("is {what}, not a scene: {advice}")));

    if text.starts_with('<') {
        let (what, advice) = sort_of_markup(text);
        return not_a_scene(what, advice);
    }
    if is_json(text) && has_keys_of_recording(text) {
        return not_a_scene("a recording", "open it by itself, and save its scene from the window");
    }
    if is_json(text) {
        return not_a_scene("JSON", &format!("a scene is TOML, and {HOW_TO_BEGIN}"));
    }
    if lines().any(|line| line.starts_with("[[") && line.contains(char::is_alphabetic)) {
        return None;
    }
    if lines().any(|line| line.starts_with("http") || (line.contains("://") && line.contains("#data="))) {
        return not_a_scene("a link", "open it in a browser, and save the scene from there");
    }
    // A scene may have a script in it, as its `source`.
    let is_script =
        lines().take_while(|line| !line.starts_with("source")).any(|line| line.starts_with("fn "));
    if is_script {
        not_a_scene("a Rhai script", OPEN_THE_SCRIPTS_SCENE)
    } else if first_line.starts_with("type octile") {
        not_a_scene(
            "a Moving AI grid map",
            "`steerlab import` makes a scene of it, and so does the window's Open",
        )
    } else if first_line.starts_with("version 1") && text.contains(".map") {
        not_a_scene("a Moving AI list of routes", "open the .map that it names")
    } else if is_table(&lines().take(ROWS_TO_SAMPLE).collect::<Vec<_>>()) {
        not_a_scene(
            "a table (CSV)",
            "if it holds the points of a track, `steerlab import` makes a scene of it",
        )
    } else if !lines().any(|line| line.contains(['=', '[', ':']) || line.starts_with('#')) {
        not_a_scene("some other text", &format!("it has no `key = value` line, and {HOW_TO_BEGIN}"))
    } else {
        None
    }
}

fn sort_of_markup(text: &str) -> (&'static str, &'static str) {
    let lower = text.to_ascii_lowercase();
    if lower.contains("name=\"steerlab-opens-on\"") {
        ("Steerlab's own web page", "open it in a browser, where the File menu can save its scene")
    } else if lower.contains("<svg") && !lower.contains("<html") {
        ("an SVG picture", CHOOSE_THE_SCENE)
    } else if lower.starts_with("<?xml") && !lower.contains("<html") {
        ("XML", CHOOSE_THE_SCENE)
    } else {
        (
            "a web page (HTML)",
            "copy the scene's text from the page into a text editor, or download the raw file",
        )
    }
}

fn is_json(text: &str) -> bool {
    // No TOML begins with a brace, so it need not be whole to be known.
    text.starts_with('{') || (text.starts_with('[') && serde_json::from_str::<IgnoredAny>(text).is_ok())
}

/// Whether some JSON was meant for a recording, even if it is cut short.
pub fn has_keys_of_recording(json: &str) -> bool {
    let keys = ["\"format\"", "\"scene\"", "\"edits\"", "\"hashes\""];
    keys.iter().filter(|key| json.contains(*key)).count() >= 2
}

/// Most rows have as many separators as the last, which a title above them does not spoil.
fn is_table(rows: &[&str]) -> bool {
    let [_, .., last] = rows else { return false };
    [',', ';', '\t'].into_iter().any(|separator| {
        let separators = last.matches(separator).count();
        let is_alike = |row: &&&str| {
            row.matches(separator).count() == separators && !row.contains(['=', '[']) && !row.ends_with('.')
        };
        separators > 0 && rows.iter().filter(is_alike).count() * 2 > rows.len()
    })
}
