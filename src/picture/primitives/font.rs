//! Measuring text in the typeface that both the window and the figures use.

use std::sync::LazyLock;

use glam::Vec2;
use ttf_parser::{Face, GlyphId};

use crate::text::{printable, shorten};

/// The height of a line, in font sizes.
pub const LINE: f32 = 1.164;
/// From the top of a line down to its baseline, in font sizes.
pub const BASELINE: f32 = 0.928;
/// No few lines hold more letters, unless those have no width.
const MAX_WRAPPED: usize = 2000;
/// The empty box that stands for a letter that the font lacks.
const MISSING_GLYPH: GlyphId = GlyphId(0);

static REGULAR: LazyLock<Metrics> = LazyLock::new(|| Metrics::new(font(false)));
static BOLD: LazyLock<Metrics> = LazyLock::new(|| Metrics::new(font(true)));

/// The bytes of the font file.
pub fn font(bold: bool) -> &'static [u8] {
    if bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
}

struct Metrics {
    face: Face<'static>,
    /// Looking a letter up in the font is slow, and most text is ASCII.
    ascii_widths: [f32; 128],
}

impl Metrics {
    fn new(file: &'static [u8]) -> Self {
        let face = Face::parse(file, 0).expect("the built-in font is valid");
        let ascii_widths = std::array::from_fn(|code| look_up_width(&face, char::from(code as u8)));
        Self { face, ascii_widths }
    }

    /// In font sizes.
    fn width(&self, letter: char) -> f32 {
        if letter.is_ascii() { self.ascii_widths[letter as usize] } else { look_up_width(&self.face, letter) }
    }
}

fn look_up_width(face: &Face, letter: char) -> f32 {
    let glyph = face.glyph_index(letter).unwrap_or(MISSING_GLYPH);
    let advance = face.glyph_hor_advance(glyph).expect("every glyph of the built-in font has a width");
    f32::from(advance) / f32::from(face.units_per_em())
}

/// The width and height of one line of text.
pub fn extent(text: &str, size: f32, bold: bool) -> Vec2 {
    let metrics = if bold { &*BOLD } else { &*REGULAR };
    let width = text.chars().map(|letter| metrics.width(letter)).sum();
    Vec2::new(width, LINE) * size
}

/// One line that is no wider than `width`, and its size: the largest of the `sizes` from the first down to
/// the second at which it fits. If it fits at none, it is cut short.
pub fn fit_line(text: &str, [largest, smallest]: [f32; 2], bold: bool, width: f32) -> (String, f32) {
    let text = shorten(&printable(text));
    let width_at_size_1 = extent(&text, 1.0, bold).x;
    if width_at_size_1 * smallest <= width {
        return (text, (width / width_at_size_1).min(largest));
    }
    (cut_short(text, smallest, bold, width), smallest)
}

fn cut_short(mut text: String, size: f32, bold: bool, width: f32) -> String {
    let room = width - extent("…", size, bold).x;
    while !text.is_empty() && extent(&text, size, bold).x > room {
        text.pop();
    }
    text + "…"
}

/// Breaks text into at most `max_lines` lines: between words, or inside one that is wider than a line.
pub fn wrap(text: &str, size: f32, bold: bool, width: f32, max_lines: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let letters = text.split_whitespace().flat_map(|word| word.chars().chain([' ']));
    for letter in letters.take(MAX_WRAPPED) {
        line.push(letter);
        if letter == ' ' || line.chars().count() == 1 || extent(&line, size, bold).x <= width {
            continue;
        }
        if lines.len() + 1 >= max_lines {
            lines.push(cut_short(line, size, bold, width));
            return lines;
        }
        let break_at = last_break(&line).unwrap_or(line.len() - letter.len_utf8());
        let rest = line.split_off(break_at);
        lines.push(std::mem::replace(&mut line, rest.trim_start().to_owned()));
    }
    if !line.trim_end().is_empty() {
        lines.push(line.trim_end().to_owned());
    }
    lines
}

/// The last space, or the one before if that would part a number from its unit.
fn last_break(line: &str) -> Option<usize> {
    let last = line.rfind(' ')?;
    let before = &line[..last];
    if before.ends_with(|letter: char| letter.is_ascii_digit()) {
        before.rfind(' ').or(Some(last))
    } else {
        Some(last)
    }
}
