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
use super::chain::{Account, Batch, Chain};
use super::world::{Crowd, World};
use super::{contact, motion, stats};
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::support::senses::{Output, Surroundings, Troop};
use crate::behaviours::support::target::Target;
use crate::explain::{Note, Silent};
use crate::model::body::Body;
use crate::model::neighbours::index::Member;
use crate::model::neighbours::sum::{Question, Survey, Tally};
use crate::model::threads::WORTH_THREADS;
use crate::scene::data::Scene;
use crate::scene::group::Group;

/// Threads take vehicles in batches, not by area, so that one dense clump still splits.
const BATCH: usize = 256;
/// A scripted vehicle costs about as much as this many others.
const SCRIPT_COST: usize = 64;
const MOST_PRINTED: usize = 100;

/// Why a step was not taken. The world is then as it was before.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Cancelled,
    /// A script went wrong.
    Mistake {
        group: usize,
        link: usize,
        message: String,
        /// What it printed on its way there.
        printed: Vec<String>,
    },
}

impl Halt {
    pub fn describe(&self, world: &World) -> String {
        let Self::Mistake { group, link, message, .. } = self else { return "cancelled".into() };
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
struct Thoughts {
    forces: Vec<Vec2>,
    memory: Vec<f32>,
    memory_width: usize,
    memory_layout: Vec<(usize, Range<usize>)>,
}

/// Holds nothing that outlasts a step, except buffers to use again.
#[derive(Clone, Default)]
pub struct Solver {
    pub around: Arc<Surroundings>,
    thoughts: Vec<Thoughts>,
    /// What the indexes were last made from. Changing either cuts these weak links, so that a state
    /// that has been sorted for its picture is not sorted again for its step.
    indexed: (Weak<Scene>, Vec<Weak<Vec<Body>>>),
    /// What scripts have printed and nobody has collected yet.
    pub printed: Vec<String>,
}

impl Solver {
    /// Freezes the world into what behaviours can sense.
    pub fn sense(&mut self, world: &World) {
        let scene = &world.scene;
        let around = Arc::make_mut(&mut self.around);
        around.stage = world.stage.clone();
        (around.target, around.mouse_on) = (world.target.body, world.target.held);
        (around.step, around.time, around.dt) = (world.step, world.time as f32, scene.dt());
        let (old_scene, old_bodies) = &self.indexed;
        let unmoved = |(crowd, old): (&Crowd, &Weak<_>)| Arc::as_ptr(&crowd.bodies) == old.as_ptr();
        if Arc::as_ptr(scene) == old_scene.as_ptr() && world.crowds.iter().zip(old_bodies).all(unmoved) {
            return;
        }
        self.indexed =
            (Arc::downgrade(scene), world.crowds.iter().map(|crowd| Arc::downgrade(&crowd.bodies)).collect());
        around.groups.resize_with(scene.groups.len(), Troop::default);
        for (troop, group) in around.groups.iter_mut().zip(&scene.groups) {
            troop.name.clone_from(&group.name);
            (troop.radius, troop.max_speed) = (group.radius, group.max_speed);
        }

        let mut widest = vec![None::<f32>; scene.groups.len()];
        for (index, group) in scene.groups.iter().enumerate() {
            for (among, sight) in group.active_links().filter_map(|(_, link)| link.behaviour.looks()) {
                let widest = &mut widest[around.group_called(&among.0, index).unwrap_or(index)];
                *widest = Some(widest.unwrap_or(0.0).max(sight.radius));
            }
        }
        let mut first_id = 0;
        for ((troop, crowd), widest) in around.groups.iter_mut().zip(&world.crowds).zip(widest) {
            troop.first_id = first_id;
            troop.index.fill(
                &crowd.bodies,
                first_id,
                world.stage.bounds,
                widest.unwrap_or(4.0 * troop.radius),
            );
            first_id += crowd.bodies.len() as u32;
        }
    }

    /// Senses, and finds the force on every vehicle.
    pub fn think(&mut self, world: &World, cancel: &AtomicBool) -> Result<(), Halt> {
        self.sense(world);
        self.thoughts.resize_with(world.crowds.len(), Thoughts::default);
        let cost = if world.scene.is_scripted() { SCRIPT_COST } else { 1 };
        for (group, thoughts) in self.thoughts.iter_mut().enumerate() {
            let chain = Chain::new(world, &self.around, group);
            let surveys = surveys(&chain);
            let members = &self.around.groups[group].index.members;
            thoughts.memory_layout = chain.memory_layout();
            thoughts.memory_width = chain.memory_width.max(1);
            thoughts.forces.resize(members.len(), Vec2::ZERO);
            thoughts.memory.resize(members.len() * thoughts.memory_width, 0.0);

            let size = BATCH / cost;
            let rows = thoughts.memory.chunks_mut(size * thoughts.memory_width);
            let batches = members.chunks(size).zip(thoughts.forces.chunks_mut(size)).zip(rows);
            let think = |((members, forces), memory)| {
                think_batch(&chain, &surveys, members, forces, memory, cancel, drop)
            };
            let printed: Result<Vec<Vec<String>>, Halt> = if members.len() * cost >= WORTH_THREADS {
                batches.collect::<Vec<_>>().into_par_iter().map(think).collect()
            } else {
                batches.map(think).collect()
            };
            if let Err(Halt::Mistake { printed, .. }) = &printed {
                self.printed.extend(printed.iter().take(MOST_PRINTED).cloned());
            }
            let room = MOST_PRINTED.saturating_sub(self.printed.len());
            self.printed.extend(printed?.into_iter().flatten().take(room));
        }
        Ok(())
    }

    /// The force that [`Self::think`] found.
    pub fn force(&self, group: usize, place: usize) -> Vec2 {
        self.thoughts[group].forces[self.around.groups[group].index.slots[place] as usize]
    }

    /// Moves the world on by the forces that [`Self::think`] found. Nothing else moves a vehicle.
    pub fn act(&self, world: &mut World, cancel: &AtomicBool) -> Result<(), Halt> {
        // Only searching among other vehicles can take so long that it has to be abandoned halfway.
        let solid = world.scene.groups.iter().any(|group| group.solid);
        let chases = |group: &Group| matches!(group.goal(), Some((Target::Named(_), _)));
        let before = (solid || world.scene.groups.iter().any(chases)).then(|| world.clone());
        for (group, thoughts) in self.thoughts.iter().enumerate() {
            let slots = &self.around.groups[group].index.slots;
            for (link, columns) in &thoughts.memory_layout {
                let kept = Arc::make_mut(&mut world.crowds[group].memory[*link]).chunks_mut(columns.len());
                for (memory, &slot) in kept.zip(slots) {
                    memory.copy_from_slice(
                        &thoughts.memory[slot as usize * thoughts.memory_width..][columns.clone()],
                    );
                }
            }
            motion::integrate(world, group, |place| thoughts.forces[slots[place] as usize]);
            stats::update(world, group, self, if before.is_some() { cancel } else { &NEVER });
        }
        motion::send_back(world, &self.around);
        if solid {
            contact::push_apart(world, Some(world.scene.dt()), cancel);
        }
        if let Some(before) = before.filter(|_| cancel.load(Ordering::Relaxed)) {
            *world = before;
            return Err(Halt::Cancelled);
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
        report: impl FnMut(Account, Vec<Note>),
    ) -> Vec2 {
        let chain = Chain::new(world, &self.around, group);
        let Some(member) = self.around.groups[group].index.at_place(place) else { return Vec2::ZERO };
        let (members, memory, forces) = (&[*member], &mut vec![0.0; chain.memory_width], &mut [Vec2::ZERO]);
        chain.run(
            &mut Batch { members, tallies: &[], memory, forces, output: Output::default(), cancel: &NEVER },
            report,
        );
        forces[0]
    }

    /// What each link was granted, and the force, for each of a sensed group's sorted members.
    pub fn accounts(&self, world: &World, group: usize) -> impl Iterator<Item = (Vec<Account>, Vec2)> {
        let (chain, members) =
            (Chain::new(world, &self.around, group), &self.around.groups[group].index.members);
        let (mut accounts, mut forces) = (vec![Vec::new(); members.len()], vec![Vec2::ZERO; members.len()]);
        let (memory, mut rows) =
            (&mut vec![0.0; members.len() * chain.memory_width], (0..members.len()).cycle());
        let report = |account| rows.next().into_iter().for_each(|row| accounts[row].push(account));
        // A script's mistake cuts the batch short, and then the rows cannot be trusted.
        if members.is_empty()
            || think_batch(&chain, &surveys(&chain), members, &mut forces, memory, &NEVER, report).is_err()
        {
            forces.clear();
        }
        accounts.into_iter().zip(forces)
    }
}

/// The chain's flocking rules, gathered by the group that they look at.
fn surveys<'a>(chain: &Chain<'a>) -> Vec<Survey<'a, &'a Behaviour>> {
    let survey = |(among, troop): (usize, &'a Troop)| {
        let questions = chain.links.iter().filter_map(|ready| {
            let (group, sight) = ready.link.behaviour.looks()?;
            let asked = chain.around.group_called(&group.0, chain.group_index) == Some(among);
            asked.then_some(Question { rule: &ready.link.behaviour, sight, column: ready.column? })
        });
        Survey { among: &troop.index, questions: questions.collect() }
    };
    chain.around.groups.iter().enumerate().map(survey).filter(|survey| !survey.questions.is_empty()).collect()
}

fn think_batch(
    chain: &Chain,
    surveys: &[Survey<&Behaviour>],
    members: &[Member],
    forces: &mut [Vec2],
    memory: &mut [f32],
    cancel: &AtomicBool,
    mut report: impl FnMut(Account),
) -> Result<Vec<String>, Halt> {
    let width = chain.tally_width;
    let mut tallies = vec![Tally::default(); members.len() * width];
    for survey in surveys {
        survey.take(Level::new(), members, &mut tallies, cancel);
    }
    let mut batch = Batch { members, tallies: &tallies, memory, forces, output: Output::default(), cancel };
    chain.run(&mut batch, |account, _: Silent| report(account));
    match batch.output {
        _ if cancel.load(Ordering::Relaxed) => Err(Halt::Cancelled),
        Output { mistake: Some(message), culprit: Some(link), printed } => {
            Err(Halt::Mistake { group: chain.group_index, link, message, printed })
        }
        Output { printed, .. } => Ok(printed),
    }
}
