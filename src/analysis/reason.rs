//! "Why did that one turn?": what the next step does to a vehicle's velocity, and what is behind it.
//!
//! The change is taken from the new velocity and not from the force, since a limit on the speed may
//! undo a force. It has a part along the velocity and a part across it. The larger says what happens,
//! and the link that pushes hardest that way is the cause.

use glam::Vec2;

use super::breakdown::ForceBreakdown;
use crate::behaviours::navigate::NavigateState;
use crate::math::vector::unit;
use crate::model::body::Body;
use crate::model::chassis::{BodyKind, Controls, Manoeuvre};
use crate::scene::group::Group;
use crate::sim::motion::move_by;
use crate::sim::world::World;

/// In px/s. Nobody sees a slower vehicle move.
const REST_SPEED: f32 = 0.5;
/// Nor is a slow vehicle at rest until it is below this share of its top speed.
const REST_SHARE: f32 = 0.005;
/// One that has all but settled, at up to this many times that speed, has no course to speak of.
const CREEP_FACTOR: f32 = 4.0;
/// A velocity that changes by less than this share in a second is steady. As a turn, it is about 1°.
const STEADY_SHARE: f32 = 0.02;
/// A velocity that was called steady is no longer so once it changes this many times as fast.
const STEADY_LEEWAY: f32 = 5.0;
/// A link that was named as a cause is no longer one once it pushes less than this share of the hardest push.
const CAUSE_LEEWAY: f32 = 0.5;
/// A turn or a change of speed is no longer worth saying once it is less than this share of the whole change.
const CHANGE_LEEWAY: f32 = 0.3;
/// A link with more than this share of the push one way is its only cause worth a mention.
const SOLE_SHARE: f32 = 0.95;
/// Forces cancel if their total is less than this share of the largest.
const CANCELLED_SHARE: f32 = 0.2;
/// A cause is called nearly cancelled once the total is less than this share of it.
/// That then holds up to `CANCELLED_SHARE`, so that the sentence does not flicker.
const NARROW_SHARE: f32 = 0.1;
/// A speed within this share of a limit is at the limit.
const AT_LIMIT: f32 = 1e-4;
/// In body radii. A crowd can shove a neighbour this much nearer within a step.
const SHOVE_RADII: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    pub outcome: Outcome,
    /// With one, the outcome is only what the steering tries to do.
    pub hindrance: Option<Hindrance>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Changes(Turn, Cause),
    KeepsGoing(Balance),
    Rests(Balance),
    /// A car does other than follow the force.
    Manoeuvres(Manoeuvre),
    /// Its velocity stays as it is, but this link turns its facing, or brakes its spin.
    Swivels(Turn, usize),
    /// It stands still while this link searches for a route.
    Waits(usize),
    /// It stands still, since this link has found no route.
    HasNoWay(usize),
}

/// Left and right are the vehicle's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
    Slower,
    Faster,
    SetsOff,
    Reverses,
}

/// Each `usize` in this file is a link's place in the chain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Only(usize),
    Mostly(usize),
    /// The other forces nearly cancel it.
    Narrowly(usize),
    AboveTopSpeed,
    BelowLeastSpeed,
    /// The group combines by direction, and so wants top speed whatever its links say.
    WantsTopSpeed,
    /// No link pushes that way: it is the nearest that its body can do.
    ItsBody,
}

/// Why the velocity stays as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Balance {
    NoForce,
    /// The others cancel this one, which is the largest.
    Cancelled(usize),
    AtTopSpeed(usize),
    AtLeastSpeed(usize),
    Slight(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    /// An obstacle, a wall or a bouncing edge.
    Solid,
    Bodies,
}

impl Reason {
    pub fn of(breakdown: &ForceBreakdown, world: &World) -> Self {
        let step = Step::of(breakdown, world);
        Self { outcome: step.outcome(), hindrance: step.hindrance(world) }
    }

    /// Whether its outcome is true of this later step too, even if it is no longer the main thing to say.
    pub fn still_holds(self, breakdown: &ForceBreakdown, world: &World) -> bool {
        let step = Step::of(breakdown, world);
        match self.outcome {
            outcome if outcome == step.outcome() => true,
            Outcome::Changes(turn, cause) => step.still_changes(turn, cause),
            Outcome::KeepsGoing(balance) => !step.is_at_rest() && step.still_balances(balance),
            Outcome::Rests(balance) => {
                step.creeps() && step.lack_of_a_route().is_none() && step.still_balances(balance)
            }
            Outcome::Manoeuvres(_) | Outcome::Swivels(..) | Outcome::Waits(_) | Outcome::HasNoWay(_) => false,
        }
    }
}

/// The step that a vehicle is about to take.
struct Step<'a> {
    breakdown: &'a ForceBreakdown,
    group: &'a Group,
    dt: f32,
    /// With its link's place in the chain.
    navigation: Option<(usize, &'a NavigateState)>,
}

impl<'a> Step<'a> {
    fn of(breakdown: &'a ForceBreakdown, world: &'a World) -> Self {
        let group = &world.scene.groups[breakdown.group];
        let navigation = world.groups[breakdown.group].navigation_of(group, breakdown.place);
        Self { breakdown, group, dt: world.scene.dt(), navigation }
    }

    fn speed(&self) -> f32 {
        self.breakdown.body.velocity.length()
    }

    fn rest_speed(&self) -> f32 {
        REST_SPEED.min(REST_SHARE * self.breakdown.vehicle.max_speed)
    }

    fn is_at_rest(&self) -> bool {
        self.speed() <= self.rest_speed()
    }

    fn creeps(&self) -> bool {
        self.speed() <= CREEP_FACTOR * self.rest_speed()
    }

    /// Whether the velocity changes by at most `leeway` times what goes unseen.
    fn is_steady(&self, leeway: f32) -> bool {
        let least_change = (STEADY_SHARE * self.speed()).max(self.rest_speed()) * self.dt;
        self.breakdown.body.velocity.distance(self.breakdown.new_velocity) <= leeway * least_change
    }

    fn outcome(&self) -> Outcome {
        match self.breakdown.controls.manoeuvre {
            Manoeuvre::Drive => {}
            Manoeuvre::BackUp if self.is_at_rest() => {}
            // How far it has still to go is not part of the reason.
            Manoeuvre::BackOff(_) | Manoeuvre::TurnAway(_) => {
                return Outcome::Manoeuvres(Manoeuvre::BackOff(0.0));
            }
            manoeuvre => return Outcome::Manoeuvres(manoeuvre),
        }
        if self.is_steady(1.0) {
            if let Some(swivel) = self.swivel() {
                return swivel;
            }
            let balance = self.balance();
            let has_settled = matches!(balance, Balance::Slight(_)) && self.creeps();
            let rests = self.is_at_rest() || has_settled;
            return if rests {
                self.lack_of_a_route().unwrap_or(Outcome::Rests(balance))
            } else {
                Outcome::KeepsGoing(balance)
            };
        }

        let velocity = self.breakdown.body.velocity;
        let new_velocity = self.breakdown.new_velocity;
        let forward = unit(velocity);
        // With y down, this quarter turn is to the vehicle's right.
        let right = forward.perp();
        let rightward = new_velocity.dot(right);
        let gain = new_velocity.length() - self.speed();
        let (turn, way) = if self.is_at_rest() && gain > 0.0 {
            (Turn::SetsOff, unit(new_velocity - velocity))
        } else if new_velocity.dot(forward) < 0.0 {
            (Turn::Reverses, -forward)
        } else if rightward > gain.abs() {
            (Turn::Right, right)
        } else if -rightward > gain.abs() {
            (Turn::Left, -right)
        } else if gain > 0.0 {
            (Turn::Faster, unit(velocity + new_velocity))
        } else {
            (Turn::Slower, -forward)
        };
        Outcome::Changes(turn, self.cause(turn, way))
    }

    fn lack_of_a_route(&self) -> Option<Outcome> {
        let (link, state) = self.navigation?;
        if state.plan.is_none() || state.route.is_some() || state.is_in_sight {
            return None;
        }
        Some(if state.trouble().is_some() { Outcome::HasNoWay(link) } else { Outcome::Waits(link) })
    }

    fn swivel(&self) -> Option<Outcome> {
        let rate = self.breakdown.turned_by / self.dt;
        let heaviest = self.breakdown.turns.iter().max_by(|a, b| a.weight.total_cmp(&b.weight))?;
        let Controls { torque, spin, .. } = self.breakdown.controls;
        let turn = if torque * spin < 0.0 {
            Turn::Slower
        } else if rate > 0.0 {
            Turn::Right
        } else {
            Turn::Left
        };
        (rate.abs() > STEADY_SHARE.to_degrees()).then_some(Outcome::Swivels(turn, heaviest.link))
    }

    fn still_changes(&self, turn: Turn, cause: Cause) -> bool {
        let velocity = self.breakdown.body.velocity;
        let new_velocity = self.breakdown.new_velocity;
        let forward = unit(velocity);
        let right = forward.perp();
        let gain = new_velocity.length() - self.speed();
        let (change, way) = match turn {
            Turn::Right => (new_velocity.dot(right), right),
            Turn::Left => (-new_velocity.dot(right), -right),
            Turn::Slower => (-gain, -forward),
            // One that has just set off or turned back is gathering speed the new way.
            Turn::Faster | Turn::SetsOff | Turn::Reverses => (gain, forward),
        };
        let has_that_cause = match cause {
            Cause::Only(link) | Cause::Mostly(link) => self.pushes_hard(link, way),
            Cause::Narrowly(link) => self.pushes_hard(link, way) && self.is_cancelled(link, CANCELLED_SHARE),
            _ => cause == self.cause(turn, way),
        };
        change > CHANGE_LEEWAY * velocity.distance(new_velocity) && has_that_cause
    }

    /// Whether the total is less than this `share` of the link's own force.
    fn is_cancelled(&self, link: usize, share: f32) -> bool {
        let total = self.breakdown.total().length();
        self.breakdown.acting().any(|each| each.link == link && total < share * each.applied.length())
    }

    fn pushes_hard(&self, link: usize, way: Vec2) -> bool {
        let pushes = || self.breakdown.acting().map(|each| (each.link, each.applied.dot(way)));
        let hardest = pushes().map(|(_, push)| push).fold(0.0, f32::max);
        pushes().any(|(each, push)| each == link && push > CAUSE_LEEWAY * hardest)
    }

    fn still_balances(&self, balance: Balance) -> bool {
        let is_same_balance = match balance {
            Balance::Slight(link) => self.breakdown.acting().any(|each| each.link == link),
            _ => balance == self.balance(),
        };
        is_same_balance && self.is_steady(STEADY_LEEWAY)
    }

    fn cause(&self, turn: Turn, way: Vec2) -> Cause {
        let velocity = self.breakdown.body.velocity;
        let unlimited_speed = (velocity + self.breakdown.acceleration * self.dt).length();
        let gain_by_force = unlimited_speed - velocity.length();
        let gain_by_limit = self.breakdown.new_velocity.length() - unlimited_speed;
        let is_restricted = self.group.body == BodyKind::Car || self.group.max_turn_rate > 0.0;
        let limit_acts = gain_by_limit.abs() > AT_LIMIT * unlimited_speed && !is_restricted;
        let gathers_speed = matches!(turn, Turn::Faster | Turn::SetsOff);

        if gathers_speed && limit_acts && gain_by_limit > gain_by_force.max(0.0) {
            return Cause::BelowLeastSpeed;
        }
        if turn == Turn::Slower && limit_acts && gain_by_limit < gain_by_force.min(0.0) {
            return Cause::AboveTopSpeed;
        }
        if gathers_speed && self.breakdown.direction.is_some() {
            return Cause::WantsTopSpeed;
        }
        match self.hardest_push(way) {
            Some((link, _)) if self.is_cancelled(link, NARROW_SHARE) => Cause::Narrowly(link),
            Some((link, share)) if share > SOLE_SHARE => Cause::Only(link),
            Some((link, _)) => Cause::Mostly(link),
            // No link pushes that way, which leaves only the rules about speed.
            None if velocity.length() > self.breakdown.vehicle.max_speed => Cause::AboveTopSpeed,
            None if is_restricted => Cause::ItsBody,
            None if self.breakdown.direction.is_some() => Cause::WantsTopSpeed,
            None => Cause::BelowLeastSpeed,
        }
    }

    /// The link that pushes hardest along `way`, and its share of all that push that way.
    fn hardest_push(&self, way: Vec2) -> Option<(usize, f32)> {
        let mut hardest = None;
        let mut most = 0.0;
        let mut sum = 0.0;
        for (contribution, _) in &self.breakdown.links {
            let push = contribution.applied.dot(way).max(0.0);
            sum += push;
            if push > most {
                most = push;
                hardest = Some(contribution.link);
            }
        }
        Some((hardest?, most / sum))
    }

    fn balance(&self) -> Balance {
        let breakdown = self.breakdown;
        let largest = breakdown.acting().max_by(|a, b| a.applied.length().total_cmp(&b.applied.length()));
        let Some(largest) = largest else { return Balance::NoForce };
        let total = breakdown.total();
        if total.length() < CANCELLED_SHARE * largest.applied.length() {
            return Balance::Cancelled(largest.link);
        }

        let speed = breakdown.body.velocity.length();
        let forward = if speed > 0.0 { unit(breakdown.body.velocity) } else { unit(total) };
        let is_lengthwise = total.dot(forward).abs() > total.perp_dot(forward).abs();
        if is_lengthwise && total.dot(forward) > 0.0 {
            if speed >= self.breakdown.vehicle.max_speed * (1.0 - AT_LIMIT)
                && let Some((link, _)) = self.hardest_push(forward)
            {
                return Balance::AtTopSpeed(link);
            }
        } else if is_lengthwise
            && speed <= self.group.min_speed * (1.0 + AT_LIMIT)
            && let Some((link, _)) = self.hardest_push(-forward)
        {
            return Balance::AtLeastSpeed(link);
        }
        Balance::Slight(largest.link)
    }

    fn hindrance(&self, world: &World) -> Option<Hindrance> {
        let velocity = self.breakdown.new_velocity;
        let mut moved = Body { velocity, ..self.breakdown.body };
        // Only a plain point can be pressed into a solid.
        let core = if self.group.is_plain_point() { self.group.hard_core() } else { 1.0 };
        let radius = self.breakdown.vehicle.radius * core;
        move_by(&mut moved, velocity * self.dt, radius, &world.environment);
        if moved.velocity != velocity {
            Some(Hindrance::Solid)
        } else if self.group.solid && self.meets_a_body(moved.position, world) {
            Some(Hindrance::Bodies)
        } else {
            None
        }
    }

    fn meets_a_body(&self, position: Vec2, world: &World) -> bool {
        let mut id = 0;
        for (group, state) in world.scene.groups.iter().zip(&world.groups) {
            for (place, other) in state.bodies.iter().enumerate() {
                // A small one can be shoved as far as the usual one.
                let its_radius = state.builds.of(group, place).radius.max(group.radius);
                let touching = self.breakdown.vehicle.radius + its_radius * (1.0 + SHOVE_RADII);
                if group.solid && id != self.breakdown.id {
                    let its_position = other.position + other.velocity * self.dt;
                    if world.environment.bounds.offset(position, its_position).length() < touching {
                        return true;
                    }
                }
                id += 1;
            }
        }
        false
    }
}
