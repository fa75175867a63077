//! Watches a group's step for what the measures need: overshoot, arrival, and getting nowhere.

use std::sync::Arc;

use glam::Vec2;

use super::cancel::{Cancel, NEVER};
use super::stats::{Approach, Checkpoint, GroupStats};
use super::world::World;
use crate::behaviours::support::perception::Perception;
use crate::behaviours::support::target::{Quarry, Target};
use crate::math::vector::{nearest_on_segment, unit};
use crate::model::body::Body;
use crate::model::neighbours::view::Member;
use crate::scene::group::Group;

/// A goal that has moved fewer pixels than this is standing still, and the run at it goes on.
const SAME_GOAL: f32 = 1.0;
/// Being stuck takes seconds, so it need not be looked for at every step.
const CHECKS_A_SECOND: f32 = 2.0;
/// A heap of n bodies, loosely packed, has a radius of this many body radii × √n.
const HEAP_RADII: f32 = 3.0;
/// A terrain field ends in one cell, which a crowd mills round in this many times the heap's radius.
const HOME_HEAPS: f32 = 2.0;
/// Above this share of its top speed, a vehicle that has arrived is still swinging.
const SWINGING_SPEED: f32 = 0.05;
/// Below this share of its max force, a vehicle is not trying to go anywhere.
const CONTENT_FORCE: f32 = 0.1;
/// Moving by this many body radii, its own width, counts as getting somewhere.
const PROGRESS_RADII: f32 = 2.0;

/// Notes the step that a group has just taken. `before` still holds the world from before it.
/// If it is cancelled, the stats are wrong and the caller must discard the step.
pub fn record(
    world: &mut World,
    index: usize,
    before: &Perception,
    force_on: impl Fn(usize) -> Vec2,
    cancel: &Cancel,
) {
    let group = &world.scene.groups[index];
    let state = &mut world.groups[index];
    let stats = &mut state.stats;
    let Some(first) = state.bodies.first() else { return };
    let step = GroupStep::new(group, index, before, cancel);

    stats.acceleration = Some((first.velocity - step.member(0).body.velocity) / before.dt);
    stats.reversals.note(force_on(0), group.max_force);
    step.follow_approach(first, stats);
    if stats.arrival.is_none() && step.anyone_arrives(&state.bodies) {
        stats.arrival = Some(before.time + before.dt - world.began as f32);
    }
    step.count_arrivals(&state.bodies, stats);
    let steps_between_checks = (world.scene.world.rate / CHECKS_A_SECOND) as u64;
    if world.step.is_multiple_of(steps_between_checks)
        && step.purposes.iter().any(|each| each.is_going_somewhere)
    {
        step.check_progress(stats, steps_between_checks as f32 * before.dt, force_on);
    }
}

/// The places that a group's vehicles had who were within reach of their target during the step just taken.
/// `before` still holds the world from before that.
pub fn within_reach(world: &World, index: usize, before: &Perception) -> Vec<usize> {
    let step = GroupStep::new(&world.scene.groups[index], index, before, &NEVER);
    let arrives = |&place: &usize| {
        let member = step.member(place);
        let now = body_now(world, before, index, place);
        step.purpose_of(member).approaches && now.is_some_and(|now| step.arrives(member, now))
    };
    (0..before.groups[index].index.members.len()).filter(arrives).collect()
}

/// Of the vehicle that had this place before the step, unless it has been removed.
pub fn body_now<'a>(world: &'a World, before: &Perception, group: usize, place: usize) -> Option<&'a Body> {
    let state = &world.groups[group];
    Some(&state.bodies[state.roll.place_of(before.groups[group].roll.ticket_at(place))?])
}

/// What a vehicle is after, in one state.
struct Purpose {
    target: Option<Target>,
    /// Whether it means to reach that.
    approaches: bool,
    /// Whether moving at all counts as getting nearer, as in a maze.
    takes_detours: bool,
    /// A boid that its neighbours hem in has nowhere to go, and so is not stuck.
    is_going_somewhere: bool,
}

impl Purpose {
    fn of(group: &Group, state: usize) -> Self {
        let goal = group.goal_in(state);
        Self {
            approaches: matches!(goal, Some((_, true))),
            takes_detours: group.links_in(state).any(|(_, link)| link.behaviour.takes_detours()),
            target: goal.map(|(target, _)| target),
            is_going_somewhere: group.links_in(state).any(|(_, link)| link.behaviour.is_going_somewhere()),
        }
    }
}

struct GroupStep<'a> {
    group: &'a Group,
    index: usize,
    before: &'a Perception,
    /// One for each state.
    purposes: Vec<Purpose>,
    cancel: &'a Cancel,
}

impl<'a> GroupStep<'a> {
    fn new(group: &'a Group, index: usize, before: &'a Perception, cancel: &'a Cancel) -> Self {
        let purposes = (0..group.state_count()).map(|state| Purpose::of(group, state)).collect();
        Self { group, index, before, purposes, cancel }
    }

    fn purpose_of(&self, member: &Member) -> &Purpose {
        &self.purposes[self.before.groups[self.index].state_index_of(member)]
    }

    fn count(&self) -> usize {
        self.before.groups[self.index].index.members.len()
    }

    /// A vehicle as it was before the step.
    fn member(&self, place: usize) -> &Member {
        let index = &self.before.groups[self.index].index;
        &index.members[index.slots[place] as usize]
    }

    fn goal_of(&self, member: &Member) -> Option<Quarry> {
        let target = self.purpose_of(member).target.as_ref()?;
        if self.cancel.is_set() {
            return None;
        }
        self.before.locate(target, self.index, member)
    }

    /// How near counts as arriving.
    fn reach(&self, member: &Member, goal: &Quarry) -> f32 {
        let touching = self.before.groups[self.index].radius_of(member) + goal.radius;
        if self.group.reach > 0.0 { self.group.reach } else { touching }
    }

    /// `now` is the group's first vehicle.
    fn follow_approach(&self, now: &Body, stats: &mut GroupStats) {
        let before = self.member(0).body;
        let Some(Quarry { position: goal, .. }) = self.goal_of(self.member(0)) else { return };
        let same_goal = self.before.environment.bounds.unit.of_pixels(SAME_GOAL);
        let mut approach = match stats.approach {
            Some(approach) if approach.goal.distance(goal) < same_goal => approach,
            _ => Approach {
                goal,
                axis: unit(goal - before.position),
                began: before,
                overshoot: 0.0,
                turned_back: false,
            },
        };
        // Where it would be if the edges did not wrap.
        let position = before.position + self.before.environment.bounds.offset(before.position, now.position);
        let past_goal = (position - goal).dot(approach.axis);
        if approach.overshoot > 0.0 && past_goal < approach.overshoot {
            approach.turned_back = true;
        }
        approach.overshoot = approach.overshoot.max(past_goal);
        stats.approach = Some(approach);
    }

    fn anyone_arrives(&self, bodies: &[Body]) -> bool {
        self.purposes.iter().any(|purpose| purpose.target.is_some())
            && bodies.iter().enumerate().any(|(place, now)| self.arrives(self.member(place), now))
    }

    fn count_arrivals(&self, bodies: &[Body], stats: &mut GroupStats) {
        if !self.purposes.iter().any(|purpose| purpose.approaches) {
            return;
        }
        for (place, now) in bodies.iter().enumerate() {
            if stats.has_arrived.get(place) == Some(&true) {
                continue;
            }
            let member = self.member(place);
            if self.purpose_of(member).approaches && self.arrives(member, now) {
                let has_arrived = Arc::make_mut(&mut stats.has_arrived);
                has_arrived.resize(bodies.len(), false);
                has_arrived[place] = true;
                stats.arrivals += 1;
            }
        }
    }

    /// Looks along the whole step, since a fast vehicle can pass right through its target in one.
    fn arrives(&self, before: &Member, now: &Body) -> bool {
        let Some(goal) = self.goal_of(before) else { return false };
        let gap_before = goal.position - before.body.position;
        let gap_now = gap_before + (goal.velocity - now.velocity) * self.before.dt;
        nearest_on_segment(Vec2::ZERO, gap_before, gap_now).length() <= self.reach(before, &goal)
    }

    /// Renews the checkpoint of each vehicle that is getting somewhere. The others have idled for `seconds`.
    fn check_progress(&self, stats: &mut GroupStats, seconds: f32, force_on: impl Fn(usize) -> Vec2) {
        let has_arrived = stats.arrival.is_some();
        let has_route = self.before.environment.flows.iter().any(|flow| flow.goal.is_some());
        let checkpoints = Arc::make_mut(&mut stats.checkpoints);
        checkpoints.resize(self.count(), Checkpoint::default());

        for (place, last) in checkpoints.iter_mut().enumerate() {
            let member = self.member(place);
            let body = &member.body;
            let purpose = self.purpose_of(member);
            let goal = if purpose.approaches && !purpose.takes_detours { self.goal_of(member) } else { None };
            let goal = goal.filter(|goal| !self.is_only_a_direction(goal, body));
            let now = match goal {
                Some(goal) => Checkpoint::new(goal.position, goal.position.distance(body.position)),
                None => Checkpoint::new(body.position, 0.0),
            };
            let is_doing_well = match goal {
                Some(goal) => {
                    self.is_closing_in(self.reach(member, &goal), last, &now)
                        || (has_arrived && self.is_swinging(body))
                }
                None => self.is_content(force_on(place)) || (has_route && self.is_home(body)),
            };
            let has_moved_on = now.anchor.distance(last.anchor) > PROGRESS_RADII * self.group.radius;
            if is_doing_well || has_moved_on || !purpose.is_going_somewhere {
                *last = now;
            } else {
                last.idle_time += seconds;
            }
        }
    }

    /// A goal far outside a world that wraps never comes nearer, however well a vehicle gets on.
    fn is_only_a_direction(&self, goal: &Quarry, body: &Body) -> bool {
        let period = self.before.environment.bounds.period();
        period.is_some_and(|period| goal.position.distance(body.position) > period.length())
    }

    fn is_closing_in(&self, reach: f32, last: &Checkpoint, now: &Checkpoint) -> bool {
        let is_nearer = now.distance < last.distance - self.group.radius;
        is_nearer || now.distance <= self.heap_radius().max(reach)
    }

    /// Swinging back and forth over the target is overshoot, and not being stuck.
    fn is_swinging(&self, body: &Body) -> bool {
        self.group.exit.is_none() && body.velocity.length() > SWINGING_SPEED * self.group.max_speed
    }

    fn is_content(&self, force: Vec2) -> bool {
        force.length() <= CONTENT_FORCE * self.group.max_force
    }

    /// Whether it is where a terrain field leads.
    fn is_home(&self, body: &Body) -> bool {
        body.position.distance(self.before.target.position) <= HOME_HEAPS * self.heap_radius()
    }

    /// A crowd cannot all stand on one point, so being in the heap round it is as good as arriving.
    /// Where there is an exit, no heap should form.
    fn heap_radius(&self) -> f32 {
        if self.group.exit.is_some() {
            0.0
        } else {
            HEAP_RADII * self.group.radius * (self.count() as f32).sqrt()
        }
    }
}
