//! Places labels beside what they name, clear of each other, of arrows and of the frame's edge.

use glam::Vec2;

use super::arrow::SHORTEST_ARROW;
use super::canvas::{Canvas, TextStyle};
use crate::math::rect::Region;
use crate::math::vector::direction;
use crate::text::shorten;

/// Nobody reads more, and each must be tried against all the others.
const MAX_LABELS: usize = 60;
/// How far from its anchor a label may stand, the best first.
const GAPS: [f32; 4] = [7.0, 24.0, 44.0, 70.0];
/// How many degrees round from its outward side a label may stand, the best first.
const TURNS: [f32; 8] = [0.0, 35.0, -35.0, 75.0, -75.0, 120.0, -120.0, 180.0];
/// After this many free spots, it is better to cover an arrow than to stray any further.
const NEAR_SPOTS: usize = 16;
/// What lies further than this outside the frame is not named.
const MAX_OUTSIDE: f32 = 40.0;
/// A short arrow's label stands this far out, clear of the vehicle.
const BODY_CLEARANCE: f32 = 20.0;

struct Label {
    anchor: Vec2,
    outward: Vec2,
    text: String,
    style: TextStyle,
}

impl Label {
    /// The room that it would take at one gap and turn, pushed back inside the frame.
    fn spot(&self, half_size: Vec2, gap: f32, turn: f32, frame: Region) -> Region {
        let side = self.outward.rotate(direction(turn));
        // The gap runs to the label's edge or corner, not to its middle.
        let edge_to_middle = (side * 1.6).clamp(Vec2::NEG_ONE, Vec2::ONE) * half_size;
        let middle = self.anchor + side * gap + edge_to_middle;
        let middle = middle.min(frame.max - half_size).max(frame.min + half_size);
        Region { min: middle - half_size, max: middle + half_size }
    }
}

/// Labels are collected while the layers draw, and placed at the end.
#[derive(Default)]
pub struct Labels {
    wanted: Vec<Label>,
    /// What a label must not cover.
    taken: Vec<Region>,
    /// What a label had better not cover.
    busy: Vec<Region>,
}

impl Labels {
    /// Asks for a label next to `anchor`, by preference on its `outward` side.
    pub fn add(&mut self, anchor: Vec2, outward: Vec2, text: &str, style: TextStyle) {
        if text.is_empty() || self.wanted.len() >= MAX_LABELS {
            return;
        }
        let outward = outward.try_normalize().unwrap_or(Vec2::NEG_Y);
        self.wanted.push(Label { anchor, outward, text: shorten(text), style });
    }

    /// Asks for a label at the tip of an arrow, unless that is too short to be worth naming.
    pub fn name_arrow(&mut self, from: Vec2, vector: Vec2, name: &str, style: TextStyle) {
        if vector.length() >= 2.0 * SHORTEST_ARROW {
            self.avoid_line(from, from + vector);
            self.add(from + vector.clamp_length_min(BODY_CLEARANCE), vector, name, style);
        }
    }

    /// No label will cover this.
    pub fn reserve(&mut self, region: Region) {
        self.taken.push(region);
    }

    /// Labels will keep off this line if they can.
    pub fn avoid_line(&mut self, from: Vec2, to: Vec2) {
        for eighths in 0..=8 {
            let point = from.lerp(to, eighths as f32 / 8.0);
            self.busy.push(Region::around(point, 4.0));
        }
    }

    /// Bold labels choose first. One that finds no room is left out.
    pub fn place(mut self, canvas: &mut Canvas) {
        let mut wanted = std::mem::take(&mut self.wanted);
        wanted.sort_by_key(|label| !label.style.bold);
        let frame = canvas.frame.grown(-3.0);
        for label in &wanted {
            if !frame.grown(MAX_OUTSIDE).contains(label.anchor) {
                continue;
            }
            if let Some(spot) = self.best_spot(label, frame) {
                let room = canvas.text(spot.min, &label.text, label.style);
                self.reserve(room.grown(2.0));
            }
        }
    }

    /// The first of the near free spots that covers no arrow, or else the first free spot.
    fn best_spot(&self, label: &Label, frame: Region) -> Option<Region> {
        let half_size = label.style.extent(&label.text) / 2.0;
        let mut free = Vec::new();
        for gap in GAPS {
            for turn in TURNS {
                let spot = label.spot(half_size, gap, turn, frame);
                if free.len() == NEAR_SPOTS || overlaps_any(spot, &self.taken) {
                    continue;
                }
                if !overlaps_any(spot, &self.busy) {
                    return Some(spot);
                }
                free.push(spot);
            }
        }
        free.first().copied()
    }
}

fn overlaps_any(spot: Region, others: &[Region]) -> bool {
    others.iter().any(|other| other.overlaps(&spot))
}
