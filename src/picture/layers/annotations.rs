//! What the teacher lays over the picture: guesses, the ruler, and handles for editing.

use glam::Vec2;

use crate::math::rect::Region;
use crate::params::{Choice, Unit};
use crate::picture::primitives::canvas::{Canvas, TextStyle};
use crate::picture::primitives::theme::ColourRole;
use crate::text::brief;

const GUESS: ColourRole = ColourRole::named("mouse");
const TRUTH: ColourRole = ColourRole::named("cohesion");

impl Canvas {
    /// A numbered spot, or with `from` a numbered arrow to it.
    pub fn guess(&mut self, number: usize, from: Option<Vec2>, at: Vec2) {
        if let Some(from) = from {
            // The arrow stops at the rim of the spot.
            let offset = at - from;
            self.arrow(from, offset - offset.normalize_or_zero() * 15.0, 3.4, GUESS.faded(0.75));
        }
        self.disc(at, 16.0, GUESS);
        self.disc(at, 13.0, ColourRole::CARD);
        let text = number.to_string();
        let style = TextStyle { halo: false, ..TextStyle::label(18.0, GUESS) };
        self.text(at - style.extent(&text) / 2.0, &text, style);
    }

    /// Rings the answer that the class was guessing at.
    pub fn truth(&mut self, at: Vec2) {
        self.ring(at, 30.0, 5.0, TRUTH);
    }

    /// The ends are in the picture, and `length` is in the world's unit.
    pub fn ruler(&mut self, from: Vec2, to: Vec2, length: f32, unit: Unit) {
        self.line([from, to], 2.0, ColourRole::ACCENT);
        let across = (to - from).normalize_or_zero().perp() * 8.0;
        for end in [from, to] {
            self.line([end - across, end + across], 2.0, ColourRole::ACCENT);
        }
        let text = format!("{} {}", brief(length), unit.word());
        self.text(from.lerp(to, 0.5) + 8.0, &text, TextStyle::label(20.0, ColourRole::ACCENT));
    }

    /// A box that is drawn only while editing, with its name in its corner.
    pub fn area(&mut self, region: Region, name: &str) {
        self.dashed_box(region, 2.0, ColourRole::ACCENT);
        self.text(region.min + 8.0, name, TextStyle::label(16.0, ColourRole::ACCENT));
    }

    /// Beside the pointer, on whichever side keeps them within the `frame`.
    pub fn coordinates(&mut self, pointer: Vec2, in_the_world: Vec2, frame: Region) {
        const GAP: f32 = 18.0;
        let text = format!("{}, {}", brief(in_the_world.x), brief(in_the_world.y));
        let style = TextStyle::label(16.0, ColourRole::TEXT);
        let size = style.extent(&text);
        let fits = (pointer + GAP + size).cmple(frame.max);
        self.text(Vec2::select(fits, pointer + GAP, pointer - GAP - size), &text, style);
    }

    pub fn handle(&mut self, at: Vec2) {
        self.disc(at, 6.0, ColourRole::ACCENT);
        self.disc(at, 4.0, ColourRole::CARD);
    }
}
