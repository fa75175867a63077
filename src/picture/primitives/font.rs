//! Measuring text in the typeface that both the window and the figures use.

use crate::text::shorten;
use std::sync::LazyLock;

use glam::Vec2;
use ttf_parser::Face;

/// The height of a line, and of its baseline, in font sizes.
pub const LINE: f32 = 1.164;
pub const BASELINE: f32 = 0.928;

pub fn font(bold: bool) -> &'static [u8] {
    if bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
}

static FACES: LazyLock<[Face<'static>; 2]> =
    LazyLock::new(|| [false, true].map(|bold| Face::parse(font(bold), 0).expect("the built-in font")));

/// A letter's width, in font sizes.
fn advance(letter: char, bold: bool) -> f32 {
    let face = &FACES[usize::from(bold)];
    f32::from(face.glyph_hor_advance(face.glyph_index(letter).unwrap_or_default()).unwrap_or(0))
        / f32::from(face.units_per_em())
}

pub fn extent(text: &str, size: f32, bold: bool) -> Vec2 {
    static ASCII: LazyLock<[[f32; 128]; 2]> = LazyLock::new(|| {
        [false, true].map(|bold| std::array::from_fn(|code| advance(code as u8 as char, bold)))
    });
    let width = |letter: char| {
        ASCII[usize::from(bold)].get(letter as usize).copied().unwrap_or_else(|| advance(letter, bold))
    };
    Vec2::new(text.chars().map(width).sum(), LINE) * size
}

/// Breaks text between words into at most `most` lines.
pub fn wrap(text: &str, size: f32, bold: bool, width: f32, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(shorten) {
        let full = lines.len() == most;
        match lines.last_mut() {
            Some(line) if extent(&format!("{line} {word}"), size, bold).x <= width => {
                *line += &format!(" {word}")
            }
            Some(line) if full => {
                line.push('…');
                break;
            }
            _ => lines.push(word),
        }
    }
    lines
}
