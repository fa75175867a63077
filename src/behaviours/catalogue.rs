//! The list of every behaviour, and the one type that can hold any of them.

use glam::Vec2;

use super::support::senses::Senses;
use super::support::steer::{Flocking, Steer};
use crate::error::Error;
use crate::explain::Explain;
use crate::math::lanes::Number;
use crate::model::neighbours::index::FieldOfView;
use crate::model::neighbours::sum::{AnyRule, Candidate};
use crate::model::vehicle::Vehicle;
use crate::params::{Described, GroupName, Params, spelling};

/// Work that is compiled for each behaviour by itself, so that a loop in it asks which one only once.
pub trait BehaviourVisitor {
    fn visit<B: Steer>(self, behaviour: &B);
}

macro_rules! catalogue {
    ($($file:ident :: $name:ident,)*) => {
        /// Any behaviour, with its parameters. Its kind is the name of its file.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Behaviour { $($name(super::$file::$name),)* }

        impl Behaviour {
            pub const KINDS: &[&str] = &[$(stringify!($file)),*];

            pub fn of_kind(kind: &str) -> Result<Self, Error> {
                const MAKERS: &[fn() -> Behaviour] = &[$(|| Behaviour::$name(Default::default())),*];
                spelling::choose("behaviour", kind, Self::KINDS).map(|index| MAKERS[index]())
            }

            pub fn kind(&self) -> &'static str {
                match self { $(Self::$name(_) => stringify!($file),)* }
            }

            pub fn about(&self) -> &'static str {
                match self { $(Self::$name(_) => super::$file::$name::ABOUT.trim(),)* }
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
                match self { $(Self::$name(_) => super::$file::$name::MEMORY,)* }
            }

            pub fn approaches(&self) -> bool {
                match self { $(Self::$name(_) => super::$file::$name::APPROACHES,)* }
            }

            pub fn marks(&self) -> bool {
                match self { $(Self::$name(_) => super::$file::$name::MARKS,)* }
            }

            pub fn accept(&self, visitor: impl BehaviourVisitor) {
                match self { $(Self::$name(it) => visitor.visit(it),)* }
            }

            pub fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
                match self { $(Self::$name(it) => it.steer(me, senses, why),)* }
            }
        }
    };
}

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

    pub fn is_script(&self) -> bool {
        matches!(self, Self::Script(_))
    }

    pub fn is_mouse(&self) -> bool {
        matches!(self, Self::Mouse(_))
    }

    pub fn is_context(&self) -> bool {
        matches!(self, Self::Context(_))
    }

    /// Whom it looks at and how, if it is a flocking rule.
    pub fn looks(&self) -> Option<(&GroupName, FieldOfView)> {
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
    fn add_up<N: Number>(&self, view: FieldOfView, shortlist: &[Candidate<N>], sums: &mut [N; 3]) {
        match self {
            Behaviour::Separation(rule) => rule.add_up(view, shortlist, sums),
            Behaviour::Cohesion(rule) => rule.add_up(view, shortlist, sums),
            Behaviour::Alignment(rule) => rule.add_up(view, shortlist, sums),
            _ => {}
        }
    }
}
