//! Lays a formula out as shapes, so that the window and the run sheet show the same one.
//!
//! Every length here is in font sizes, until it is multiplied by `size`.

use glam::{Vec2, vec2};

use super::font::{BASELINE, extent};
use super::shape::{Picture, Shape};
use super::theme::ColourRole;
use crate::teaching::formula::{Accent, Term};

/// How far capitals and small letters rise above the baseline, and tails fall below it.
const CAPITAL: f32 = 0.76;
const SMALL_LETTER: f32 = 0.56;
const TAIL: f32 = 0.22;
const SHORT_LETTERS: &str = "acegmnopqrsuvwxyzαγεηικμνπρστυφχψω";
/// The height of a minus sign, at which a fraction's bar lies too.
const AXIS: f32 = 0.31;
const STROKE: f32 = 0.07;
/// Between a bar and what it covers.
const CLEARANCE: f32 = 0.16;
const OPERATOR_ROOM: f32 = 0.24;
const SCRIPT_SCALE: f32 = 0.7;
const FRACTION_SCALE: f32 = 0.92;
/// Scripts of scripts shrink no further than to this share of the formula's size.
const SMALLEST_SCALE: f32 = 0.5;
/// In points. Nothing is left of smaller letters.
const SMALLEST_SIZE: f32 = 2.0;
const BETWEEN_LINES: f32 = 0.3;
/// The segments in the curve of a tall bracket.
const CURVE_STEPS: usize = 12;

/// A formula that has been laid out. Its origin is the left end of its baseline.
#[derive(Default)]
pub struct Block {
    shapes: Picture,
    width: f32,
    ascent: f32,
    descent: f32,
}

/// A formula that is wider than `width` is broken after its operators, and shrinks if that is not enough.
pub fn typeset(formula: &[Term], mut size: f32, width: f32, colour: ColourRole) -> Block {
    loop {
        let block = Setter { full_size: size, colour }.lines(formula, width);
        if block.width <= width || size <= SMALLEST_SIZE {
            return block;
        }
        size = (size * width / block.width).floor().min(size - 1.0).max(SMALLEST_SIZE);
    }
}

impl Block {
    pub fn size(&self) -> Vec2 {
        vec2(self.width, self.ascent + self.descent)
    }

    /// How far the baseline is below the top.
    pub fn ascent(&self) -> f32 {
        self.ascent
    }

    pub fn shapes_at(self, top_left: Vec2) -> Picture {
        let mut placed = Self::default();
        let origin = top_left + vec2(0.0, self.ascent);
        placed.put(self, origin);
        placed.shapes
    }

    fn put(&mut self, part: Self, origin: Vec2) {
        self.width = self.width.max(origin.x + part.width);
        self.ascent = self.ascent.max(part.ascent - origin.y);
        self.descent = self.descent.max(part.descent + origin.y);
        for mut shape in part.shapes {
            if let Shape::Text { at, .. } | Shape::Disc { centre: at, .. } = &mut shape {
                *at += origin;
            } else if let Shape::Line { points, .. } = &mut shape {
                for point in points {
                    *point += origin;
                }
            }
            self.shapes.push(shape);
        }
    }

    fn append(&mut self, part: Self) {
        self.put(part, vec2(self.width, 0.0));
    }
}

struct Setter {
    full_size: f32,
    colour: ColourRole,
}

impl Setter {
    fn smaller(&self, size: f32, scale: f32) -> f32 {
        // Whole points, since the window draws every letter anew for each size.
        (size * scale).max(self.full_size * SMALLEST_SCALE).round()
    }

    fn lines(&self, terms: &[Term], width: f32) -> Block {
        let size = self.full_size;
        let mut lines = Block::default();
        let mut add = |line: &[Term]| {
            let line = self.row(line, size);
            let is_first = lines.shapes.is_empty();
            let baseline = if is_first { 0.0 } else { lines.descent + BETWEEN_LINES * size + line.ascent };
            lines.put(line, vec2(0.0, baseline));
        };
        let mut start = 0;
        let mut end = 0;
        for piece in terms.split_inclusive(|term| matches!(term, Term::Operator(_) | Term::Space(_))) {
            if end > start && self.row(&terms[start..end + piece.len()], size).width > width {
                add(&terms[start..end]);
                start = end;
            }
            end += piece.len();
        }
        add(&terms[start..]);
        lines
    }

    fn row(&self, terms: &[Term], size: f32) -> Block {
        let mut row = Block::default();
        let mut follows_a_value = false;
        for term in terms {
            let room = match term {
                // With no value before it, a minus is the sign of what follows.
                Term::Operator('−' | '+' | '±') if !follows_a_value => 0.0,
                Term::Operator(_) => OPERATOR_ROOM * size * size / self.full_size,
                Term::Function(_) => CLEARANCE * size,
                _ => 0.0,
            };
            row.width += room;
            row.append(self.term(term, size));
            row.width += room;
            follows_a_value = match term {
                Term::Operator(_) => false,
                Term::Text(text) => !matches!(text.as_str(), "(" | "[" | ","),
                _ => true,
            };
        }
        row
    }

    fn term(&self, term: &Term, size: f32) -> Block {
        match term {
            Term::Text(text) => self.text(text, size),
            Term::Function(name) => self.text(name, size),
            Term::Operator(sign) => self.text(&sign.to_string(), size),
            Term::Space(width) => Block { width: width * size, ..Block::default() },
            Term::Group(row) => self.row(row, size),
            Term::Fraction { above, below } => self.fraction(above, below, size),
            Term::Root(row) => self.root(self.row(row, size), size),
            Term::Accented(accent, row) => self.accented(*accent, self.row(row, size), size),
            Term::Fenced { left, inside, right } => self.fenced(*left, self.row(inside, size), *right, size),
            Term::Scripted { base, above, below } => {
                self.scripted(self.term(base, size), above.as_deref(), below.as_deref(), size)
            }
        }
    }

    fn text(&self, text: &str, size: f32) -> Block {
        let is_short = text.chars().all(|letter| SHORT_LETTERS.contains(letter));
        let colour = self.colour;
        let mut shapes = Vec::new();
        let mut at = vec2(0.0, -BASELINE * size);
        // The window rounds each letter to a pixel, so a whole phrase would run on into what follows it.
        for word in text.split(' ') {
            if !word.is_empty() {
                shapes.push(Shape::Text {
                    at,
                    text: word.to_owned(),
                    size,
                    bold: false,
                    colour,
                    halo: false,
                });
            }
            at.x += extent(word, size, false).x + extent(" ", size, false).x;
        }
        Block {
            shapes,
            // A comma is followed by a little room.
            width: extent(text, size, false).x + if text == "," { CLEARANCE * size } else { 0.0 },
            ascent: size * if is_short { SMALL_LETTER } else { CAPITAL },
            descent: size * TAIL,
        }
    }

    fn stroke(&self, points: Vec<Vec2>, size: f32) -> Block {
        let width = STROKE * size;
        let mut block = Block::default();
        for point in &points {
            block.width = block.width.max(point.x);
            block.ascent = block.ascent.max(width - point.y);
            block.descent = block.descent.max(width + point.y);
        }
        block.shapes.push(Shape::Line { points, closed: false, width, colour: self.colour });
        block
    }

    fn fraction(&self, above: &[Term], below: &[Term], size: f32) -> Block {
        let inner_size = self.smaller(size, FRACTION_SCALE);
        let above = self.row(above, inner_size);
        let below = self.row(below, inner_size);
        let gap = CLEARANCE * size;
        let width = above.width.max(below.width) + 3.0 * gap;
        let bar = -AXIS * size;
        let above_origin = vec2((width - above.width) / 2.0, bar - gap / 2.0 - above.descent);
        let below_origin =
            vec2((width - below.width) / 2.0, bar + gap + below.ascent.max(CAPITAL * inner_size));

        let mut block = self.stroke(vec![vec2(gap / 2.0, bar), vec2(width - gap / 2.0, bar)], size);
        block.put(above, above_origin);
        block.put(below, below_origin);
        Block { width, ..block }
    }

    fn root(&self, inside: Block, size: f32) -> Block {
        let top = -inside.ascent.max(CAPITAL * size) - CLEARANCE * size;
        let foot = inside.descent - TAIL * size / 2.0;
        let sign_width = 0.7 * size;
        let sign = vec![
            vec2(0.05 * size, foot - 0.4 * size),
            vec2(0.18 * size, foot - 0.48 * size),
            vec2(0.36 * size, foot),
            vec2(0.62 * size, top),
            vec2(sign_width + inside.width + STROKE * size, top),
        ];
        let mut block = self.stroke(sign, size);
        block.put(inside, vec2(sign_width, 0.0));
        block.width += STROKE * size;
        block
    }

    fn accented(&self, accent: Accent, mut block: Block, size: f32) -> Block {
        let gap = CLEARANCE * size;
        let y = -block.ascent - 1.2 * gap;
        let left = vec2(STROKE * size, y);
        let right = vec2((block.width - STROKE * size).max(left.x), y);
        let middle = left.midpoint(right);
        let strokes = match accent {
            Accent::Bar => vec![vec![left, right]],
            Accent::Hat => {
                let foot = middle + vec2(0.0, gap / 2.0);
                vec![vec![foot - vec2(gap, 0.0), foot - vec2(0.0, gap), foot + vec2(gap, 0.0)]]
            }
            Accent::Arrow => {
                let barbs = vec![right - vec2(gap, 0.7 * gap), right, right - vec2(gap, -0.7 * gap)];
                vec![vec![left, right], barbs]
            }
            Accent::Dot => {
                block.shapes.push(Shape::Disc { centre: middle, radius: STROKE * size, colour: self.colour });
                block.ascent = STROKE * size - y;
                Vec::new()
            }
        };
        for points in strokes {
            block.put(self.stroke(points, size), Vec2::ZERO);
        }
        block
    }

    fn fenced(&self, left: char, inside: Block, right: char, size: f32) -> Block {
        let top = -inside.ascent.max(CAPITAL * size) - STROKE * size;
        let foot = inside.descent;
        let mut block = self.fence(left, top, foot, size);
        block.append(inside);
        block.append(self.fence(right, top, foot, size));
        block
    }

    fn fence(&self, sign: char, top: f32, foot: f32, size: f32) -> Block {
        // As for a left-hand one: from 0 at its back to 1 at its tips, and from 0 at the top to 1 at the foot.
        let outline = match sign {
            '(' | ')' => {
                let downs = (0..=CURVE_STEPS).map(|step| step as f32 / CURVE_STEPS as f32);
                downs.map(|down| vec2((2.0 * down - 1.0).powi(2), down)).collect()
            }
            '[' | ']' => vec![Vec2::X, Vec2::ZERO, Vec2::Y, Vec2::ONE],
            _ => vec![vec2(0.5, 0.0), vec2(0.5, 1.0)],
        };
        let width = 3.0 * CLEARANCE * size;
        let mut points = Vec::new();
        for point in outline {
            let across = if matches!(sign, ')' | ']') { 1.0 - point.x } else { point.x };
            points.push(vec2(width * (0.25 + across / 2.0), top + (foot - top) * point.y));
        }
        Block { width, ..self.stroke(points, size) }
    }

    fn scripted(&self, mut base: Block, above: Option<&[Term]>, below: Option<&[Term]>, size: f32) -> Block {
        let script_size = self.smaller(size, SCRIPT_SCALE);
        let x = base.width + STROKE * size / 2.0;
        let rise = base.ascent.max(CAPITAL * size) - SMALL_LETTER * script_size;
        let drop = base.descent.max(TAIL * size);
        let mut ceiling = -AXIS * size;
        if let Some(above) = above {
            let script = self.row(above, script_size);
            let y = -rise.max(script.descent + TAIL * size);
            ceiling = ceiling.max(y + script.descent + STROKE * size);
            base.put(script, vec2(x, y));
        }
        if let Some(below) = below {
            let script = self.row(below, script_size);
            let y = drop.max(ceiling + script.ascent);
            base.put(script, vec2(x, y));
        }
        base
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::teaching::formula::parse;

    /// The left end of the baseline, and the size, of a piece of text.
    fn find(formula: &str, wanted: &str) -> (Vec2, f32) {
        for shape in typeset(&parse(formula).unwrap(), 100.0, 1000.0, ColourRole::TEXT).shapes {
            if let Shape::Text { at, text, size, .. } = shape
                && text == wanted
            {
                return (at + vec2(0.0, BASELINE * size), size);
            }
        }
        panic!("no {wanted} in {formula}");
    }

    #[test]
    fn a_fraction_stands_on_both_sides_of_the_axis_with_its_parts_centred() {
        let (above, _) = find(r"\frac{1}{2}", "1");
        let (below, size) = find(r"\frac{1}{2}", "2");
        assert_eq!(above.x, below.x);
        assert!(above.y < -31.0 && below.y - CAPITAL * size > -31.0);
    }

    #[test]
    fn a_long_sum_is_broken_into_lines_and_keeps_its_size() {
        let (last, size) = find(&("x + ".repeat(20) + "y"), "y");
        assert!(size == 100.0 && last.x < 1000.0 && last.y > 300.0);
    }

    #[test]
    fn scripts_are_smaller_and_one_above_the_other() {
        let (above, size) = find("v_0^2", "2");
        let (below, _) = find("v_0^2", "0");
        assert_eq!((size, above.x), (70.0, below.x));
        assert!(above.y < 0.0 && below.y - CAPITAL * size > above.y);
    }
}
