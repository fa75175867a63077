//! Chooses which labels are written, and keeps them calm from frame to frame.

use glam::Vec2;

use super::canvas::{Canvas, TextStyle};
use super::label_spots::{Obstructions, SPACING, Search, leader_line};
use crate::math::rect::Region;
use crate::text::shorten;

/// Nobody reads more, and each must be tried against all the others.
const MAX_LABELS: usize = 40;
/// More than this round one vehicle would be a knot.
const MAX_ROUND_THE_VEHICLE: usize = 5;
/// In points: a label this near to the selected vehicle counts as standing round it. One that is
/// on show may come nearer first, so that none blinks at the line.
const ROUND_THE_VEHICLE: f32 = 170.0;
const ROUND_THE_VEHICLE_ONCE_SHOWN: f32 = 130.0;
/// In points: an arrow gets a label when it grows to the first length, and keeps it down to the second.
const NAMED_FROM: f32 = 18.0;
const NAMED_DOWN_TO: f32 = 4.0;
/// A label keeps its place among the five until a rival's arrow is this many times as long.
const HOLDERS_ADVANTAGE: f32 = 2.0;
/// A short arrow's label stands this far out, clear of the vehicle.
const BODY_CLEARANCE: f32 = 22.0;
/// Half the width of an arrow's head.
const ARROW_CLEARANCE: f32 = 7.0;

/// Which labels stay when there are too many, the most important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Result,
    Force,
    /// Says who a vehicle is, or what has become of it.
    Tag,
    Velocity,
    Construction,
    Scenery,
}

struct Label {
    rank: Rank,
    /// Of its arrow, if it names one.
    length: Option<f32>,
    anchor: Vec2,
    outward: Vec2,
    text: String,
    style: TextStyle,
}

impl Label {
    /// What tells it from the others in the next frame. A running total's figure changes, and is left out.
    fn name(&self) -> &str {
        self.text.split_once(" = ").map_or(&self.text, |(name, _)| name)
    }
}

/// Where the labels of one world stood in the last frame.
#[derive(Clone, Default)]
pub struct LabelMemory {
    /// Each name, and the middle of its label from [`Labels::origin_of`].
    offsets: Vec<(String, Vec2)>,
    /// How long ago that was.
    pub seconds: f32,
}

impl LabelMemory {
    fn offset_of(&self, label: &Label) -> Option<Vec2> {
        self.offsets.iter().find(|(name, _)| name == label.name()).map(|(_, offset)| *offset)
    }
}

/// Labels are collected while the layers draw, and placed at the end.
pub struct Labels {
    frame: Region,
    /// Where the selected vehicle is.
    vehicle: Option<Vec2>,
    wanted: Vec<Label>,
    obstructions: Obstructions,
}

impl Labels {
    pub fn new(frame: Region, vehicle: Option<Vec2>) -> Self {
        Self { frame, vehicle, wanted: Vec::new(), obstructions: Obstructions::default() }
    }

    /// Asks for a label next to `anchor`, by preference on its `outward` side.
    pub fn add(&mut self, rank: Rank, anchor: Vec2, outward: Vec2, text: &str, style: TextStyle) {
        self.ask(Label { rank, length: None, anchor, outward, text: text.to_owned(), style });
    }

    /// Asks for a label at the tip of an arrow, or where that leaves the frame.
    pub fn name_arrow(&mut self, rank: Rank, from: Vec2, vector: Vec2, name: &str, style: TextStyle) {
        self.avoid_arrow(from, vector);
        let tip = from + vector.clamp_length_min(BODY_CLEARANCE);
        let Some([_, anchor]) = self.frame.part_of_segment(from, tip) else { return };
        let length = Some(vector.length());
        self.ask(Label { rank, length, anchor, outward: vector, text: name.to_owned(), style });
    }

    fn ask(&mut self, label: Label) {
        let is_in_sight = self.frame.grown(SPACING).contains(label.anchor);
        // However many things ask, the selected vehicle's forces are heard.
        let has_room = self.wanted.len() < MAX_LABELS || label.rank <= Rank::Force;
        if is_in_sight && has_room && !label.text.is_empty() {
            let outward = label.outward.try_normalize().unwrap_or(Vec2::NEG_Y);
            self.wanted.push(Label { outward, text: shorten(&label.text), ..label });
        }
    }

    /// No label will cover this.
    pub fn reserve(&mut self, region: Region) {
        self.obstructions.add_region(region);
    }

    pub fn avoid_arrow(&mut self, from: Vec2, vector: Vec2) {
        self.obstructions.add_line([from, from + vector], ARROW_CLEARANCE);
    }

    /// The most important choose first. One that finds no room is left out.
    pub fn place(mut self, canvas: &mut Canvas, memory: &mut LabelMemory) {
        let mut offsets: Vec<(String, Vec2)> = Vec::new();
        let mut round_the_vehicle = 0;
        for label in self.take_in_order(memory) {
            // One label explains all things of its name.
            if offsets.iter().any(|(name, _)| name == label.name()) {
                continue;
            }
            let last_offset = memory.offset_of(&label);
            let Some(spot) = self.spot_for(&label, last_offset, memory.seconds) else { continue };
            let is_round = self.is_round_the_vehicle(&label, spot, last_offset.is_some());
            if is_round && round_the_vehicle == MAX_ROUND_THE_VEHICLE {
                continue;
            }
            write(canvas, &label, spot);
            self.obstructions.add_label(spot, label.anchor);
            offsets.push((label.name().to_owned(), spot.centre() - self.origin_of(&label)));
            round_the_vehicle += usize::from(is_round);
        }
        memory.offsets = offsets;
    }

    fn take_in_order(&mut self, memory: &LabelMemory) -> Vec<Label> {
        let was_shown = |label: &Label| memory.offset_of(label).is_some();
        let weight = |label: &Label| match label.length {
            Some(length) if label.rank == Rank::Force && was_shown(label) => length * HOLDERS_ADVANTAGE,
            Some(length) if label.rank == Rank::Force => length,
            Some(_) | None => 0.0,
        };
        let mut labels = std::mem::take(&mut self.wanted);
        labels.retain(|label| {
            let shortest = if was_shown(label) { NAMED_DOWN_TO } else { NAMED_FROM };
            label.length.is_none_or(|length| length >= shortest)
        });
        labels.sort_by(|a, b| a.rank.cmp(&b.rank).then(weight(b).total_cmp(&weight(a))));
        labels
    }

    fn is_round_the_vehicle(&self, label: &Label, spot: Region, was_shown: bool) -> bool {
        let reach = if was_shown { ROUND_THE_VEHICLE_ONCE_SHOWN } else { ROUND_THE_VEHICLE };
        let is_near = |vehicle: Vec2| spot.distance(vehicle) < reach;
        label.length.is_some() || self.vehicle.is_some_and(is_near)
    }

    /// What a label holds still against. An arrow's travels with the vehicle, and not with the restless tip.
    fn origin_of(&self, label: &Label) -> Vec2 {
        match self.vehicle {
            Some(vehicle) if label.length.is_some() => vehicle,
            Some(_) | None => label.anchor,
        }
    }

    fn spot_for(&self, label: &Label, last_offset: Option<Vec2>, seconds: f32) -> Option<Region> {
        let search = Search {
            anchor: label.anchor,
            outward: label.outward,
            size: label.style.extent(&label.text),
            frame: self.frame.grown(-SPACING),
            obstructions: &self.obstructions,
        };
        match last_offset {
            Some(offset) => search.calm_spot(self.origin_of(label) + offset, seconds),
            None => search.best_spot(),
        }
    }
}

fn write(canvas: &mut Canvas, label: &Label, spot: Region) {
    if let Some(ends) = leader_line(spot, label.anchor) {
        canvas.line(ends, 1.2, label.style.colour.legible());
    }
    canvas.text(spot.min, &label.text, label.style);
}
