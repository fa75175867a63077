//! Places labels beside what they name, clear of each other, of arrows and of the frame's edge.

use glam::Vec2;

use super::canvas::{Canvas, TextStyle};
use crate::math::rect::Region;
use crate::math::vector::direction;
use crate::text::shorten;

struct Label {
    anchor: Vec2,
    outward: Vec2,
    text: String,
    style: TextStyle,
}

#[derive(Default)]
pub struct Labels {
    wanted: Vec<Label>,
    /// What a label must not cover.
    pub taken: Vec<Region>,
    /// What a label had better not cover.
    busy: Vec<Region>,
}

impl Labels {
    /// Asks for a label next to `anchor`, by preference on its `outward` side.
    pub fn add(&mut self, anchor: Vec2, outward: Vec2, text: &str, style: TextStyle) {
        if !text.is_empty() && self.wanted.len() < 60 {
            let outward = outward.try_normalize().unwrap_or(Vec2::NEG_Y);
            self.wanted.push(Label { anchor, outward, text: shorten(text), style });
        }
    }

    pub fn avoid_line(&mut self, from: Vec2, to: Vec2) {
        let spots = (0..=8).map(|step| from.lerp(to, step as f32 / 8.0));
        self.busy.extend(spots.map(|spot| Region::between(spot, spot).grown(4.0)));
    }

    /// Bold labels choose first. One that finds no room is left out.
    pub fn place(mut self, canvas: &mut Canvas) {
        self.wanted.sort_by_key(|label| !label.style.bold);
        let frame = canvas.frame.grown(-3.0);
        for label in self.wanted.iter().filter(|label| frame.grown(40.0).contains(label.anchor)) {
            let half = label.style.extent(&label.text) / 2.0;
            let turns = [0.0, 35.0, -35.0, 75.0, -75.0, 120.0, -120.0, 180.0];
            let spots = [7.0, 24.0, 44.0, 70.0]
                .into_iter()
                .flat_map(|gap| turns.map(|turn| (gap, turn)))
                .map(|(gap, turn)| {
                    let way = label.outward.rotate(direction(turn));
                    let centre =
                        label.anchor + way * gap + (way * 1.6).clamp(Vec2::NEG_ONE, Vec2::ONE) * half;
                    let centre = centre.min(frame.max - half).max(frame.min + half);
                    Region { min: centre - half, max: centre + half }
                });
            let clear_of =
                |spot: &Region, others: &[Region]| !others.iter().any(|other| other.overlaps(spot));
            let mut free = spots.filter(|spot| clear_of(spot, &self.taken));
            if let Some(spot) =
                free.clone().take(16).find(|spot| clear_of(spot, &self.busy)).or_else(|| free.next())
            {
                self.taken.push(canvas.text(spot.min, &label.text, label.style).grown(2.0));
            }
        }
    }
}
