//! What has happened to a group so far: the part of the measures that needs a memory.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;

use super::solver::Solver;
use super::world::World;
use crate::math::vector::{nearest_on_segment, unit};
use crate::model::body::Body;

/// Exits a second are averaged over this many seconds.
const EXIT_WINDOW: f64 = 10.0;
/// A vehicle is stuck once it has got nowhere for this many seconds.
const PATIENCE: f32 = 4.0;

/// The first vehicle's run at a target that stands still.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    pub goal: Vec2,
    /// From where the run began to the goal.
    pub axis: Vec2,
    pub began: Body,
    pub overshoot: f32,
    pub turned_back: bool,
}

/// Where a vehicle, or its goal, was when it last made progress.
#[derive(Clone, Copy, Debug, Default)]
struct Watch {
    anchor: Vec2,
    nearest: f32,
    idle: f32,
}

#[derive(Clone, Debug, Default)]
pub struct GroupStats {
    pub approach: Option<Approach>,
    pub arrival: Option<f32>,
    pub catches: usize,
    pub exits: usize,
    recent_exits: VecDeque<(f64, usize)>,
    /// Of the first vehicle, over the last step.
    pub acceleration: Option<Vec2>,
    watches: Arc<Vec<Watch>>,
}

impl GroupStats {
    /// After an edit to the group, what it did before says nothing of its new settings.
    pub fn begin_afresh(&mut self) {
        (self.approach, self.watches) = (None, Arc::default());
    }

    pub fn forget(&mut self, place: usize) {
        if place < self.watches.len() {
            Arc::make_mut(&mut self.watches)[place] = Watch::default();
        }
    }

    pub fn count_exits(&mut self, count: usize, time: f64) {
        self.exits += count;
        self.recent_exits.extend((count > 0).then_some((time, count)));
        self.recent_exits.retain(|(when, _)| time - when < EXIT_WINDOW);
    }

    pub fn exit_rate(&self, time: f64) -> f32 {
        (self.recent_exits.iter().map(|(_, count)| count).sum::<usize>() as f64
            / time.clamp(1.0, EXIT_WINDOW)) as f32
    }

    /// The places of the vehicles that are stuck.
    pub fn stuck(&self) -> impl Iterator<Item = usize> {
        self.watches.iter().enumerate().filter(|(_, watch)| watch.idle >= PATIENCE).map(|(place, _)| place)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.watches[..]) + self.recent_exits.len() * 16 + 64
    }
}

/// Notes the step that the group has just taken. The solver still holds the state from before it.
/// If it is cancelled, the record is wrong and the caller must discard the step.
pub fn update(world: &mut World, index: usize, solver: &Solver, cancel: &AtomicBool) {
    let (perception, group, crowd) =
        (&solver.perception, &world.scene.groups[index], &mut world.groups[index]);
    let (before, stats) = (&perception.groups[index].index, &mut crowd.stats);
    let Some(first) = before.at_place(0) else { return };
    stats.acceleration = Some((crowd.bodies[0].velocity - first.body.velocity) / perception.dt);

    let goal = group.goal();
    let locate = |member| {
        let (target, _) = goal.as_ref().filter(|_| !cancel.load(Ordering::Relaxed))?;
        perception.locate(target, index, member)
    };
    let reach = |radius: f32| if group.reach > 0.0 { group.reach } else { group.radius + radius };

    if let Some(quarry) = locate(first) {
        let (goal, began) = (quarry.position, first.body);
        let fresh =
            Approach { goal, axis: unit(goal - began.position), began, overshoot: 0.0, turned_back: false };
        let approach =
            stats.approach.insert(stats.approach.filter(|it| it.goal.distance(goal) < 1.0).unwrap_or(fresh));
        let past = (began.position
            + perception.environment.bounds.offset(began.position, crowd.bodies[0].position)
            - goal)
            .dot(approach.axis);
        approach.turned_back |= past < approach.overshoot && approach.overshoot > 0.0;
        approach.overshoot = approach.overshoot.max(past);
    }

    if goal.is_some() && stats.arrival.is_none() {
        // Along the whole step, since a fast vehicle can pass right through its target in one.
        let arrives = before.slots.iter().zip(crowd.bodies.iter()).any(|(&slot, now)| {
            let member = &before.members[slot as usize];
            locate(member).is_some_and(|quarry| {
                let gap = quarry.position - member.body.position;
                let later = gap + (quarry.velocity - now.velocity) * perception.dt;
                nearest_on_segment(Vec2::ZERO, gap, later).length() <= reach(quarry.radius)
            })
        });
        stats.arrival = arrives.then_some(perception.time + perception.dt);
    }

    let every = (world.scene.world.rate / 2.0) as u64;
    if !world.step.is_multiple_of(every) {
        return;
    }
    let approaches = goal.as_ref().is_some_and(|(_, approaches)| *approaches);
    let routed = perception.environment.flows.iter().any(|flow| flow.goal.is_some());
    // A crowd cannot all stand on one point, so being in the heap round it is as good as arriving.
    let heap = if group.exit.is_some() { 0.0 } else { 3.0 * group.radius * (group.count as f32).sqrt() };
    let watches = Arc::make_mut(&mut stats.watches);
    watches.resize(group.count, Watch::default());
    for (place, watch) in watches.iter_mut().enumerate() {
        let member = &before.members[before.slots[place] as usize];
        let position = member.body.position;
        let (now, getting_on) = match approaches.then(|| locate(member)).flatten() {
            Some(quarry) => {
                let distance = quarry.position.distance(position);
                let closer =
                    distance < watch.nearest - group.radius || distance <= heap.max(reach(quarry.radius));
                // Swinging back and forth over the target is overshoot, and not being stuck.
                let swinging = group.exit.is_none()
                    && stats.arrival.is_some()
                    && member.body.velocity.length() > 0.05 * group.max_speed;
                (Watch { anchor: quarry.position, nearest: distance, idle: 0.0 }, closer || swinging)
            }
            None => {
                let content = solver.force(index, place).length() <= 0.1 * group.max_force;
                let home = routed && position.distance(perception.target.position) <= 2.0 * heap;
                (Watch { anchor: position, nearest: 0.0, idle: 0.0 }, content || home)
            }
        };
        if getting_on || now.anchor.distance(watch.anchor) > 2.0 * group.radius {
            *watch = now;
        } else {
            watch.idle += every as f32 * perception.dt;
        }
    }
}
