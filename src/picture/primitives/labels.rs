//! Chooses which labels are written, and keeps them calm from frame to frame.

use glam::Vec2;

use super::canvas::{Canvas, TextStyle};
use super::label::{Label, Rank, Subject};
use super::label_memory::{LabelMemory, Pace, Written};
use super::label_spots::{Obstructions, Rival, SPACING};
use super::shape::{Picture, Shape};
use super::theme::ColourRole;
use crate::math::rect::Region;
use crate::math::vector::direction;
use crate::text::shorten;

/// Nobody reads more, and each must be tried against all the others.
const MAX_LABELS: usize = 40;
/// More than this round one vehicle would be a knot.
const MAX_ROUND_THE_VEHICLE: usize = 5;
/// With more tags than this, the stage is about who is who, and a zone's name would be one too many.
const MAX_TAGS_BESIDE_A_ZONE: usize = 2;
/// In points: a label this near to the selected vehicle counts as standing round it. One that is
/// on show may come nearer first, so that none blinks at the line.
const ROUND_THE_VEHICLE: f32 = 170.0;
const ROUND_THE_VEHICLE_ONCE_SHOWN: f32 = 110.0;
/// In points: an arrow gets a label when it grows to the first length, and keeps it down to the second.
/// A shorter one hardly shows beyond the vehicle.
const NAMED_FROM: f32 = 24.0;
const NAMED_DOWN_TO: f32 = 14.0;
/// The only force keeps its label for longer, or one that comes in pulses would make it blink.
const LONE_NAMED_DOWN_TO: f32 = 1.5;
/// In a moving crowd it must grow further, since short forces flicker there.
const NAMED_FROM_IN_A_CROWD: f32 = 48.0;
/// A label keeps its place among the five until a rival's arrow is this many times as long.
const HOLDERS_ADVANTAGE: f32 = 2.0;
/// A short arrow's label stands this far out, clear of the vehicle.
const BODY_CLEARANCE: f32 = 22.0;
/// A label may stand by this share of an arrow, from the tip. Nearer the tail, it could be any arrow's.
const NAMED_SHARE: f32 = 0.4;
pub const LEADER_WIDTH: f32 = 1.2;
/// A stronger leader line would be taken for one more arrow.
const LEADER_OPACITY: f32 = 0.6;
/// Half the width of an arrow's head.
const ARROW_CLEARANCE: f32 = 7.0;
/// What is gone again within this many seconds could not have been read, and is not named.
const ENTRANCE_SECONDS: f32 = 0.2;
/// A label keeps its place for this many seconds after its arrow has gone, since most arrows are soon back.
const FADE_SECONDS: f32 = 1.5;
/// The usual time between two frames. A still picture has none of its own, and its labels move as in one.
const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// A circle is named where this many points are left before the frame's edge.
const RIM_ROOM: f32 = 30.0;
/// Where on its rim, the best first: below, above, left, right, and then between those.
const RIM_DEGREES: [f32; 8] = [90.0, 270.0, 180.0, 0.0, 45.0, 135.0, 225.0, 315.0];

/// Labels are collected while the layers draw, and placed at the end.
pub struct Labels {
    frame: Region,
    /// Where the selected vehicle is.
    vehicle: Option<Vec2>,
    wanted: Vec<Label>,
    obstructions: Obstructions,
    leader_lines: Picture,
    is_sparing: bool,
}

impl Labels {
    pub fn new(frame: Region, vehicle: Option<Vec2>) -> Self {
        Self {
            frame,
            vehicle,
            wanted: Vec::new(),
            obstructions: Obstructions::default(),
            leader_lines: Picture::new(),
            is_sparing: false,
        }
    }

    /// While the picture moves, only the long forces of several will be named. Their result swings about
    /// too fast for a name to follow.
    pub fn be_sparing(&mut self) {
        self.is_sparing = true;
    }

    /// Asks for a label next to `anchor`, by preference on its `outward` side.
    pub fn add(&mut self, rank: Rank, anchor: Vec2, outward: Vec2, text: &str, style: TextStyle) {
        self.ask(Label { rank, subject: Subject::Point, anchor, outward, text: text.to_owned(), style });
    }

    /// Asks for a label that comes back to the `outward` side of a vehicle whenever it can.
    pub fn name_vehicle(&mut self, anchor: Vec2, outward: Vec2, name: &str, style: TextStyle) {
        let text = name.to_owned();
        self.ask(Label { rank: Rank::Tag, subject: Subject::Vehicle, anchor, outward, text, style });
    }

    /// Asks for a label at the tip of an arrow, or where that leaves the frame.
    pub fn name_arrow(&mut self, rank: Rank, from: Vec2, vector: Vec2, name: &str, style: TextStyle) {
        self.avoid_arrow(from, vector);
        let tip = from + vector.clamp_length_min(BODY_CLEARANCE);
        let Some([_, anchor]) = self.frame.part_of_segment(from, tip) else { return };
        let subject = Subject::Arrow { length: vector.length(), shaft: (from - anchor) * NAMED_SHARE };
        self.ask(Label { rank, subject, anchor, outward: vector, text: name.to_owned(), style });
    }

    /// Asks for a label beside the middle of an arrow, on its `outward` side.
    pub fn name_side(
        &mut self,
        rank: Rank,
        [from, to]: [Vec2; 2],
        outward: Vec2,
        name: &str,
        style: TextStyle,
    ) {
        self.avoid_arrow(from, to - from);
        let Some([start, end]) = self.frame.part_of_segment(from, to) else { return };
        let subject = Subject::Arrow { length: from.distance(to), shaft: Vec2::ZERO };
        self.ask(Label { rank, subject, anchor: start.midpoint(end), outward, text: name.to_owned(), style });
    }

    /// Asks for a label on a circle's rim: at first, on a side that is well in sight, and if it can be,
    /// out of the crush round the vehicle.
    pub fn name_circle(&mut self, rank: Rank, centre: Vec2, radius: f32, name: &str, style: TextStyle) {
        let inside = self.frame.grown(-RIM_ROOM);
        let rim = |side: &Vec2| centre + *side * radius;
        let mut in_sight = RIM_DEGREES.into_iter().map(direction).filter(|side| inside.contains(rim(side)));
        let is_clear = |side: &Vec2| self.vehicle.is_none_or(|at| at.distance(rim(side)) > ROUND_THE_VEHICLE);
        let Some(outward) = in_sight.clone().find(is_clear).or_else(|| in_sight.next()) else { return };
        let anchor = centre + outward * radius;
        self.ask(Label {
            rank,
            subject: Subject::Circle(centre),
            anchor,
            outward,
            text: name.to_owned(),
            style,
        });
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

    /// The ends of each that is avoided.
    pub fn arrows(&self) -> Vec<[Vec2; 2]> {
        self.obstructions.lines().collect()
    }

    /// No label will choose to stand on this line, but none leaps away when it passes underneath.
    pub fn shun(&mut self, ends: [Vec2; 2], half_width: f32) {
        self.obstructions.add_passer_by(ends, half_width);
    }

    /// The most important choose first. One that finds no room is left out.
    /// Gives the leader lines, which are not yet drawn.
    pub fn place(mut self, canvas: &mut Canvas, memory: &mut LabelMemory, pace: Pace) -> Picture {
        let seconds = match pace {
            Pace::Still => FRAME_SECONDS,
            Pace::Moving(seconds) => seconds,
        };
        let mut next = LabelMemory { vehicle: self.vehicle, ..LabelMemory::default() };
        if let Some(vehicle) = self.vehicle
            && pace != Pace::Still
        {
            let arrows = self.obstructions.lines().map(|ends| ends.map(|end| end - vehicle));
            next.swept = memory.swept_next(arrows, seconds);
            self.obstructions.set_swept(next.swept.iter().map(|(ends, _)| ends.map(|end| end + vehicle)));
        }
        let mut queue = Vec::new();
        for label in self.take_in_order(memory, pace) {
            let waited = memory.seconds_waited(&label) + seconds;
            if pace == Pace::Still || memory.find(&label).is_some() || waited >= ENTRANCE_SECONDS {
                queue.push((label, 0.0));
            } else {
                next.waiting.push((label.name().to_owned(), waited));
            }
        }
        if pace != Pace::Still {
            queue.extend(self.fading(memory, &queue, seconds));
        }

        let seats: Vec<Option<Region>> =
            queue.iter().map(|(label, _)| memory.seat_of(label, self.ride_since(memory), seconds)).collect();
        let anchors: Vec<(Vec2, ColourRole)> = queue
            .iter()
            .filter(|(_, unwanted_for)| *unwanted_for == 0.0)
            .map(|(label, _)| (label.anchor, label.style.colour))
            .collect();
        let mut round_the_vehicle = 0;
        for (index, (label, unwanted_for)) in queue.into_iter().enumerate() {
            // One label explains all things of its name.
            if next.find(&label).is_some() {
                continue;
            }
            self.obstructions.hold_seats(seats[index + 1..].iter().flatten().copied());
            // A point is too small for its colour to tell whose name is whose.
            let names_a_point = matches!(label.subject, Subject::Point);
            let rivals = anchors.iter().filter(|(anchor, _)| *anchor != label.anchor);
            self.obstructions.set_rivals(rivals.map(|&(anchor, colour)| Rival {
                anchor,
                looks_alike: names_a_point || colour == label.style.colour,
            }));
            let label = label.facing(seats[index].filter(|_| unwanted_for == 0.0), self.frame);
            let haunt = memory.haunt_of(&label, seats[index].filter(|_| pace != Pace::Still), seconds);
            let search = label.search(haunt, self.frame, &self.obstructions);
            let found = match (seats[index], memory.find(&label)) {
                (Some(seat), _) if unwanted_for > 0.0 => search.spot_near(seat).map(|spot| (spot, 0.0)),
                (Some(seat), Some(last)) => search.calm_spot(seat, last.astray_for, seconds),
                (None, _) | (_, None) => search.best_spot().map(|spot| (spot, 0.0)),
            };
            let was_shown = seats[index].is_some();
            let has_room = |(spot, _): &(Region, f32)| {
                round_the_vehicle < MAX_ROUND_THE_VEHICLE
                    || !self.is_round_the_vehicle(&label, *spot, was_shown)
            };
            let Some((spot, astray_for)) = found.filter(has_room) else { continue };
            round_the_vehicle += usize::from(self.is_round_the_vehicle(&label, spot, was_shown));
            let written = Written { label, middle: spot.centre(), haunt, unwanted_for, astray_for };
            self.write(canvas, &written, spot);
            next.written.push(written);
        }
        *memory = next;
        self.leader_lines
    }

    fn take_in_order(&mut self, memory: &LabelMemory, pace: Pace) -> Vec<Label> {
        let was_shown = |label: &Label| memory.find(label).is_some();
        let weight = |label: &Label| match label.subject {
            Subject::Arrow { length, .. } if label.rank == Rank::Force && was_shown(label) => {
                length * HOLDERS_ADVANTAGE
            }
            Subject::Arrow { length, .. } if label.rank == Rank::Force => length,
            _ => f32::from(was_shown(label)),
        };
        let mut labels = std::mem::take(&mut self.wanted);
        let forces = labels.iter().filter(|label| label.rank <= Rank::Force).count();
        let is_sparing = self.is_sparing && pace != Pace::Still && forces > 1;
        let is_fading = |label: &Label| memory.find(label).is_some_and(|last| last.unwanted_for > 0.0);
        if is_sparing {
            // One that came straight back would blink.
            labels.retain(|label| label.rank != Rank::Result && !is_fading(label));
        }
        let shortest_named = |label: &Label| match (label.rank, was_shown(label)) {
            (Rank::Result | Rank::Force, true) if forces == 1 => LONE_NAMED_DOWN_TO,
            (Rank::Force, false) if is_sparing => NAMED_FROM_IN_A_CROWD,
            (_, false) => NAMED_FROM,
            (_, true) => NAMED_DOWN_TO,
        };
        labels.retain(|label| match label.subject {
            Subject::Arrow { length, .. } => length >= shortest_named(label),
            Subject::Point | Subject::Vehicle | Subject::Circle(_) => true,
        });
        if labels.iter().filter(|label| label.rank == Rank::Tag).count() > MAX_TAGS_BESIDE_A_ZONE {
            labels.retain(|label| !label.names_a_zone());
        }
        labels.sort_by(|a, b| a.rank.cmp(&b.rank).then(weight(b).total_cmp(&weight(a))));
        labels
    }

    /// Those round the vehicle that nothing asks for any more, each with the seconds since anything did.
    fn fading(&self, memory: &LabelMemory, wanted: &[(Label, f32)], seconds: f32) -> Vec<(Label, f32)> {
        let mut fading = Vec::new();
        for Written { label, unwanted_for, .. } in &memory.written {
            let is_wanted = wanted.iter().any(|(other, _)| other.is_same_as(label));
            let is_near = |vehicle: Vec2| vehicle.distance(label.anchor) < ROUND_THE_VEHICLE;
            let rides = matches!(label.subject, Subject::Arrow { .. }) || memory.vehicle.is_some_and(is_near);
            if rides && !is_wanted && unwanted_for + seconds < FADE_SECONDS {
                let anchor = label.anchor + self.ride_since(memory);
                fading.push((Label { anchor, ..label.clone() }, unwanted_for + seconds));
            }
        }
        fading
    }

    /// How far the selected vehicle has moved in the picture.
    fn ride_since(&self, memory: &LabelMemory) -> Vec2 {
        self.vehicle.zip(memory.vehicle).map_or(Vec2::ZERO, |(now, then)| now - then)
    }

    fn is_round_the_vehicle(&self, label: &Label, spot: Region, was_shown: bool) -> bool {
        let reach = if was_shown { ROUND_THE_VEHICLE_ONCE_SHOWN } else { ROUND_THE_VEHICLE };
        let is_near = |vehicle: Vec2| spot.distance(vehicle) < reach;
        matches!(label.subject, Subject::Arrow { .. }) || self.vehicle.is_some_and(is_near)
    }

    fn write(&mut self, canvas: &mut Canvas, written: &Written, spot: Region) {
        let label = &written.label;
        let colour = label.style.colour.faded(written.opacity());
        // One that is fading has nothing to point at.
        let leader = self.obstructions.leader_for(spot, label.anchor).filter(|_| written.unwanted_for == 0.0);
        if let Some(ends) = leader {
            let colour = colour.legible().faded(LEADER_OPACITY);
            self.leader_lines.push(Shape::Line {
                points: ends.into(),
                closed: false,
                width: LEADER_WIDTH,
                colour,
            });
            self.shun(ends, 0.0);
        }
        canvas.text(spot.min, &label.text, TextStyle { colour, ..label.style });
        self.obstructions.add_label(spot);
    }
}
