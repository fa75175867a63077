//! What the teacher lays over the stage: guesses, the ruler, and handles for editing.

use glam::Vec2;

use crate::picture::primitives::canvas::{Canvas, TextStyle};
use crate::picture::primitives::theme::ColourRole;
use crate::text::brief;

const GUESS: ColourRole = ColourRole::named("mouse");

impl Canvas {
    /// A numbered spot, or with `from` a numbered arrow to it.
    pub fn guess(&mut self, number: usize, from: Option<Vec2>, at: Vec2) {
        if let Some(from) = from {
            self.arrow(from, (at - from) - (at - from).normalize_or_zero() * 12.0, 2.4, GUESS.faded(0.75));
        }
        let (text, style) = (number.to_string(), TextStyle { halo: false, ..TextStyle::label(15.0, GUESS) });
        self.disc(at, 13.0, GUESS);
        self.disc(at, 10.5, ColourRole::CARD);
        self.text(at - style.extent(&text) / 2.0, &text, style);
    }

    pub fn truth(&mut self, at: Vec2) {
        self.ring(at, 27.0, 3.5, ColourRole::named("cohesion"));
        let style = TextStyle::label(16.0, ColourRole::named("cohesion"));
        self.text(at + Vec2::new(-style.extent("here").x / 2.0, 31.0), "here", style);
    }

    pub fn ruler(&mut self, from: Vec2, to: Vec2, length: f32) {
        let across = (to - from).normalize_or_zero().perp() * 8.0;
        for line in [[from, to], [from - across, from + across], [to - across, to + across]] {
            self.line(line, 2.0, ColourRole::ACCENT);
        }
        self.text(
            from.lerp(to, 0.5) + 8.0,
            &format!("{} px", brief(length)),
            TextStyle::label(16.0, ColourRole::ACCENT),
        );
    }

    pub fn handle(&mut self, at: Vec2) {
        self.disc(at, 6.0, ColourRole::ACCENT);
        self.disc(at, 4.0, ColourRole::CARD);
    }
}
