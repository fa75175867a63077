//! What the labels of one world carry from frame to frame.

use glam::Vec2;

use super::label::{Label, Subject};
use crate::math::rect::Region;

/// An anchor that moves faster than this, in points a second, has leapt, and does not take its label along.
const LEAP_SPEED: f32 = 600.0;
/// A label keeps by where its anchor has been on average over about this many seconds.
const HAUNT_SECONDS: f32 = 0.4;
/// An arrow is likely to be again where it was within this many seconds. Its place is noted this often.
const SWEEP_SECONDS: f32 = 1.5;
const SWEEP_INTERVAL: f32 = 0.12;
/// A label whose arrow has gone is half faded in this many seconds, so that nobody looks for that arrow.
const FADE_HALF_LIFE: f32 = 0.025;

/// A label that was written in the last frame.
#[derive(Clone)]
pub(super) struct Written {
    pub label: Label,
    pub middle: Vec2,
    /// Where its anchor has been on average of late.
    pub haunt: Vec2,
    /// For how many seconds nothing has asked for it.
    pub unwanted_for: f32,
    /// For how many seconds there has been a much better spot. For an arrow, a far better one counts more.
    pub astray_for: f32,
}

impl Written {
    pub fn opacity(&self) -> f32 {
        0.5_f32.powf(self.unwanted_for / FADE_HALF_LIFE)
    }

    fn room(&self) -> Region {
        let half_size = self.label.style.extent(&self.label.text) / 2.0;
        Region { min: self.middle - half_size, max: self.middle + half_size }
    }
}

#[derive(Clone, Default)]
pub struct LabelMemory {
    pub(super) written: Vec<Written>,
    /// The names that are asked for and not yet written, each with the seconds that it has waited.
    pub(super) waiting: Vec<(String, f32)>,
    /// Where the arrows have lately been, from the vehicle, each with the seconds since.
    pub(super) swept: Vec<([Vec2; 2], f32)>,
    /// Where the selected vehicle was.
    pub(super) vehicle: Option<Vec2>,
}

impl LabelMemory {
    /// Where each label stands, with its opacity.
    pub fn rooms(&self) -> Vec<(Region, f32)> {
        self.written.iter().map(|written| (written.room(), written.opacity())).collect()
    }

    /// What has been swept so many `seconds` later, when the arrows are these.
    pub(super) fn swept_next(
        &self,
        arrows: impl Iterator<Item = [Vec2; 2]>,
        seconds: f32,
    ) -> Vec<([Vec2; 2], f32)> {
        let mut swept: Vec<_> = self.swept.iter().map(|&(ends, age)| (ends, age + seconds)).collect();
        swept.retain(|(_, age)| *age < SWEEP_SECONDS);
        if swept.iter().all(|(_, age)| *age >= SWEEP_INTERVAL) {
            swept.extend(arrows.map(|ends| (ends, 0.0)));
        }
        swept
    }

    pub(super) fn find(&self, label: &Label) -> Option<&Written> {
        self.written.iter().find(|written| written.label.is_same_as(label))
    }

    /// Where a label that is on show would be if it held still. An arrow's travels with the vehicle, by its `ride`,
    /// and not with the restless tip.
    pub(super) fn seat_of(&self, label: &Label, ride: Vec2, seconds: f32) -> Option<Region> {
        let last = self.find(label)?;
        let shift = match (label.subject, last.label.subject) {
            (Subject::Arrow { .. }, _) => ride,
            (Subject::Circle(centre), Subject::Circle(last_centre)) if centre != last_centre => {
                centre - last_centre
            }
            (Subject::Point | Subject::Vehicle | Subject::Circle(_), _) if last.unwanted_for > 0.0 => ride,
            (Subject::Circle(_), _) => Vec2::ZERO,
            (Subject::Point | Subject::Vehicle, _) => {
                let shift = label.anchor - last.label.anchor;
                if shift.length() <= LEAP_SPEED * seconds { shift } else { ride }
            }
        };
        let half_size = label.style.extent(&label.text) / 2.0;
        Some(Region { min: last.middle + shift - half_size, max: last.middle + shift + half_size })
    }

    /// Where the anchor of a label with this seat has been on average of late. Only an arrow's is restless.
    pub(super) fn haunt_of(&self, label: &Label, seat: Option<Region>, seconds: f32) -> Vec2 {
        let Some((last, seat)) = self.find(label).zip(seat) else { return label.anchor };
        if !matches!(label.subject, Subject::Arrow { .. }) {
            return label.anchor;
        }
        let carried = last.haunt + seat.centre() - last.middle;
        carried.lerp(label.anchor, (seconds / HAUNT_SECONDS).min(1.0))
    }

    pub(super) fn seconds_waited(&self, label: &Label) -> f32 {
        let entry = self.waiting.iter().find(|(name, _)| name == label.name());
        entry.map_or(0.0, |(_, seconds)| *seconds)
    }
}

/// How a picture follows the last one.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// It stands alone, or nothing says that another will follow. What it names must be right at once.
    Still,
    /// It is a frame of a film, so many seconds after the last.
    Moving(f32),
}
