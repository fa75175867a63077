//! Finds room for one label: clear of other labels, of arrows and of the frame's edge.

use glam::Vec2;

use crate::math::rect::Region;
use crate::math::vector::direction;

/// How far from its anchor a label may stand, in points, the best first.
const GAPS: [f32; 6] = [7.0, 20.0, 36.0, 56.0, 80.0, 110.0];
/// How many degrees round from its outward side a label may stand, the best first.
const TURNS: [f32; 12] = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 120.0, -120.0, 150.0, -150.0, 180.0];
/// A label that is in the way steps aside by one of these distances, before it looks for a new spot.
const SIDESTEPS: [f32; 5] = [2.0, 4.0, 8.0, 14.0, 22.0];
/// A label does not stir while it is this near to its anchor.
const SLACK: f32 = 16.0;
/// It gives up its spot once that is this much further from its anchor than the best one.
const MAX_LAG: f32 = 75.0;
/// A label that has fallen behind closes the gap at this many times its length a second.
const DRIFT_RATE: f32 = 6.0;
/// With something in its way, it goes round by one of these many degrees.
const DETOURS: [f32; 5] = [0.0, 40.0, -40.0, 75.0, -75.0];

/// A label that is further than this from what it names is joined to it by a line.
const LEADER_FROM: f32 = 24.0;
/// Between a label and its leader line or the frame's edge.
pub const SPACING: f32 = 3.0;

/// Two labels any nearer would read as one.
const WORD_GAP: Vec2 = Vec2::new(20.0, 1.0);

/// The line from a label to its anchor, if it is far enough away to need one.
pub fn leader_line(spot: Region, anchor: Vec2) -> Option<[Vec2; 2]> {
    let room = spot.grown(SPACING);
    (spot.distance(anchor) > LEADER_FROM).then(|| [anchor.clamp(room.min, room.max), anchor])
}

/// What a label must not cover.
#[derive(Default)]
pub struct Obstructions {
    regions: Vec<Region>,
    /// No leader line may cross these either.
    labels: Vec<Region>,
    /// Each with half of its width.
    lines: Vec<([Vec2; 2], f32)>,
}

impl Obstructions {
    pub fn add_region(&mut self, region: Region) {
        self.regions.push(region);
    }

    pub fn add_line(&mut self, ends: [Vec2; 2], half_width: f32) {
        self.lines.push((ends, half_width));
    }

    pub fn add_label(&mut self, spot: Region, anchor: Vec2) {
        self.add_region(Region { min: spot.min - WORD_GAP, max: spot.max + WORD_GAP });
        self.labels.push(spot);
        if let Some(ends) = leader_line(spot, anchor) {
            self.add_line(ends, 0.0);
        }
    }

    fn leave_free(&self, spot: Region, anchor: Vec2) -> bool {
        let crosses_a_label =
            |[a, b]: [Vec2; 2]| self.labels.iter().any(|label| label.part_of_segment(a, b).is_some());
        !leader_line(spot, anchor).is_some_and(crosses_a_label)
            && !self.regions.iter().any(|region| region.overlaps(&spot))
            && !self
                .lines
                .iter()
                .any(|&([a, b], half_width)| spot.grown(half_width).part_of_segment(a, b).is_some())
    }
}

pub struct Search<'a> {
    pub anchor: Vec2,
    /// The side of the anchor that is preferred, of length 1.
    pub outward: Vec2,
    pub size: Vec2,
    pub frame: Region,
    pub obstructions: &'a Obstructions,
}

impl Search<'_> {
    /// The free spot that is nearest to the anchor, and then nearest to its outward side.
    pub fn best_spot(&self) -> Option<Region> {
        for gap in GAPS {
            for turn in TURNS {
                let side = self.outward.rotate(direction(turn));
                // The gap runs to the label's edge or corner, not to its middle.
                let edge_to_middle = (side * 1.6).clamp(Vec2::NEG_ONE, Vec2::ONE) * self.size / 2.0;
                if let Some(spot) = self.free_spot_at(self.anchor + side * gap + edge_to_middle) {
                    return Some(spot);
                }
            }
        }
        None
    }

    /// For a label whose middle was at `last`, so many `seconds` ago. It stays if it can, drifts if it
    /// must, and jumps only when it has been left far behind or has no room.
    pub fn calm_spot(&self, last: Vec2, seconds: f32) -> Option<Region> {
        let best = self.best_spot()?;
        let near_last = self.drift_from(last, seconds).or_else(|| self.free_spot_near(last));
        match near_last {
            Some(spot) if spot.distance(self.anchor) <= best.distance(self.anchor) + MAX_LAG => Some(spot),
            Some(_) | None => Some(best),
        }
    }

    /// A free spot a little nearer to the anchor, if it has fallen behind and there is one.
    fn drift_from(&self, middle: Vec2, seconds: f32) -> Option<Region> {
        let nearest = self.anchor.clamp(middle - self.size / 2.0, middle + self.size / 2.0);
        let gap = self.anchor - nearest;
        if gap.length() <= SLACK {
            return None;
        }
        let drift = gap.normalize() * (gap.length() - SLACK) * (DRIFT_RATE * seconds).min(1.0);
        DETOURS.into_iter().find_map(|turn| {
            let turned = direction(turn);
            self.free_spot_at(middle + drift.rotate(turned) * turned.x)
        })
    }

    fn free_spot_near(&self, middle: Vec2) -> Option<Region> {
        if let Some(spot) = self.free_spot_at(middle) {
            return Some(spot);
        }
        for distance in SIDESTEPS {
            for turn in TURNS {
                let sidestep = self.outward.rotate(direction(turn)) * distance;
                if let Some(spot) = self.free_spot_at(middle + sidestep) {
                    return Some(spot);
                }
            }
        }
        None
    }

    /// It is first pushed back inside the frame.
    fn free_spot_at(&self, middle: Vec2) -> Option<Region> {
        let half_size = self.size / 2.0;
        let middle = middle.min(self.frame.max - half_size).max(self.frame.min + half_size);
        let spot = Region { min: middle - half_size, max: middle + half_size };
        let fits = self.size.cmple(self.frame.size()).all();
        (fits && self.obstructions.leave_free(spot, self.anchor)).then_some(spot)
    }
}
