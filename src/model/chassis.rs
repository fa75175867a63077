//! The kinds of body that one and the same steering force can drive, and what each can do.

use glam::Vec2;

use crate::params::choice;

choice! {
    pub enum BodyKind {
        Point = "point",
        Kinematic = "kinematic",
        Car = "car",
        Ship = "ship",
    }
}

/// What a group's bodies have beside a mass and a top speed. Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chassis {
    pub kind: BodyKind,
    pub wheelbase: f32,
    pub max_steer: f32,
    pub max_torque: f32,
    /// Infinite, where there is no limit.
    pub max_turn_rate: f32,
}

impl Chassis {
    pub const POINT: Self = Self {
        kind: BodyKind::Point,
        wheelbase: 0.0,
        max_steer: 0.0,
        max_torque: 0.0,
        max_turn_rate: f32::INFINITY,
    };

    /// Of the circle that a car's rear axle drives at full lock.
    pub fn least_turning_radius(&self) -> f32 {
        self.wheelbase / libm::tanf(self.max_steer.to_radians())
    }
}

impl Default for Chassis {
    fn default() -> Self {
        Self::POINT
    }
}

/// What a body that is more than a point keeps from step to step. Clockwise is positive.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// How fast a ship's facing turns, in °/s.
    pub spin: f32,
    /// What last changed that.
    pub torque: f32,
    /// The angle of a car's front wheels, in degrees.
    pub steer: f32,
    pub manoeuvre: Manoeuvre,
    /// How far a car has driven round without a break, at or near full lock, in degrees.
    pub circled: f32,
}

/// What a car's driver is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Manoeuvre {
    #[default]
    Drive,
    /// Reversing to a goal that is close behind.
    BackUp,
    /// Reversing at full lock, since the goal lay inside the turning circle.
    SwingRound,
    /// Reversing from something solid, for at least so many more pixels.
    BackOff(f32),
    /// Reversing from something solid, with no goal to go by, until it has this facing.
    TurnAway(Vec2),
    /// Driving straight on until the goal is outside the turning circle, since it cannot reverse.
    RunOut,
}

/// What a behaviour such as `face` asks for in place of a force.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Turn {
    /// From the facing to the one that it wants, in degrees. A body with no inertia turns by that.
    pub angle: f32,
    /// For a ship.
    pub torque: f32,
}

/// Several turns, on the way to their weighted mean. A sum would carry two links that agree past their aim.
#[derive(Clone, Copy, Default)]
pub struct TurnBlend {
    sum: Turn,
    weight: f32,
}

impl TurnBlend {
    pub fn add(&mut self, turn: Turn, weight: f32) {
        self.sum.angle += turn.angle * weight;
        self.sum.torque += turn.torque * weight;
        self.weight += weight;
    }

    /// Nothing, if no link with any weight has asked for a turn.
    pub fn mean(self) -> Option<Turn> {
        let Self { sum, weight } = self;
        (weight > 0.0).then(|| Turn { angle: sum.angle / weight, torque: sum.torque / weight })
    }
}
