//! The names and meanings of the measures, for plots, CSV and claims alike.

use crate::params::{Choice, choice};
use crate::text::as_label;

/// Declares [`Measure`] from lines that read `Variant = "word", "unit", "meaning";`.
macro_rules! measures {
    ($($name:ident = $word:literal, $unit:literal, $meaning:literal;)*) => {
        choice! { pub enum Measure { $($name = $word,)* } }

        impl Measure {
            pub fn unit(self) -> &'static str {
                match self {
                    $(Self::$name => $unit,)*
                }
            }

            pub fn meaning(self) -> &'static str {
                match self {
                    $(Self::$name => $meaning,)*
                }
            }
        }
    };
}

measures! {
    Speed = "speed", "px/s", "The mean speed.";
    Distance = "distance", "px", "The mean distance to the group's own target, or else to the scene's.";
    Overshoot = "overshoot", "px", "How far a group's first vehicle has been past a still target, along its line of approach.";
    Arrival = "arrival", "s", "When a vehicle first came within `reach` of its target: the time of arrival or capture.";
    Order = "order", "", "Polarisation: the length of the mean heading. 1 when all fly one way.";
    Rotation = "rotation", "", "1 when all circle their common centre the same way.";
    Nearest = "nearest", "px", "The mean distance to the nearest other vehicle.";
    Overlaps = "overlaps", "", "The number of pairs whose bodies overlap by over 1% of a radius.";
    OverlapDepth = "overlap_depth", "radii", "The deepest overlap of two bodies.";
    Contacts = "contacts", "", "The number of vehicles that touch an obstacle or a wall.";
    OffPath = "off_path", "px", "The mean distance from the spine of the path that the group follows.";
    OffMark = "off_mark", "px", "The mean distance from where a behaviour means to be: a slot, a hiding place, a wall's distance.";
    Outside = "outside", "", "The number of vehicles beyond the world's edge.";
    Hidden = "hidden", "", "The share of vehicles with an obstacle or a wall between them and their target.";
    Exits = "exits", "", "How many times a vehicle has reached its group's exit.";
    ExitRate = "exit_rate", "/s", "Exits a second, over the last ten seconds.";
    Catches = "catches", "", "How many catches there have been.";
    Stuck = "stuck", "", "The number of vehicles that have been trying to get somewhere for four seconds, and have not.";
    Acceleration = "acceleration", "px/s²", "The change of velocity of a group's first vehicle, over the last step.";
    TurningRadius = "turning_radius", "px", "The radius of the curve that a group's first vehicle is on.";
    Reversals = "reversals", "", "Flicker: how often the force on a group's first vehicle has jumped by over a fifth of the max force, and jumped back at the next step.";
    Offset = "offset", "px", "How far a group's first vehicle is short of (+) or past (−) a still target, along its line of approach.";
    OffFacing = "off_facing", "°", "The mean angle between the facing and the one that a link such as `face` wants.";
    Population = "population", "", "How many vehicles there are.";
    Removed = "removed", "", "How many vehicles a zone or a catch has removed.";
    Changes = "state_changes", "", "How many times a vehicle has changed its state.";
    RouteLength = "route_length", "px", "The mean length, from cell to cell, of the routes that `navigate` has last found.";
    Searched = "searched", "", "How many cells have been closed by the latest search of every vehicle that navigates, or by the one search of a terrain field that it follows.";
    NoWay = "no_way", "", "The number of vehicles for which `navigate` finds no way.";
    Flocks = "flocks", "", "How many flocks there are. A flock is those of one group who are joined by steps of under its `flock_gap`, and may be one vehicle.";
    LargestFlock = "largest_flock", "", "The share of the vehicles that are in the largest flock.";
    Collisions = "collisions", "", "How many times two bodies have run into each other; for a group, with anyone. Over 500 vehicles are watched only if some avoid each other, and a heap ends the count.";
    Arrivals = "arrivals", "", "How many vehicles have come within `reach` of the target that they head for. Each counts once, until it starts again.";
    Density = "density", "/(100 px)²", "Vehicles for each unit of area, in the first zone that is no line and does not remove, or else in the whole world.";
    Flow = "flow", "/s", "Crossings a second of all the zones that are lines, from the first tenth of the crossings so far to the last tenth.";
    LaneOrder = "lane_order", "", "1 when all who are close ahead of a vehicle or behind it go its way, about 0 in a crowd that is well mixed, and −1 when all come the other way.";
}

impl Measure {
    /// So many stand before a scene's own quantities in a table. The rest follow those, so that no column moves.
    pub const FIRST_COLUMNS: usize = Self::Flocks as usize;

    pub fn label(self) -> String {
        as_label(self.word())
    }

    /// For a reader who sees no more than this and a number.
    pub fn title(self) -> String {
        let title = match self {
            Self::Distance => "Distance to target",
            Self::Offset => "Offset from target",
            Self::Order => "Order of the flock",
            Self::Nearest => "Nearest neighbour",
            Self::OffPath => "Off centre line",
            Self::OffMark => "Distance off mark",
            Self::OffFacing => "Angle off facing",
            Self::Searched => "Cells closed",
            Self::Hidden => "Share hidden",
            Self::Arrival => "Arrival time",
            _ => return self.label(),
        };
        title.to_owned()
    }

    /// Whether it tells of the whole run so far, so that only its last value is of use.
    pub fn sums_up_the_run(self) -> bool {
        use Measure::*;
        matches!(
            self,
            Overshoot
                | Arrival
                | Exits
                | Catches
                | Reversals
                | Removed
                | Changes
                | Collisions
                | Arrivals
                | Flow
        )
    }

    /// Whether it says nothing of a lone vehicle.
    pub fn needs_several(self) -> bool {
        use Measure::*;
        matches!(
            self,
            Order | Rotation | Nearest | Overlaps | OverlapDepth | Flocks | LargestFlock | LaneOrder
        )
    }

    /// Whether it needs a search for every vehicle.
    pub fn is_expensive(self) -> bool {
        use Measure::*;
        matches!(
            self,
            Distance
                | Nearest
                | Overlaps
                | OverlapDepth
                | Contacts
                | OffPath
                | OffMark
                | Hidden
                | OffFacing
                | Flocks
                | LargestFlock
                | LaneOrder
        )
    }
}
