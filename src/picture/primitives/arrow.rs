//! The two kinds of arrow: solid for a force, and dashed for a velocity.

use glam::Vec2;

use super::canvas::{Canvas, LONGEST_LINE};
use super::theme::ColourRole;

/// Shorter than this, in points, an arrow would be all head, and is left out.
const SHORTEST_ARROW: f32 = 4.0;
pub const VELOCITY_WIDTH: f32 = 2.6;
/// The length of a dash in the arrow of a vehicle's actual velocity.
pub const VELOCITY_DASH: f32 = 7.0;
/// The shaft runs this far into the head, so that no seam shows.
const OVERLAP: f32 = 0.6;
/// An outline would hide the colour of a thinner arrow.
const THINNEST_OUTLINED: f32 = 2.5;
/// In points: a break in a shaft lies clear of the largest head, and is this wide.
const BREAK_FROM_TIP: f32 = 44.0;
const BREAK_GAP: f32 = 6.0;
pub const SHORTEST_BROKEN: f32 = BREAK_FROM_TIP + BREAK_GAP;

impl Canvas {
    /// Its tip is at `from + vector`.
    pub fn arrow(&mut self, from: Vec2, vector: Vec2, width: f32, colour: ColourRole) {
        let length = vector.length();
        if !(SHORTEST_ARROW..LONGEST_LINE).contains(&length) {
            return;
        }
        let along = vector / length;
        let head_length = (4.0 + width * 2.8).min(length * 0.7);
        let tip = from + vector;
        let neck = tip - along * head_length;
        // From the middle line out to a corner of the head, and out to the edge of the shaft.
        let barb = along.perp() * head_length * 0.45;
        let edge = along.perp() * width.min(head_length * 0.6) / 2.0;

        self.line([from, neck + along * OVERLAP], edge.length() * 2.0, colour);
        self.fan([tip, neck + barb, neck - barb], colour);
        if width > THINNEST_OUTLINED && colour.is_pale() {
            let outline = [from + edge, neck + edge, neck + barb, tip, neck - barb, neck - edge, from - edge];
            self.outline(outline, 1.2, colour.legible());
        }
    }

    /// Marks the shaft of an arrow that is longer than it is drawn, as on a broken axis.
    pub fn break_mark(&mut self, from: Vec2, vector: Vec2, width: f32, colour: ColourRole) {
        if vector.length() < SHORTEST_BROKEN {
            return;
        }
        let along = vector.normalize();
        let middle = from + vector - along * BREAK_FROM_TIP;
        let slant = (along.perp() + along / 2.0) * (width / 2.0 + BREAK_GAP);
        self.line([middle - slant, middle + slant], BREAK_GAP, ColourRole::PAPER);
        for side in [along, -along] {
            let edge = middle + side * BREAK_GAP / 2.0;
            self.line([edge - slant, edge + slant], 2.0, colour);
        }
    }

    /// Dashed, with an open head.
    pub fn velocity_arrow(&mut self, from: Vec2, vector: Vec2, dash: f32, colour: ColourRole) {
        let length = vector.length();
        if length < SHORTEST_ARROW {
            return;
        }
        let tip = from + vector;
        let head = vector.normalize() * (length * 0.6).min(13.0);
        let barb = head.perp() * 0.55;
        self.dashes(&[from, tip], dash, VELOCITY_WIDTH, colour);
        self.line([tip - head + barb, tip, tip - head - barb], VELOCITY_WIDTH, colour);
    }
}
