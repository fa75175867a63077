//! Measuring text in the typeface that both the window and the figures use.

use std::sync::LazyLock;

use glam::Vec2;
use ttf_parser::{Face, GlyphId};

use crate::text::shorten;

/// The height of a line, in font sizes.
pub const LINE: f32 = 1.164;
/// From the top of a line down to its baseline, in font sizes.
pub const BASELINE: f32 = 0.928;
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

/// Breaks text between words into at most `max_lines` lines.
pub fn wrap(text: &str, size: f32, bold: bool, width: f32, max_lines: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(shorten) {
        let on_last_line = lines.len() == max_lines;
        let Some(line) = lines.last_mut() else {
            lines.push(word);
            continue;
        };
        let longer = format!("{line} {word}");
        if extent(&longer, size, bold).x <= width {
            *line = longer;
        } else if on_last_line {
            line.push('…');
            break;
        } else {
            lines.push(word);
        }
    }
    lines
}
