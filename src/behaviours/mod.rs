//! The steering behaviours, one file each. Start with `seek.rs`, then `arrive.rs`.
//!
//! A behaviour reads the world and returns a force. It never moves the vehicle, and never sees what
//! the other behaviours asked for. To add one, write its file, add its line to the catalogue below,
//! give it a colour in `assets/themes.toml`, and show it in a scene.

mod escort;
#[cfg(test)]
mod rig;
pub mod senses;
pub mod target;

use glam::Vec2;

use crate::explain::Explain;
use crate::model::lanes::Number;
use crate::model::neighbours::Sight;
use crate::model::tally::{AnyRule, Candidate, Rule};
use crate::model::vehicle::Vehicle;
use crate::params::{Described, GroupName, Params, spelling};
use senses::Senses;

pub trait Steer {
    /// How many numbers it keeps for each vehicle from step to step. They start at zero.
    const MEMORY: usize = 0;
    /// Whether it means to reach its target, so that getting no nearer counts as being stuck.
    const APPROACHES: bool = false;
    /// Whether it marks a place where the vehicle should be, for the `off_mark` measure.
    const MARKS: bool = false;

    /// The force that it asks for, before any limit or weight.
    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2;
}

/// A behaviour that sums a [`Rule`] over its neighbours. One search serves all of these at once.
pub trait Flocking: Rule {
    fn looks(&self) -> (&GroupName, Sight);
}

/// Work that is compiled for each behaviour by itself, so that a loop in it asks which one only once.
pub trait Borrower {
    fn borrow<B: Steer>(self, behaviour: &B);
}

/// What most behaviours need, so that each file can begin with its idea.
mod prelude {
    pub use glam::Vec2;

    pub use super::senses::Senses;
    pub use super::target::Target;
    pub use super::{Flocking, Steer};
    pub use crate::explain::{Explain, Note};
    pub use crate::model::geometry::{direction, unit};
    pub use crate::model::lanes::{Number, Vector};
    pub use crate::model::neighbours::Sight;
    pub use crate::model::tally::{Neighbour, Rule};
    pub use crate::model::vehicle::Vehicle;
    pub use crate::params::{ANGLE, DISTANCE, FULL_ANGLE, GroupName, LOOK_AHEAD, MARGIN};
    pub(crate) use crate::params::{choice, params};
}

macro_rules! catalogue {
    ($($file:ident :: $name:ident,)*) => {
        /// Any behaviour, with its parameters. Its kind is the name of its file.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Behaviour { $($name($file::$name),)* }

        impl Behaviour {
            pub const KINDS: &[&str] = &[$(stringify!($file)),*];

            pub fn of_kind(kind: &str) -> Result<Self, String> {
                const MAKERS: &[fn() -> Behaviour] = &[$(|| Behaviour::$name(Default::default())),*];
                spelling::choose("behaviour", kind, Self::KINDS).map(|index| MAKERS[index]())
            }

            pub fn kind(&self) -> &'static str {
                match self { $(Self::$name(_) => stringify!($file),)* }
            }

            pub fn about(&self) -> &'static str {
                match self { $(Self::$name(_) => $file::$name::ABOUT.trim(),)* }
            }

            /// The text of its own file, for the inspector.
            pub fn source(&self) -> &'static str {
                match self { $(Self::$name(_) => include_str!(concat!(stringify!($file), ".rs")),)* }
            }

            pub fn params(&self) -> &dyn Params {
                match self { $(Self::$name(it) => it,)* }
            }

            pub fn params_mut(&mut self) -> &mut dyn Params {
                match self { $(Self::$name(it) => it,)* }
            }

            pub fn memory(&self) -> usize {
                match self { $(Self::$name(_) => $file::$name::MEMORY,)* }
            }

            pub fn approaches(&self) -> bool {
                match self { $(Self::$name(_) => $file::$name::APPROACHES,)* }
            }

            pub fn marks(&self) -> bool {
                match self { $(Self::$name(_) => $file::$name::MARKS,)* }
            }

            pub fn lend_to(&self, borrower: impl Borrower) {
                match self { $(Self::$name(it) => borrower.borrow(it),)* }
            }

            pub fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
                match self { $(Self::$name(it) => it.steer(me, senses, why),)* }
            }
        }
    };
}

mod alignment;
mod arrive;
mod avoid_collisions;
mod avoid_obstacles;
mod cohesion;
mod contain;
mod context;
mod cruise;
mod evade;
mod flee;
mod follow_flow;
mod follow_leader;
mod follow_path;
mod follow_wall;
mod formation;
mod hide;
mod interpose;
mod keep_lane;
mod match_velocity;
mod mouse;
mod pursue;
mod queue;
pub mod script;
mod seek;
mod separation;
mod thrust;
mod wander;

catalogue! {
    seek::Seek,
    flee::Flee,
    pursue::Pursue,
    evade::Evade,
    arrive::Arrive,
    wander::Wander,
    cruise::Cruise,
    thrust::Thrust,
    match_velocity::MatchVelocity,
    mouse::Mouse,
    follow_flow::FollowFlow,
    follow_path::FollowPath,
    keep_lane::KeepLane,
    separation::Separation,
    cohesion::Cohesion,
    alignment::Alignment,
    queue::Queue,
    avoid_obstacles::AvoidObstacles,
    avoid_collisions::AvoidCollisions,
    contain::Contain,
    follow_wall::FollowWall,
    context::Context,
    follow_leader::FollowLeader,
    formation::Formation,
    interpose::Interpose,
    hide::Hide,
    script::Script,
}

impl Behaviour {
    pub fn catalogue() -> impl Iterator<Item = Self> {
        Self::KINDS.iter().filter_map(|kind| Self::of_kind(kind).ok())
    }

    /// Whom it looks at and how, if it is a flocking rule.
    pub fn looks(&self) -> Option<(&GroupName, Sight)> {
        match self {
            Self::Separation(rule) => Some(rule.looks()),
            Self::Cohesion(rule) => Some(rule.looks()),
            Self::Alignment(rule) => Some(rule.looks()),
            _ => None,
        }
    }
}

impl AnyRule for &Behaviour {
    #[inline(always)]
    fn add_up<N: Number>(&self, sight: Sight, shortlist: &[Candidate<N>], sums: &mut [N; 3]) {
        match self {
            Behaviour::Separation(rule) => rule.add_up(sight, shortlist, sums),
            Behaviour::Cohesion(rule) => rule.add_up(sight, shortlist, sums),
            Behaviour::Alignment(rule) => rule.add_up(sight, shortlist, sums),
            _ => {}
        }
    }
}
