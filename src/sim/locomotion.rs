//! Reynolds' lowest layer: what each kind of body makes of the force that the steering wants.

use glam::Vec2;

use super::driver::Driver;
use crate::math::vector::{degrees_between, limit, turned};
use crate::model::body::Body;
use crate::model::chassis::{BodyKind, Controls, Turn};
use crate::model::environment::Environment;
use crate::model::vehicle::Vehicle;
use crate::scene::group::Group;

/// What the steering asks of a body.
#[derive(Clone, Copy)]
pub struct Demand {
    pub force: Vec2,
    pub turn: Option<Turn>,
    /// The place that it means to reach, which a car needs in order to manoeuvre.
    pub goal: Option<Vec2>,
}

/// One step of a group's bodies.
#[derive(Clone, Copy)]
pub struct Locomotion<'a> {
    pub group: &'a Group,
    pub environment: &'a Environment,
    pub dt: f32,
}

impl Locomotion<'_> {
    /// The body with its new velocity and facing. It has not moved yet.
    pub fn respond(&self, me: &Vehicle, demand: Demand, controls: &mut Controls) -> Body {
        let chassis = self.group.chassis();
        if chassis.kind == BodyKind::Car {
            let Self { group, environment, dt } = *self;
            let driver = Driver { me, chassis, min_speed: group.min_speed, environment, dt };
            return driver.drive(demand.force, demand.goal, controls);
        }
        let mut body = me.body();
        let mut wanted = me.velocity + self.acceleration(me, demand.force) * self.dt;
        let max_turn = chassis.max_turn_rate * self.dt;
        if chassis.kind == BodyKind::Ship {
            body.heading = turned(me.heading, self.spin(demand.turn, controls) * self.dt);
        } else if let Some(turn) = demand.turn {
            body.heading = turned(me.heading, turn.angle.clamp(-max_turn, max_turn));
        } else if max_turn.is_finite() && wanted != Vec2::ZERO {
            body.heading = turned(me.heading, degrees_between(me.heading, wanted).clamp(-max_turn, max_turn));
            // A point loses what lies across its new heading. A kinematic body keeps its desired speed.
            let is_kinematic = chassis.kind == BodyKind::Kinematic;
            let speed = if is_kinematic { wanted.length() } else { wanted.dot(body.heading).max(0.0) };
            wanted = body.heading * speed;
        }
        body.velocity = limit(wanted, me.max_speed);
        body.keep_up(self.group.min_speed.min(me.max_speed));
        body
    }

    /// A kinematic body makes in one step the change that the force would take a response time for.
    pub fn acceleration(&self, me: &Vehicle, force: Vec2) -> Vec2 {
        let haste = if self.group.body == BodyKind::Kinematic { me.response_time / self.dt } else { 1.0 };
        force / me.mass * haste
    }

    /// A ship's new spin. With no link to turn it, it stops the spin that it has.
    fn spin(&self, turn: Option<Turn>, controls: &mut Controls) -> f32 {
        let Group { mass, max_torque, .. } = *self.group;
        let max_spin = self.group.chassis().max_turn_rate;
        let wanted = turn.map_or(-mass * controls.spin / self.dt, |turn| turn.torque);
        controls.torque = wanted.clamp(-max_torque, max_torque);
        controls.spin = (controls.spin + controls.torque / mass * self.dt).clamp(-max_spin, max_spin);
        controls.spin
    }

    /// Whether the facing simply follows the velocity, once that has slid along any wall.
    pub fn faces_its_velocity(&self, turn: Option<Turn>) -> bool {
        let is_free = matches!(self.group.body, BodyKind::Point | BodyKind::Kinematic);
        is_free && turn.is_none() && self.group.max_turn_rate == 0.0
    }
}
