//! The chain: each link asks its behaviour for a force, and adds what the group's rule admits.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;

use super::world::{GroupState, World};
use crate::behaviours::catalogue::BehaviourVisitor;
use crate::behaviours::support::senses::{Output, Perception, Senses};
use crate::behaviours::support::steer::Steer;
use crate::explain::Explain;
use crate::math::random::Seed;
use crate::math::vector::limit;
use crate::model::body::Body;
use crate::model::neighbours::index::Member;
use crate::model::neighbours::sum::NeighbourSum;
use crate::model::vehicle::Vehicle;
use crate::scene::group::{Group, Link};

/// What became of one link's ask.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ForceContribution {
    /// The link's place in the chain.
    pub link: usize,
    pub force: Vec2,
    /// `weight × limit(ask, max_force)`, so that equal weights are comparable.
    pub weighted: Vec2,
    /// The part of the share that joined the total: the link's arrow.
    pub applied: Vec2,
    pub total: Vec2,
}

pub(super) struct ReadyLink<'a> {
    index: usize,
    pub link: &'a Link,
    key: Seed,
    /// Where its memory lies in a vehicle's row.
    memory: Range<usize>,
    /// Its column in the table of tallies, if it is a flocking rule.
    pub column: Option<usize>,
}

/// One group's chain, made ready for one step.
pub(super) struct Chain<'a> {
    pub perception: &'a Arc<Perception>,
    pub group_index: usize,
    group: &'a Group,
    crowd: &'a GroupState,
    pub links: Vec<ReadyLink<'a>>,
    /// The numbers in a vehicle's row of memory.
    pub memory_width: usize,
    pub tally_width: usize,
}

impl<'a> Chain<'a> {
    pub fn new(world: &'a World, perception: &'a Arc<Perception>, group_index: usize) -> Self {
        let group = &world.scene.groups[group_index];
        let key = Seed(world.scene.world.seed).named(&group.name);
        let (mut memory_width, mut tally_width) = (0, 0);
        let ready = |(index, link): (usize, &'a Link)| {
            let memory = memory_width..memory_width + link.behaviour.memory();
            let column = link.behaviour.looks().map(|_| tally_width);
            memory_width = memory.end;
            tally_width += usize::from(column.is_some());
            ReadyLink { index, link, key: key.named(link.name()), memory, column }
        };
        let links = group.active_links().map(ready).collect();
        Self {
            perception,
            group_index,
            group,
            crowd: &world.groups[group_index],
            links,
            memory_width,
            tally_width,
        }
    }

    /// Each remembering link's place in the chain, and in a row of memory.
    pub fn memory_layout(&self) -> Vec<(usize, Range<usize>)> {
        self.links.iter().filter(|it| !it.memory.is_empty()).map(|it| (it.index, it.memory.clone())).collect()
    }

    /// Finds the combined force on each of a batch of vehicles. Their memory is copied into the batch
    /// and changed only there, so running a chain in order to explain it leaves the world as it was.
    ///
    /// It goes link by link and not vehicle by vehicle: the vehicles do not wait on each other, so
    /// the processor overlaps their square roots.
    pub fn run<E: Explain + Default>(&self, batch: &mut Batch, mut report: impl FnMut(ForceContribution, E)) {
        let Group { max_force, combine, .. } = *self.group;
        let mut asks = Vec::with_capacity(batch.members.len());
        batch.forces.fill(Vec2::ZERO);
        for ready in &self.links {
            ready.link.behaviour.accept(SteerBatch { chain: self, ready, batch, asks: &mut asks });
            batch.output.set_failed_link(ready.index);
            for ((ask, why), total) in asks.drain(..).zip(batch.forces.iter_mut()) {
                let share = limit(ask, max_force) * ready.link.settings.weight;
                let granted = combine.admit(share, *total, max_force);
                *total += granted;
                report(
                    ForceContribution {
                        link: ready.index,
                        force: ask,
                        weighted: share,
                        applied: granted,
                        total: *total,
                    },
                    why,
                );
            }
        }
        batch.forces.iter_mut().for_each(|total| *total = combine.finish(*total, max_force));
    }
}

/// Some members of a group, with a row of each table for each of them.
pub(super) struct Batch<'a> {
    pub members: &'a [Member],
    /// May be empty, and then each flocking rule searches for itself.
    pub tallies: &'a [NeighbourSum],
    pub memory: &'a mut [f32],
    pub forces: &'a mut [Vec2],
    pub output: Output,
    pub cancel: &'a AtomicBool,
}

/// One link asking its behaviour for every vehicle of a batch.
struct SteerBatch<'a, 'b, E> {
    chain: &'a Chain<'a>,
    ready: &'a ReadyLink<'a>,
    batch: &'a mut Batch<'b>,
    asks: &'a mut Vec<(Vec2, E)>,
}

impl<E: Explain + Default> BehaviourVisitor for SteerBatch<'_, '_, E> {
    #[inline(never)]
    fn visit<B: Steer>(self, behaviour: &B) {
        let Self { chain, ready, batch, asks } = self;
        let (world, group, key) = (chain.perception, chain.group_index, ready.key);
        let Group { mass, max_speed, max_force, radius, response_time, .. } = *chain.group;
        let response_time = response_time.max(world.dt);
        for (row, member) in batch.members.iter().enumerate() {
            if batch.cancel.load(Ordering::Relaxed) || batch.output.mistake.is_some() {
                return;
            }
            let (Body { position, velocity, heading }, id) = (member.body, member.id as u32);
            let me = Vehicle {
                position,
                velocity,
                heading,
                id,
                mass,
                max_speed,
                max_force,
                radius,
                response_time,
            };
            let mut memory: &mut [f32] = &mut [];
            if B::MEMORY > 0 {
                let place = (id - world.groups[group].first_id) as usize;
                memory = &mut batch.memory[row * chain.memory_width..][ready.memory.clone()];
                memory.copy_from_slice(&chain.crowd.memory[ready.index][place * B::MEMORY..][..B::MEMORY]);
            }
            let tallied = ready.column.and_then(|column| batch.tallies.get(row * chain.tally_width + column));
            let mut senses = Senses { world, group, member, memory, key, tallied, output: &mut batch.output };
            let mut why = E::default();
            asks.push((behaviour.steer(&me, &mut senses, &mut why), why));
        }
    }
}
