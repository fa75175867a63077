//! One label that a layer has asked for.

use glam::Vec2;

use super::canvas::TextStyle;
use super::label_spots::{Obstructions, SPACING, Search};
use crate::math::rect::Region;
use crate::math::vector::nearest_on_segment;

/// Follows the name of a behaviour for as long as its arrow is the whole result.
pub const LONE_SUFFIX: &str = " force";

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

/// What a label names.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Point,
    /// On the wrong side of it, its name could be taken for a neighbour's.
    Vehicle,
    /// One of the selected vehicle's, of this length. Any point from the anchor back by `shaft` will do as well.
    Arrow {
        length: f32,
        shaft: Vec2,
    },
    /// Round this centre. Any point of its rim will do as the anchor.
    Circle(Vec2),
}

#[derive(Clone)]
pub(super) struct Label {
    pub rank: Rank,
    pub subject: Subject,
    pub anchor: Vec2,
    pub outward: Vec2,
    pub text: String,
    pub style: TextStyle,
}

impl Label {
    /// What tells it from the others in the next frame. A figure changes, and is left out.
    pub(super) fn name(&self) -> &str {
        self.text.split_once(" = ").map_or(self.text.as_str(), |(name, _)| name).trim_end_matches(LONE_SUFFIX)
    }

    /// A vehicle may be called after its behaviour, and then each has a label.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let names_a_vehicle = |label: &Self| matches!(label.subject, Subject::Vehicle);
        self.name() == other.name() && names_a_vehicle(self) == names_a_vehicle(other)
    }

    /// Whether it names a circle of the construction, such as a panic radius.
    pub(super) fn names_a_zone(&self) -> bool {
        self.rank == Rank::Construction && matches!(self.subject, Subject::Circle(_))
    }

    pub(super) fn search<'a>(
        &self,
        haunt: Vec2,
        frame: Region,
        obstructions: &'a Obstructions,
    ) -> Search<'a> {
        let size = self.style.extent(&self.text);
        Search {
            anchor: self.anchor,
            haunt,
            outward: self.outward,
            keeps_to_its_side: matches!(self.subject, Subject::Vehicle),
            names_an_arrow: matches!(self.subject, Subject::Arrow { .. }),
            size,
            frame: frame.grown(-SPACING),
            obstructions,
        }
    }

    /// Anchored to the part of its arrow or rim that it already stands by, while that is in sight.
    pub(super) fn facing(self, seat: Option<Region>, frame: Region) -> Self {
        let Some(seat) = seat else { return self };
        match self.subject {
            Subject::Point | Subject::Vehicle => self,
            Subject::Arrow { shaft, .. } => {
                Self { anchor: nearest_on_segment(seat.centre(), self.anchor, self.anchor + shaft), ..self }
            }
            Subject::Circle(centre) => {
                let outward = (seat.centre() - centre).normalize_or(self.outward);
                let anchor = centre + outward * centre.distance(self.anchor);
                if frame.contains(anchor) { Self { anchor, outward, ..self } } else { self }
            }
        }
    }
}
