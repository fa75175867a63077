//! The list of the behaviours that are written in Rust. A new one needs a line in `built_in!`, below.

use glam::Vec2;

use super::shared_rule::SharedRule;
use super::support::senses::Senses;
use super::support::state::State;
use super::support::steer::{BehaviourVisitor, Steer, as_known_to};
use crate::error::Error;
use crate::explain::Explain;
use crate::model::vehicle::Vehicle;
use crate::params::{Described, Params, spelling};

/// Makes the two enums, and writes out each `match` that would need an arm for every behaviour.
macro_rules! built_in {
    ($($file:ident :: $name:ident,)*) => {
        /// Any built-in behaviour, with its parameters. Its kind is the name of its file.
        #[derive(Clone, Debug, PartialEq)]
        pub enum BuiltIn {
            $($name(super::$file::$name),)*
        }

        /// The state of any built-in behaviour, for a script that uses one as a building block.
        #[derive(Clone)]
        pub enum BuiltInState {
            $($name(<super::$file::$name as Steer>::State),)*
        }

        impl BuiltIn {
            pub const KINDS: &[&str] = &[$(stringify!($file)),*];

            /// For each of the `KINDS`, what makes one with its default parameters.
            pub const CONSTRUCTORS: &[fn() -> Self] = &[$(|| Self::$name(Default::default())),*];

            pub fn kind(&self) -> &'static str {
                match self { $(Self::$name(_) => stringify!($file),)* }
            }

            pub fn about(&self) -> &'static str {
                match self { $(Self::$name(_) => super::$file::$name::ABOUT,)* }
            }

            pub fn source(&self) -> &'static str {
                match self { $(Self::$name(_) => include_str!(concat!(stringify!($file), ".rs")),)* }
            }

            pub fn params(&self) -> &dyn Params {
                match self { $(Self::$name(behaviour) => behaviour,)* }
            }

            pub fn params_mut(&mut self) -> &mut dyn Params {
                match self { $(Self::$name(behaviour) => behaviour,)* }
            }

            pub fn approaches(&self) -> bool {
                match self { $(Self::$name(_) => super::$file::$name::APPROACHES,)* }
            }

            pub fn travels(&self) -> bool {
                match self { $(Self::$name(_) => super::$file::$name::TRAVELS,)* }
            }

            pub fn stops(&self) -> bool {
                match self { $(Self::$name(_) => super::$file::$name::STOPS,)* }
            }

            pub fn marks(&self) -> bool {
                match self { $(Self::$name(_) => super::$file::$name::MARKS,)* }
            }

            pub fn turns(&self) -> bool {
                match self { $(Self::$name(_) => super::$file::$name::TURNS,)* }
            }

            pub fn corrects(&self) -> bool {
                match self { $(Self::$name(_) => super::$file::$name::CORRECTS,)* }
            }

            pub fn state_outlives_respawn(&self) -> bool {
                match self { $(Self::$name(_) => super::$file::$name::STATE_OUTLIVES_RESPAWN,)* }
            }

            pub fn smoothing(&self) -> f32 {
                match self { $(Self::$name(_) => super::$file::$name::SMOOTHING,)* }
            }

            pub fn accept<V: BehaviourVisitor>(&self, visitor: V) -> V::Output {
                match self { $(Self::$name(behaviour) => visitor.visit(behaviour),)* }
            }

            /// The state that it starts with, if it keeps any.
            pub fn initial_state(&self) -> Option<BuiltInState> {
                match self {
                    $(Self::$name(_) if !<super::$file::$name as Steer>::State::IS_EMPTY => {
                        Some(BuiltInState::$name(Default::default()))
                    })*
                    _ => None,
                }
            }

            /// Whether `state` is the state of this kind of behaviour.
            pub fn owns(&self, state: &BuiltInState) -> bool {
                matches!((self, state), $((Self::$name(_), BuiltInState::$name(_)))|*)
            }

            /// Steers one vehicle. `state` is its own, or `None` if it keeps none.
            pub fn steer(
                &self,
                me: &Vehicle,
                senses: Senses,
                state: Option<&mut BuiltInState>,
                why: &mut impl Explain,
            ) -> Vec2 {
                match (self, state) {
                    $((Self::$name(behaviour), Some(BuiltInState::$name(state))) => {
                        steer_with(behaviour, me, senses, state, why)
                    })*
                    $((Self::$name(behaviour), None) => {
                        steer_with(behaviour, me, senses, &mut Default::default(), why)
                    })*
                    (_, Some(_)) => unreachable!("{} was given another behaviour's state", self.kind()),
                }
            }
        }
    };
}

built_in! {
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
    navigate::Navigate,
    face::Face,
    match_facing::MatchFacing,
    face_forward::FaceForward,
    orca::Orca,
    social_force::SocialForce,
}

fn steer_with<B: Steer>(
    behaviour: &B,
    me: &Vehicle,
    mut senses: Senses,
    state: &mut B::State,
    why: &mut impl Explain,
) -> Vec2 {
    let mut senses = senses.lend_with(state.clone());
    let force = behaviour.steer(&as_known_to::<B>(me), &mut senses, why);
    *state = senses.state;
    force
}

impl BuiltIn {
    pub fn of_kind(kind: &str) -> Result<Self, Error> {
        let index = spelling::choose("behaviour", kind, Self::KINDS)?;
        Ok(Self::CONSTRUCTORS[index]())
    }

    /// A rule that counts its nearest has no radius to share a search by.
    pub fn shared_rule(&self) -> Option<SharedRule<'_>> {
        match self {
            Self::Separation(rule) if rule.nearest == 0 => Some(SharedRule::Separation(rule)),
            Self::Cohesion(rule) if rule.nearest == 0 => Some(SharedRule::Cohesion(rule)),
            Self::Alignment(rule) if rule.nearest == 0 => Some(SharedRule::Alignment(rule)),
            _ => None,
        }
    }
}
