//! One step in three parts: freeze the world, find every force, and only then move anything.
//!
//! Threads split the vehicles and read only frozen state, so their number never shows in the bits.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use fearless_simd::Level;
use glam::Vec2;
use rayon::prelude::*;

use super::cancel::NEVER;
use super::chain::{Batch, Chain, ForceContribution};
use super::world::{GroupState, World};
use super::{contact, motion, stats};
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::support::senses::{Output, Perception, SensedGroup};
use crate::behaviours::support::target::Target;
use crate::error::{Error, ErrorKind};
use crate::explain::{Note, Silent};
use crate::model::body::Body;
use crate::model::neighbours::index::Member;
use crate::model::neighbours::sum::{BatchQuery, NeighbourSum, RuleQuery};
use crate::model::threads::WORTH_THREADS;
use crate::scene::data::Scene;
use crate::scene::group::Group;

/// Threads take vehicles in batches, not by area, so that one dense clump still splits.
const BATCH: usize = 256;
/// A scripted vehicle costs about as much as this many others.
const SCRIPT_COST: usize = 64;
const MAX_PRINTED: usize = 100;

/// Why a step was not taken. The world is then as it was before.
#[derive(Clone, Debug, PartialEq)]
pub enum StepError {
    Cancelled,
    /// A script went wrong.
    Script {
        group: usize,
        link: usize,
        message: String,
        /// What it printed on its way there.
        printed: Vec<String>,
    },
}

impl StepError {
    /// The same words as [`Self::describe`], with their kind.
    pub fn to_error(&self, world: &World) -> Error {
        let kind = match self {
            Self::Cancelled => ErrorKind::Cancelled,
            Self::Script { .. } => ErrorKind::Script,
        };
        Error::new(kind, self.describe(world))
    }

    pub fn describe(&self, world: &World) -> String {
        let Self::Script { group, link, message, .. } = self else { return "cancelled".into() };
        let link = &world.scene.groups[*group].chain[*link];
        match &link.behaviour {
            Behaviour::Script(script) if !script.settings.file.is_empty() => {
                format!("{}, {message}", script.settings.file)
            }
            _ => format!("{}, {message}", link.name()),
        }
    }
}

/// One group's results, in the order of its sorted members.
#[derive(Clone, Default)]
struct ForceBuffer {
    forces: Vec<Vec2>,
    memory: Vec<f32>,
    memory_width: usize,
    memory_layout: Vec<(usize, Range<usize>)>,
}

/// Holds nothing that outlasts a step, except buffers to use again.
#[derive(Clone, Default)]
pub struct Solver {
    pub perception: Arc<Perception>,
    buffers: Vec<ForceBuffer>,
    /// What the indexes were last made from. Changing either cuts these weak links, so that a state
    /// that has been sorted for its picture is not sorted again for its step.
    indexed: (Weak<Scene>, Vec<Weak<Vec<Body>>>),
    /// What scripts have printed and nobody has collected yet.
    pub printed: Vec<String>,
}

impl Solver {
    /// Freezes the world into what behaviours can sense.
    pub fn update_perception(&mut self, world: &World) {
        let scene = &world.scene;
        let perception = Arc::make_mut(&mut self.perception);
        perception.environment = world.environment.clone();
        (perception.target, perception.mouse_on) = (world.target.body, world.target.held);
        (perception.step, perception.time, perception.dt) = (world.step, world.time as f32, scene.dt());
        let (old_scene, old_bodies) = &self.indexed;
        let unmoved = |(crowd, old): (&GroupState, &Weak<_>)| Arc::as_ptr(&crowd.bodies) == old.as_ptr();
        if Arc::as_ptr(scene) == old_scene.as_ptr() && world.groups.iter().zip(old_bodies).all(unmoved) {
            return;
        }
        self.indexed =
            (Arc::downgrade(scene), world.groups.iter().map(|crowd| Arc::downgrade(&crowd.bodies)).collect());
        perception.groups.resize_with(scene.groups.len(), SensedGroup::default);
        for (sensed, group) in perception.groups.iter_mut().zip(&scene.groups) {
            sensed.name.clone_from(&group.name);
            (sensed.radius, sensed.max_speed) = (group.radius, group.max_speed);
        }

        let mut widest = vec![None::<f32>; scene.groups.len()];
        for (index, group) in scene.groups.iter().enumerate() {
            for (among, view) in group.active_links().filter_map(|(_, link)| link.behaviour.looks()) {
                let widest = &mut widest[perception.group_called(&among.0, index).unwrap_or(index)];
                *widest = Some(widest.unwrap_or(0.0).max(view.radius));
            }
        }
        let mut first_id = 0;
        for ((sensed, crowd), widest) in perception.groups.iter_mut().zip(&world.groups).zip(widest) {
            sensed.first_id = first_id;
            sensed.index.fill(
                &crowd.bodies,
                first_id,
                world.environment.bounds,
                widest.unwrap_or(4.0 * sensed.radius),
            );
            first_id += crowd.bodies.len() as u32;
        }
    }

    /// Senses, and finds the force on every vehicle.
    pub fn compute_forces(&mut self, world: &World, cancel: &AtomicBool) -> Result<(), StepError> {
        self.update_perception(world);
        self.buffers.resize_with(world.groups.len(), ForceBuffer::default);
        let cost = if world.scene.is_scripted() { SCRIPT_COST } else { 1 };
        for (group, buffers) in self.buffers.iter_mut().enumerate() {
            let chain = Chain::new(world, &self.perception, group);
            let queries = queries(&chain);
            let members = &self.perception.groups[group].index.members;
            buffers.memory_layout = chain.memory_layout();
            buffers.memory_width = chain.memory_width.max(1);
            buffers.forces.resize(members.len(), Vec2::ZERO);
            buffers.memory.resize(members.len() * buffers.memory_width, 0.0);

            let size = BATCH / cost;
            let rows = buffers.memory.chunks_mut(size * buffers.memory_width);
            let batches = members.chunks(size).zip(buffers.forces.chunks_mut(size)).zip(rows);
            let think = |((members, forces), memory)| {
                think_batch(&chain, &queries, members, forces, memory, cancel, drop)
            };
            let printed: Result<Vec<Vec<String>>, StepError> = if members.len() * cost >= WORTH_THREADS {
                batches.collect::<Vec<_>>().into_par_iter().map(think).collect()
            } else {
                batches.map(think).collect()
            };
            if let Err(StepError::Script { printed, .. }) = &printed {
                self.printed.extend(printed.iter().take(MAX_PRINTED).cloned());
            }
            let room = MAX_PRINTED.saturating_sub(self.printed.len());
            self.printed.extend(printed?.into_iter().flatten().take(room));
        }
        Ok(())
    }

    /// The force that [`Self::compute_forces`] found.
    pub fn force(&self, group: usize, place: usize) -> Vec2 {
        self.buffers[group].forces[self.perception.groups[group].index.slots[place] as usize]
    }

    /// Moves the world on by the forces that [`Self::compute_forces`] found. Nothing else moves a vehicle.
    pub fn integrate(&self, world: &mut World, cancel: &AtomicBool) -> Result<(), StepError> {
        // Only searching among other vehicles can take so long that it has to be abandoned halfway.
        let solid = world.scene.groups.iter().any(|group| group.solid);
        let chases = |group: &Group| matches!(group.goal(), Some((Target::Named(_), _)));
        let before = (solid || world.scene.groups.iter().any(chases)).then(|| world.clone());
        for (group, buffers) in self.buffers.iter().enumerate() {
            let slots = &self.perception.groups[group].index.slots;
            for (link, columns) in &buffers.memory_layout {
                let kept = Arc::make_mut(&mut world.groups[group].memory[*link]).chunks_mut(columns.len());
                for (memory, &slot) in kept.zip(slots) {
                    memory.copy_from_slice(
                        &buffers.memory[slot as usize * buffers.memory_width..][columns.clone()],
                    );
                }
            }
            motion::integrate(world, group, |place| buffers.forces[slots[place] as usize]);
            stats::update(world, group, self, if before.is_some() { cancel } else { &NEVER });
        }
        motion::respawn_finished(world, &self.perception);
        if solid {
            contact::push_apart(world, Some(world.scene.dt()), cancel);
        }
        if let Some(before) = before.filter(|_| cancel.load(Ordering::Relaxed)) {
            *world = before;
            return Err(StepError::Cancelled);
        }
        world.step += 1;
        world.time += 1.0 / f64::from(world.scene.world.rate);
        world.target.advance(&world.scene);
        world.route_terrain();
        Ok(())
    }

    /// Runs one vehicle's chain again with a listener. The world must have been sensed.
    pub fn explain(
        &self,
        world: &World,
        (group, place): (usize, usize),
        report: impl FnMut(ForceContribution, Vec<Note>),
    ) -> Vec2 {
        let chain = Chain::new(world, &self.perception, group);
        let Some(member) = self.perception.groups[group].index.at_place(place) else { return Vec2::ZERO };
        let (members, memory, forces) = (&[*member], &mut vec![0.0; chain.memory_width], &mut [Vec2::ZERO]);
        chain.run(
            &mut Batch { members, tallies: &[], memory, forces, output: Output::default(), cancel: &NEVER },
            report,
        );
        forces[0]
    }

    /// What each link was granted, and the force, for each of a sensed group's sorted members.
    pub fn contributions(
        &self,
        world: &World,
        group: usize,
    ) -> impl Iterator<Item = (Vec<ForceContribution>, Vec2)> {
        let (chain, members) =
            (Chain::new(world, &self.perception, group), &self.perception.groups[group].index.members);
        let (mut contributions, mut forces) =
            (vec![Vec::new(); members.len()], vec![Vec2::ZERO; members.len()]);
        let (memory, mut rows) =
            (&mut vec![0.0; members.len() * chain.memory_width], (0..members.len()).cycle());
        let report =
            |contribution| rows.next().into_iter().for_each(|row| contributions[row].push(contribution));
        // A script's mistake cuts the batch short, and then the rows cannot be trusted.
        if members.is_empty()
            || think_batch(&chain, &queries(&chain), members, &mut forces, memory, &NEVER, report).is_err()
        {
            forces.clear();
        }
        contributions.into_iter().zip(forces)
    }
}

/// The chain's flocking rules, gathered by the group that they look at.
fn queries<'a>(chain: &Chain<'a>) -> Vec<BatchQuery<'a, &'a Behaviour>> {
    let query = |(among, sensed): (usize, &'a SensedGroup)| {
        let rules = chain.links.iter().filter_map(|ready| {
            let (group, view) = ready.link.behaviour.looks()?;
            let asked = chain.perception.group_called(&group.0, chain.group_index) == Some(among);
            asked.then_some(RuleQuery { rule: &ready.link.behaviour, view, column: ready.column? })
        });
        BatchQuery { among: &sensed.index, rules: rules.collect() }
    };
    chain.perception.groups.iter().enumerate().map(query).filter(|query| !query.rules.is_empty()).collect()
}

fn think_batch(
    chain: &Chain,
    queries: &[BatchQuery<&Behaviour>],
    members: &[Member],
    forces: &mut [Vec2],
    memory: &mut [f32],
    cancel: &AtomicBool,
    mut report: impl FnMut(ForceContribution),
) -> Result<Vec<String>, StepError> {
    let width = chain.tally_width;
    let mut tallies = vec![NeighbourSum::default(); members.len() * width];
    for query in queries {
        query.fill(Level::new(), members, &mut tallies, cancel);
    }
    let mut batch = Batch { members, tallies: &tallies, memory, forces, output: Output::default(), cancel };
    chain.run(&mut batch, |contribution, _: Silent| report(contribution));
    match batch.output {
        _ if cancel.load(Ordering::Relaxed) => Err(StepError::Cancelled),
        Output { mistake: Some(message), culprit: Some(link), printed } => {
            Err(StepError::Script { group: chain.group_index, link, message, printed })
        }
        Output { printed, .. } => Ok(printed),
    }
}
