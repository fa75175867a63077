//! A group: vehicles of one build, steered by one chain of behaviours.

use std::sync::Arc;

use glam::Vec2;

use super::combine::Combine;
use super::link::Link;
use super::machine::{State, Transition};
use crate::behaviours::support::target::Target;
use crate::math::rect::Region;
use crate::model::body::Body;
use crate::model::build::Build;
use crate::model::chassis::{BodyKind, Chassis};
use crate::model::environment::named_or_first;
use crate::model::vehicle::Vehicle;
use crate::params::units::{FORCE, MASS, TORQUE};
use crate::params::{
    ANGLE, Colour, DISTANCE, GroupName, MARGIN, SPEED, StateName, TIME, choice, params, spelling,
};

/// No crowd squeezes a body to this share of its radius, so the core only keeps one from going through a wall.
const SOFT_BODYS_CORE: f32 = 0.5;

choice! {
    pub enum OnCatch {
        Restart = "restart",
        Remove = "remove",
    }
}

choice! {
    pub enum Look {
        Dart = "dart",
        Ball = "ball",
    }
}

params! {
    /// Vehicles that share a build and a chain of behaviours.
    pub struct Group {
        /// Any text without a dot.
        name: String = "vehicles".into();
        /// How many there are. Those not listed under `vehicles` start at random, at top speed.
        count: usize = 1, slider 1.0..=100_000.0, valid 0.0..=1_000_000.0;
        /// The vehicle never goes faster. This is a rule of the game, not of physics.
        max_speed: f32 = 200.0, "px/s", slider 0.0..=500.0, valid SPEED, called "Top speed";
        /// The most that all its behaviours together can push with.
        max_force: f32 = 300.0, slider 0.0..=1500.0, valid 0.0..=1e9, dimension FORCE;
        /// The same force turns a heavier vehicle more slowly.
        mass: f32 = 1.0, slider 0.1..=5.0, valid 0.001..=1e6, dimension MASS;
        /// The time in which it tries to reach a desired velocity.
        response_time: f32 = 0.25, "s", slider 0.02..=1.5, valid TIME;
        /// The vehicle never goes slower, like a bird that would stall.
        min_speed: f32 = 0.0, "px/s", slider 0.0..=300.0, valid SPEED, called "Least speed";
        /// The size of its body.
        radius: f32 = 10.0, "px", slider 2.0..=40.0, valid DISTANCE, called "Body radius";
        /// Whether bodies push each other apart.
        solid: bool = false;
        /// Add the weighted forces, serve them in order, push along their total with full force, or move the way it leads at top speed.
        combine: Combine = Combine::Sum;
        /// Two corners of the area where random vehicles start and leavers return; the whole world if left out.
        spawn: Option<Region> = None, "px";
        /// The direction in which they start; a random one if left out.
        heading: Option<f32> = None, "°", valid ANGLE;
        /// Two corners of an area in which a vehicle counts as having left, and starts again.
        exit: Option<Region> = None, "px";
        /// A group whose members are caught when one of these touches them.
        catches: GroupName = GroupName::default();
        /// How near its target counts as arriving. At 0, when the bodies touch.
        reach: f32 = 0.0, "px", slider 0.0..=100.0, valid MARGIN;
        /// How the body is drawn.
        look: Look = Look::Dart;
        /// The body's colour, as `"#rrggbb"`.
        colour: Option<Colour> = None;
        /// Each vehicle's own top speed is up to this share above or below the group's.
        speed_spread: f32 = 0.0, slider 0.0..=0.9, valid 0.0..=1.0;
        /// Each vehicle's own radius is up to this share above or below the group's.
        radius_spread: f32 = 0.0, slider 0.0..=0.9, valid 0.0..=0.9;
        /// Two corners of an area in which each vehicle gets a goal of its own, for a behaviour with `target = "goal"`.
        goals: Option<Region> = None, "px";
        /// What the force drives: a point mass, a mover that takes its desired velocity at once, a car that cannot slip sideways, or a ship whose facing is turned by torque.
        body: BodyKind = BodyKind::Point;
        /// From a car's rear axle, which is its position, to its front one.
        wheelbase: f32 = 20.0, "px", slider 5.0..=120.0, valid DISTANCE;
        /// How far a car's front wheels turn. Its least turning radius is wheelbase / tan(max steer).
        max_steer: f32 = 30.0, "°", slider 5.0..=70.0, valid 0.1..=89.0;
        /// The most that a ship can turn with. A torque of 1 gives a mass of 1 an angular acceleration of 1°/s².
        max_torque: f32 = 360.0, slider 0.0..=1500.0, valid 0.0..=1e9, dimension TORQUE;
        /// The facing of any body never turns faster. At 0 there is no limit.
        max_turn_rate: f32 = 0.0, "°/s", slider 0.0..=720.0, valid 0.0..=1e6;
        /// Whether one that it catches starts again, or is removed for good.
        on_catch: OnCatch = OnCatch::Restart;
        /// For the measures of flocks: two that are nearer than this are in one. Eight body radii if left out.
        flock_gap: Option<f32> = None, "px", valid DISTANCE;
    }
    with {
        /// The first members, placed by hand. Never more than `count`.
        vehicles: Arc<Vec<Start>>,
        chain: Vec<Link>,
        states: Vec<State>,
        transitions: Vec<Transition>,
    }
}

params! {
    /// Where one vehicle starts.
    pub struct Start {
        /// Its place.
        position: Vec2 = Vec2::ZERO, "px";
        /// Its velocity.
        velocity: Vec2 = Vec2::ZERO, "px/s", valid -100_000.0..=100_000.0;
        /// Its own top speed; the group's if left out.
        max_speed: Option<f32> = None, "px/s", valid SPEED;
        /// Its own size; the group's if left out.
        radius: Option<f32> = None, "px", valid DISTANCE;
        /// Its own goal, for a behaviour with `target = "goal"`.
        goal: Option<Vec2> = None, "px";
        /// The way it faces; along its velocity if left out. A point that moves turns to its velocity at once.
        heading: Option<f32> = None, "°", valid ANGLE;
        /// The state that it begins in; the group's first if left out.
        state: StateName = StateName::default();
    }
}

impl Group {
    /// One of its members, as behaviours know it.
    #[inline]
    pub fn vehicle(&self, body: Body, build: Build, id: u32, dt: f32) -> Vehicle {
        Vehicle {
            position: body.position,
            velocity: body.velocity,
            heading: body.heading,
            id,
            mass: self.mass,
            max_speed: build.max_speed,
            max_force: self.force_limit(dt),
            radius: build.radius,
            // In one step the whole correction would already be made.
            response_time: self.response_time.max(dt),
            can_stop: self.can_stop(),
            faces_apart: self.faces_apart(),
        }
    }

    /// The max force. A kinematic body has none of its own, and gets what it takes to turn right round.
    fn force_limit(&self, dt: f32) -> f32 {
        if self.body == BodyKind::Kinematic {
            self.mass * 2.0 * self.highest_speed() / self.response_time.max(dt)
        } else {
            self.max_force
        }
    }

    pub fn chassis(&self) -> Chassis {
        let Self { body, wheelbase, max_steer, max_torque, .. } = *self;
        let max_turn_rate = if self.max_turn_rate > 0.0 { self.max_turn_rate } else { f32::INFINITY };
        Chassis { kind: body, wheelbase, max_steer, max_torque, max_turn_rate }
    }

    /// Whether its vehicles may face another way than they go.
    fn faces_apart(&self) -> bool {
        match self.body {
            BodyKind::Ship => true,
            BodyKind::Car => false,
            BodyKind::Point | BodyKind::Kinematic => self.chain.iter().any(|link| link.behaviour.turns()),
        }
    }

    /// Whether it is Reynolds' simple vehicle and no more.
    pub fn is_plain_point(&self) -> bool {
        self.body == BodyKind::Point && self.max_turn_rate == 0.0 && !self.faces_apart()
    }

    /// The share of a body's radius that a wall stops. Under `social_force` the rest is squeezed, and pushes back.
    pub fn hard_core(&self) -> f32 {
        let is_soft = self.active_links().any(|(_, link)| link.behaviour.makes_bodies_soft());
        if is_soft { SOFT_BODYS_CORE } else { 1.0 }
    }

    /// Whether its bodies cannot be pushed every way.
    pub fn may_refuse_force(&self) -> bool {
        self.body == BodyKind::Car
            || (self.body == BodyKind::Point && self.max_turn_rate > 0.0 && !self.faces_apart())
    }

    /// Whether a key of the group means anything to its kind of body.
    pub fn has_use_for(&self, key: &str) -> bool {
        match key {
            "wheelbase" | "max_steer" => self.body == BodyKind::Car,
            "max_torque" => self.body == BodyKind::Ship,
            "max_force" => self.body != BodyKind::Kinematic,
            "on_catch" => !self.catches.0.is_empty(),
            _ => true,
        }
    }

    pub fn usual_build(&self) -> Build {
        Build { max_speed: self.max_speed, radius: self.radius, goal: None }
    }

    /// Whether its vehicles may differ in top speed, size or goal.
    pub fn varies(&self) -> bool {
        let has_own_build = |start: &Start| start.max_speed.is_some() || start.radius.is_some();
        let is_spread = self.speed_spread > 0.0 || self.radius_spread > 0.0;
        is_spread || self.has_goals() || self.vehicles.iter().any(has_own_build)
    }

    /// Whether a script may colour or label its vehicles.
    pub fn has_scripted_looks(&self) -> bool {
        self.active_links()
            .any(|(_, link)| link.behaviour.script_traits().is_some_and(|traits| traits.sets_looks))
    }

    pub fn has_goals(&self) -> bool {
        self.goals.is_some() || self.vehicles.iter().any(|start| start.goal.is_some())
    }

    /// None of its vehicles is larger.
    pub fn largest_radius(&self) -> f32 {
        let listed = self.vehicles.iter().filter_map(|start| start.radius);
        listed.fold(self.radius * (1.0 + self.radius_spread), f32::max)
    }

    /// None of its vehicles has a higher top speed.
    pub fn highest_speed(&self) -> f32 {
        let listed = self.vehicles.iter().filter_map(|start| start.max_speed);
        listed.fold(self.max_speed * (1.0 + self.speed_spread), f32::max)
    }

    /// Whether braking can bring a vehicle to rest.
    pub fn can_stop(&self) -> bool {
        self.min_speed == 0.0 && self.combine != Combine::Direction
    }

    /// The links that take part, with their places in the chain.
    pub fn active_links(&self) -> impl Iterator<Item = (usize, &Link)> {
        let any_solo = self.chain.iter().any(|link| link.settings.solo);
        let is_active = move |link: &Link| if any_solo { link.settings.solo } else { !link.settings.muted };
        self.chain.iter().enumerate().filter(move |(_, link)| is_active(link))
    }

    /// The place of the state of that name. With no name, the first.
    pub fn state_called(&self, name: &str) -> Option<usize> {
        named_or_first(name, self.states.iter().map(|state| state.name.as_str()))
    }

    /// A group with no states counts as having one.
    pub fn state_count(&self) -> usize {
        self.states.len().max(1)
    }

    /// Whether a link acts in the state at that place.
    pub fn acts_in(&self, link: &Link, state: usize) -> bool {
        let named = &link.settings.states;
        let names = self.states.iter().map(|state| state.name.as_str());
        named.is_empty() || named.iter().any(|name| spelling::position(name, names.clone()) == Some(state))
    }

    /// The links that take part in a state, with their places in the chain.
    pub fn links_in(&self, state: usize) -> impl Iterator<Item = (usize, &Link)> {
        self.active_links().filter(move |(_, link)| self.acts_in(link, state))
    }

    /// The target that its vehicles mean to stop on in a state, if they can.
    pub fn destination_in(&self, state: usize) -> Option<Target> {
        let (_, link) = self.links_in(state).find(|(_, link)| link.behaviour.stops())?;
        if self.can_stop() { link.target_under("target") } else { None }
    }

    /// The target of the first active link that approaches one, or else of the first that has one;
    /// and whether that link approaches it.
    pub fn goal(&self) -> Option<(Target, bool)> {
        goal_among(self.active_links())
    }

    /// The same, of the links that act in a state.
    pub fn goal_in(&self, state: usize) -> Option<(Target, bool)> {
        goal_among(self.links_in(state))
    }
}

fn goal_among<'a>(links: impl Iterator<Item = (usize, &'a Link)>) -> Option<(Target, bool)> {
    let mut first = None;
    for (_, link) in links {
        let Some(target) = link.target_under("target") else { continue };
        if link.behaviour.approaches() {
            return Some((target, true));
        }
        first.get_or_insert((target, false));
    }
    first
}
