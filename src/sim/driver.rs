//! A car, and the driver that turns a steering force into pedals and a wheel.
//!
//! The car is a *bicycle model*: a rear wheel that rolls straight, and a front wheel that steers. With the
//! wheel at an angle `δ`, the rear axle drives a circle of radius `wheelbase / tan δ`. It never slips
//! sideways, and it cannot turn without moving.
//!
//! So at full lock there is a circle on each side, and no way forward reaches what lies inside them. A
//! driver who only steered toward such a goal would go round it for ever. This one reverses at the opposite
//! lock, which swings the nose round, until the goal lies ahead.

use glam::Vec2;

use super::feelers::Feelers;
use crate::math::vector::{degrees_between, turned};
use crate::model::body::Body;
use crate::model::chassis::{Chassis, Controls, Manoeuvre};
use crate::model::environment::Environment;
use crate::model::vehicle::Vehicle;

/// In degrees. Within this of its nose, what it wants lies ahead, and it can stop reversing.
const AHEAD: f32 = 6.0;
/// In degrees. With no goal to go by, it reverses for whatever lies further round than this.
const WELL_BEHIND: f32 = 110.0;
/// In degrees. A force that is further round than this wants a tighter turn than the car is making.
const PULLED_BACK: f32 = 95.0;
/// As a share of the tightest turn that it can make.
const NEARLY_FULL_LOCK: f32 = 0.75;
/// It comes round to a goal that is over this many degrees from its nose at up to this share of its top speed,
/// while the steering uses this share of its max force.
const WELL_ROUND: f32 = 30.0;
const COMING_ROUND: f32 = 0.7;
const URGENT: f32 = 0.5;
/// As shares of its top speed: the least and the most that it swings round at.
const SWING_SPEEDS: [f32; 2] = [0.15, 0.4];
/// Within this share of its body's radius, it is on its goal and does not manoeuvre for the rest.
const PARKED: f32 = 0.05;
/// It backs off from a solid by at least this share of its turning radius.
const BACK_OFF: f32 = 0.4;
/// It plans a turn with this share of its force, or of its max turn rate, and keeps the rest for corrections.
const GRIP_SHARE: f32 = 0.8;
/// A car that cannot reverse takes its circle for this much wider, so as to be well outside before it turns.
const RUN_OUT: f32 = 1.3;

pub struct Driver<'a> {
    pub me: &'a Vehicle,
    pub chassis: Chassis,
    pub min_speed: f32,
    pub environment: &'a Environment,
    pub dt: f32,
}

impl Driver<'_> {
    /// The car with its new velocity and facing.
    pub fn drive(&self, force: Vec2, goal: Option<Vec2>, controls: &mut Controls) -> Body {
        let me = self.me;
        let wish = me.wish(force);
        let to_goal = goal.map(|goal| goal - me.position);
        controls.manoeuvre = self.choose(controls, force, wish, to_goal);

        let bearing = if goal.is_none() { self.bearing_off_a_wall(force, controls) } else { None };
        let bearing = bearing.unwrap_or(self.bearing(wish));
        let [slowest, fastest] = SWING_SPEEDS.map(|share| share * me.max_speed);
        let wanted_speed = match controls.manoeuvre {
            Manoeuvre::Drive if self.is_parked(to_goal) => wish.dot(me.heading),
            Manoeuvre::Drive => {
                wish.length().max(self.speed_to_come_round(force, to_goal)).min(self.speed_to_hit(to_goal))
            }
            Manoeuvre::RunOut => wish.length(),
            Manoeuvre::BackUp => wish.dot(me.heading),
            Manoeuvre::SwingRound | Manoeuvre::BackOff(_) => -wish.length().clamp(slowest, fastest),
            Manoeuvre::TurnAway(_) => -fastest.min(self.speed_at_full_lock()),
        };
        let wanted_turn_rate = match controls.manoeuvre {
            Manoeuvre::Drive if self.is_parked(to_goal) => 0.0,
            Manoeuvre::Drive => self.turn_rate_toward(bearing, to_goal),
            Manoeuvre::RunOut => 0.0,
            Manoeuvre::BackUp => self.bearing(-to_goal.unwrap_or(wish)) / me.response_time,
            Manoeuvre::SwingRound => self.bearing(to_goal.unwrap_or(force)) / self.dt,
            Manoeuvre::BackOff(_) => self.bearing(force) / self.dt,
            Manoeuvre::TurnAway(facing) => self.bearing(facing) / self.dt,
        };
        self.roll(wanted_speed, wanted_turn_rate, controls)
    }

    /// For a goal behind it, the steering brakes with all its force, since a point would stop and go back.
    /// A car that obeyed would creep round its circle.
    fn speed_to_come_round(&self, force: Vec2, to_goal: Option<Vec2>) -> f32 {
        let me = self.me;
        let radius = self.chassis.least_turning_radius();
        let is_far_round =
            |&offset: &Vec2| self.bearing(offset).abs() > WELL_ROUND && offset.length() > 2.0 * radius;
        let is_urgent = force.length() >= URGENT * me.max_force;
        if is_urgent && to_goal.filter(is_far_round).is_some_and(|offset| self.feelers().is_in_sight(offset))
        {
            self.speed_at_full_lock().min(COMING_ROUND * me.max_speed)
        } else {
            0.0
        }
    }

    /// The most that its force can hold on its tightest circle, from v² = a r.
    fn speed_at_full_lock(&self) -> f32 {
        (self.me.max_force / self.me.mass * self.chassis.least_turning_radius()).sqrt()
    }

    /// The most at which it can hold the one circle that leads through its goal.
    fn speed_to_hit(&self, to_goal: Option<Vec2>) -> f32 {
        let Some(offset) = to_goal.filter(|&offset| self.feelers().is_in_sight(offset)) else {
            return f32::INFINITY;
        };
        let radius = 1.0 / self.curvature_to(offset).abs();
        let by_force = (GRIP_SHARE * self.me.max_force / self.me.mass * radius).sqrt();
        by_force.min(GRIP_SHARE * self.chassis.max_turn_rate.to_radians() * radius)
    }

    /// Of that circle: one over its radius, and negative if it is on the left.
    fn curvature_to(&self, offset: Vec2) -> f32 {
        2.0 * self.me.heading.perp_dot(offset) / offset.length_squared()
    }

    /// It means to turn through the `bearing` in a response time. Near a goal on that same side it may have to
    /// turn harder, along the one circle that leads through the goal.
    fn turn_rate_toward(&self, bearing: f32, to_goal: Option<Vec2>) -> f32 {
        let usual = bearing / self.me.response_time;
        let Some(offset) = to_goal.filter(|&offset| self.feelers().is_in_sight(offset)) else { return usual };
        let through_goal = (self.speed() * self.curvature_to(offset)).to_degrees();
        if through_goal / usual > 1.0 { through_goal } else { usual }
    }

    /// The bicycle model. `wanted_turn_rate` is in °/s.
    fn roll(&self, wanted_speed: f32, wanted_turn_rate: f32, controls: &mut Controls) -> Body {
        let me = self.me;
        let max_acceleration = me.max_force / me.mass;
        let acceleration =
            ((wanted_speed - self.speed()) / me.response_time).clamp(-max_acceleration, max_acceleration);
        let least = if self.min_speed > 0.0 { self.min_speed.min(me.max_speed) } else { -me.max_speed };
        let speed = (self.speed() + acceleration * self.dt).clamp(least, me.max_speed);

        let max_turn_rate = (speed.abs() / self.turning_radius_at(speed)).to_degrees();
        let turn_rate = wanted_turn_rate.clamp(-max_turn_rate, max_turn_rate);
        let is_circling = speed > 0.0 && turn_rate.abs() >= NEARLY_FULL_LOCK * max_turn_rate;
        controls.circled = if is_circling { controls.circled + turn_rate * self.dt } else { 0.0 };
        // At a crawl the wheel stays as it is, or it would flick from lock to lock for nothing.
        if speed.abs() > PARKED * me.radius {
            controls.steer =
                libm::atanf(self.chassis.wheelbase * turn_rate.to_radians() / speed).to_degrees();
        }
        let heading = turned(me.heading, turn_rate * self.dt);
        Body { position: me.position, velocity: heading * speed, heading }
    }

    /// The widest of three circles: the wheels', the one that its force can hold, and the turn rate's.
    fn turning_radius_at(&self, speed: f32) -> f32 {
        let by_force = speed * speed * self.me.mass / self.me.max_force;
        let by_turn_rate = speed.abs() / self.chassis.max_turn_rate.to_radians();
        self.chassis.least_turning_radius().max(by_force).max(by_turn_rate)
    }

    fn choose(&self, controls: &Controls, force: Vec2, wish: Vec2, to_goal: Option<Vec2>) -> Manoeuvre {
        let last = controls.manoeuvre;
        if !self.me.can_stop {
            let radius = self.turning_radius_at(self.min_speed.min(self.me.max_speed));
            let radius = if last == Manoeuvre::RunOut { RUN_OUT * radius } else { radius };
            let is_inside = to_goal.is_some_and(|offset| self.is_inside_circle(offset, radius));
            return if is_inside { Manoeuvre::RunOut } else { Manoeuvre::Drive };
        }
        if force == Vec2::ZERO || self.is_parked(to_goal) {
            return if self.speed() < 0.0 && to_goal.is_none() {
                Manoeuvre::BackUp
            } else {
                Manoeuvre::Drive
            };
        }
        let is_reversing = last != Manoeuvre::Drive;
        if is_reversing && self.feelers().is_blocked(-self.me.heading, to_goal) {
            return Manoeuvre::Drive;
        }
        if let Manoeuvre::BackOff(left) = last
            && (left > 0.0 || self.bearing(force).abs() > AHEAD)
        {
            return Manoeuvre::BackOff(left - self.speed().abs() * self.dt);
        }
        if let Manoeuvre::TurnAway(facing) = last
            && self.bearing(facing).abs() > AHEAD
        {
            return last;
        }
        let radius = self.chassis.least_turning_radius();
        if self.feelers().is_blocked(self.me.heading, to_goal) {
            // With no goal, the steering may go by the nose, and so say nothing of which way to turn.
            let way_off = if to_goal.is_none() { self.way_off(force) } else { None };
            return way_off.map_or(Manoeuvre::BackOff(BACK_OFF * radius), Manoeuvre::TurnAway);
        }
        // With a wall close behind, it drives on until it has room for a reverse that is worth making.
        if !is_reversing && !self.feelers().has_room_behind(BACK_OFF * radius) {
            return Manoeuvre::Drive;
        }
        // After half a lap, it is going round something that the steering wants and has not named.
        if to_goal.is_none() && controls.circled.abs() > 180.0 && self.bearing(force).abs() > PULLED_BACK {
            return Manoeuvre::SwingRound;
        }
        self.choose_in_the_open(
            last,
            force,
            wish,
            to_goal.filter(|&offset| self.feelers().is_in_sight(offset)),
        )
    }

    fn choose_in_the_open(
        &self,
        last: Manoeuvre,
        force: Vec2,
        wish: Vec2,
        to_goal: Option<Vec2>,
    ) -> Manoeuvre {
        let radius = self.chassis.least_turning_radius();
        let is_swinging =
            last == Manoeuvre::SwingRound && self.bearing(to_goal.unwrap_or(force)).abs() > AHEAD;
        match to_goal {
            _ if is_swinging => Manoeuvre::SwingRound,
            Some(offset) if self.is_inside_circle(offset, radius) => Manoeuvre::SwingRound,
            Some(offset) if offset.dot(self.me.heading) < 0.0 && offset.length() < 2.0 * radius => {
                Manoeuvre::BackUp
            }
            None if self.is_wish_to_go_back(wish, force) => Manoeuvre::SwingRound,
            Some(_) | None => Manoeuvre::Drive,
        }
    }

    /// Steering that only wants to go on would have it scrape along a wall for ever.
    fn bearing_off_a_wall(&self, force: Vec2, controls: &Controls) -> Option<f32> {
        let bearing = self.bearing(self.way_off(force)?);
        // In a corner each wall would send it back to the other, so it keeps to the turn that it has begun.
        let is_in_a_turn = controls.circled != 0.0 && self.feelers().is_blocked(self.me.heading, None);
        Some(if is_in_a_turn { bearing.copysign(controls.circled) } else { bearing })
    }

    fn way_off(&self, force: Vec2) -> Option<Vec2> {
        self.feelers().way_off(force, self.chassis.least_turning_radius())
    }

    /// Negative in reverse.
    fn speed(&self) -> f32 {
        self.me.velocity.dot(self.me.heading)
    }

    /// From its nose, in degrees.
    fn bearing(&self, way: Vec2) -> f32 {
        if way == Vec2::ZERO { 0.0 } else { degrees_between(self.me.heading, way) }
    }

    fn is_parked(&self, to_goal: Option<Vec2>) -> bool {
        to_goal.is_some_and(|offset| offset.length() <= PARKED * self.me.radius)
    }

    /// A tiny wish is one to stop, whose direction is only rounding. In reverse, a wish still lies behind
    /// while a weak force pulls ahead.
    fn is_wish_to_go_back(&self, wish: Vec2, force: Vec2) -> bool {
        let is_behind = self.bearing(wish).abs() > WELL_BEHIND && force.dot(self.me.heading) < 0.0;
        is_behind && wish.length() > PARKED * self.me.radius
    }

    /// The circle on that side has its centre one radius abeam. A point that it would all but touch is outside.
    fn is_inside_circle(&self, offset: Vec2, radius: f32) -> bool {
        let ahead = offset.dot(self.me.heading);
        let abeam = offset.perp_dot(self.me.heading).abs();
        Vec2::new(ahead, abeam - radius).length() < radius - PARKED * self.me.radius / 2.0
    }

    fn feelers(&self) -> Feelers<'_> {
        Feelers { me: self.me, environment: self.environment }
    }
}

/// Tyres grip: whatever a wall or another body has knocked sideways is lost.
pub fn grip(car: &mut Body) {
    car.velocity = car.heading * car.velocity.dot(car.heading);
}
