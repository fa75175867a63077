//! Takes the place of egui's own fonts, which are 1.4 MB that Steerlab never shows. The bridge to
//! macroquad turns them on, and a feature cannot be turned off again.
//!
//! egui reads its fonts once before ours take effect, so each must be one that it can read.

pub const EMOJI_ICON: &[u8] = BLANK;
pub const HACK_REGULAR: &[u8] = BLANK;
pub const NOTO_EMOJI_REGULAR: &[u8] = BLANK;
pub const UBUNTU_LIGHT: &[u8] = BLANK;

/// A TrueType font with no letters: the three tables that a font must have.
#[rustfmt::skip]
const BLANK: &[u8] = &[
    // The version, and the number of tables.
    0, 1, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0,
    // Each table's name, checksum, offset and length.
    b'h', b'e', b'a', b'd', 0, 0, 0, 0, 0, 0, 0, 60, 0, 0, 0, 54,
    b'h', b'h', b'e', b'a', 0, 0, 0, 0, 0, 0, 0, 116, 0, 0, 0, 36,
    b'm', b'a', b'x', b'p', 0, 0, 0, 0, 0, 0, 0, 152, 0, 0, 0, 6,
    // head: 1024 units to the em.
    0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    // hhea: 768 units above the line, and 256 below it.
    0, 1, 0, 0, 3, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    // maxp: one glyph, which stands for any that is missing.
    0, 0, 0x50, 0, 0, 1,
];
