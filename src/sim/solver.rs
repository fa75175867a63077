//! One step in three parts: freeze the world, find every force, and only then move anything.
//!
//! Threads split the vehicles and read only frozen state, so their number never shows in the bits.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use super::cancel::{Cancel, NEVER};
use super::chain::{Batch, Chain, ForceContribution};
use super::freeze::{Indexed, freeze};
use super::link_memory::MemoryUpdate;
use super::side_effects::{LinkTurn, SideEffects};
pub use super::step_error::StepError;
use super::world::World;
use super::{contact, decisions, drive, motion, progress, respawn};
use crate::behaviours::support::perception::Perception;
use crate::behaviours::support::target::Target;
use crate::explain::{Note, Silent};
use crate::model::chassis::TurnBlend;
use crate::model::neighbours::view::Member;
use crate::model::threads::WORTH_THREADS;
use crate::scene::data::Scene;

/// Threads take vehicles in batches, not by area, so that one dense clump still splits.
const BATCH_SIZE: usize = 256;
/// A scripted vehicle costs about as much as this many others.
const SCRIPT_COST: usize = 64;
/// Printed lines wait here until someone collects them, and perhaps nobody will.
const MAX_PRINTED: usize = 100;

/// Nothing in it bears on a later step: it holds only this step's work, and what scripts have printed.
#[derive(Clone, Default)]
pub struct Solver {
    pub perception: Arc<Perception>,
    indexed: Indexed,
    /// One for each group.
    buffers: Vec<ForceBuffer>,
    /// Where to carry on, if the time ran out among this step's forces.
    paused_at: Option<Bookmark>,
    /// What scripts have printed and nobody has collected yet.
    pub printed: Vec<String>,
}

/// The first vehicle whose force has not been found.
#[derive(Clone, Copy, Default)]
struct Bookmark {
    group: usize,
    /// Among the group's sorted members.
    member: usize,
}

/// What one group's chain gave, waiting to be applied.
#[derive(Clone, Default)]
struct ForceBuffer {
    /// In the order of the group's sorted members.
    forces: Vec<Vec2>,
    /// Each with its link's place in the chain.
    memory_updates: Vec<(usize, MemoryUpdate)>,
    turns: Vec<LinkTurn>,
    /// A vehicle's place, and that of the state that a script puts it in.
    new_states: Vec<(usize, usize)>,
}

impl ForceBuffer {
    /// By place, for a group of `count`.
    fn blended_turns(&self, count: usize) -> Vec<TurnBlend> {
        let mut blends = vec![TurnBlend::default(); count];
        for &LinkTurn { place, weight, turn, .. } in &self.turns {
            blends[place].add(turn, weight);
        }
        blends
    }
}

impl Solver {
    /// Freezes the world into what behaviours can sense.
    pub fn update_perception(&mut self, world: &World) {
        freeze(world, Arc::make_mut(&mut self.perception), &mut self.indexed);
    }

    /// Freezes the world, and finds the force on every vehicle.
    pub fn compute_forces(&mut self, world: &World, cancel: &Cancel) -> Result<(), StepError> {
        finish_fields(world, cancel)?;
        self.hear_field_scripts(world)?;
        self.update_perception(world);
        self.buffers.resize_with(world.groups.len(), ForceBuffer::default);
        let mut next = self.paused_at.take().unwrap_or_default();
        while next.group < world.groups.len() {
            next = self.compute_from(next, world, cancel)?;
            if next.group < world.groups.len() && cancel.is_time_up() {
                self.paused_at = Some(next);
                return Err(StepError::OutOfTime);
            }
        }
        Ok(())
    }

    fn hear_field_scripts(&mut self, world: &World) -> Result<(), StepError> {
        for (field, script) in world.field_scripts.iter().enumerate() {
            let Some(script) = script else { continue };
            if script.step == world.step && self.paused_at.is_none() && self.printed.len() < MAX_PRINTED {
                self.printed.extend_from_slice(&script.printed);
            }
            if let Some(error) = &script.failure {
                return Err(StepError::Field { field, error: error.clone() });
            }
        }
        Ok(())
    }

    /// A copy of the world in which scripts have coloured and labelled their vehicles, as they otherwise do
    /// only by stepping. It is for showing, and not for stepping on. The perception must be up to date.
    pub fn with_present_looks(&self, world: &World) -> World {
        let mut shown = world.clone();
        for (group, state) in shown.groups.iter_mut().enumerate() {
            if !world.scene.groups[group].has_scripted_looks() {
                continue;
            }
            let members = &self.perception.groups[group].index.members;
            let chain = Chain::new(world, &self.perception, group);
            let mut forces = vec![Vec2::ZERO; members.len()];
            let effects = chain.run(&Batch::new(&chain, members, &NEVER), &mut forces, |_, _, Silent| {});
            for (link, update) in &effects.memory_updates {
                state.link_memories[*link].apply(update);
            }
        }
        shown
    }

    /// Finds the forces on the rest of a group, or if the time may run out, on one batch or scripted vehicle.
    fn compute_from(
        &mut self,
        start: Bookmark,
        world: &World,
        cancel: &Cancel,
    ) -> Result<Bookmark, StepError> {
        let chain = Chain::new(world, &self.perception, start.group);
        let members = &self.perception.groups[start.group].index.members;
        let buffer = &mut self.buffers[start.group];
        if start.member == 0 {
            buffer.forces.resize(members.len(), Vec2::ZERO);
            buffer.memory_updates.clear();
            buffer.turns.clear();
            buffer.new_states.clear();
        }
        let cost = if world.scene.is_scripted() { SCRIPT_COST } else { 1 };
        let count = match (cancel.has_timer(), world.scene.is_scripted()) {
            (true, true) => 1,
            (true, false) => BATCH_SIZE,
            (false, _) => members.len(),
        };
        let end = members.len().min(start.member + count);

        let forces = &mut buffer.forces[start.member..end];
        let outcome = run_in_batches(&chain, &members[start.member..end], forces, cost, cancel);
        if let Err(StepError::Script { printed, .. }) = &outcome {
            // These lines lead up to the error, so they are kept even if many are waiting.
            self.printed.extend(printed.iter().take(MAX_PRINTED).cloned());
        }
        for effects in outcome? {
            buffer.memory_updates.extend(effects.memory_updates);
            buffer.turns.extend(effects.turns);
            buffer.new_states.extend(effects.new_states);
            let room = MAX_PRINTED.saturating_sub(self.printed.len());
            self.printed.extend(effects.printed.into_iter().take(room));
        }
        if end < members.len() {
            Ok(Bookmark { member: end, ..start })
        } else {
            Ok(Bookmark { group: start.group + 1, member: 0 })
        }
    }

    /// For when the world has changed, and forces that were found before a pause no longer hold.
    pub fn forget_paused_step(&mut self) {
        self.paused_at = None;
    }

    /// The force that [`Self::compute_forces`] found.
    #[inline]
    pub fn force(&self, group: usize, place: usize) -> Vec2 {
        let slot = self.perception.groups[group].index.slots[place];
        self.buffers[group].forces[slot as usize]
    }

    /// Moves the world on by the forces that [`Self::compute_forces`] found. Between steps, only an edit moves a vehicle.
    pub fn integrate(&self, world: &mut World, cancel: &Cancel) -> Result<(), StepError> {
        if is_slow_to_integrate(&world.scene) {
            let before = world.clone();
            self.move_vehicles(world, cancel);
            if cancel.is_set() {
                *world = before;
                return Err(StepError::Cancelled);
            }
        } else {
            self.move_vehicles(world, &NEVER);
        }
        world.advance_clock();
        world.add_those_due();
        Ok(())
    }

    /// If it is cancelled, it leaves the world half moved.
    fn move_vehicles(&self, world: &mut World, cancel: &Cancel) {
        let dt = world.scene.dt();
        let before_moving = world.bodies_for_lines();
        for (index, buffer) in self.buffers.iter().enumerate() {
            let group = &world.scene.groups[index];
            let state = &mut world.groups[index];
            for (link, update) in &buffer.memory_updates {
                state.link_memories[*link].apply(update);
            }
            let slots = &self.perception.groups[index].index.slots[..];
            let forces = &buffer.forces[..];
            let force_on = move |place: usize| forces[slots[place] as usize];
            if group.is_plain_point() && buffer.turns.is_empty() {
                let builds = state.builds.clone();
                motion::integrate(state.bodies_mut(), force_on, group, &builds, &world.environment, dt);
            } else {
                let turns = buffer.blended_turns(slots.len());
                drive::integrate(world, index, &self.perception, |place| {
                    (force_on(place), turns[place].mean())
                });
            }
            progress::record(world, index, &self.perception, force_on, cancel);
        }
        world.count_collisions(&self.perception);
        // Starting again is no move, so the lines are watched before it and after.
        let mut finished = world.count_crossings(&before_moving);
        finished.extend(self.decide_and_respawn(world));
        let before_pushing = world.bodies_for_lines();
        contact::resolve(&mut world.groups, &world.scene, &world.environment, cancel);
        drive::keep_cars_from_slipping(world);
        finished.extend(world.count_crossings(&before_pushing));
        world.remove_finished(&finished);
    }

    /// Gives the group and place of each that a catch removes.
    fn decide_and_respawn(&self, world: &mut World) -> Vec<(usize, usize)> {
        let catches = respawn::catches(&world.scene, &self.perception);
        let mut decisions = Vec::new();
        for (index, buffer) in self.buffers.iter().enumerate() {
            decisions.extend(decisions::decide(world, index, &self.perception, &catches, &buffer.new_states));
        }
        for decision in decisions.extract_if(.., |decision| !decision.outlives_respawn) {
            decision.carry_out(world);
        }
        let to_remove = respawn::respawn_finished(world, &self.perception, &catches);
        for decision in decisions {
            decision.carry_out(world);
        }
        to_remove
    }

    /// Runs one vehicle's chain again with a listener, and gives its force and turns. The perception must be up to date.
    pub fn explain(
        &self,
        world: &World,
        (group, place): (usize, usize),
        mut report: impl FnMut(ForceContribution, Vec<Note>),
    ) -> (Vec2, Vec<LinkTurn>) {
        let Some(member) = self.perception.groups[group].index.at_place(place) else {
            return Default::default();
        };
        let chain = Chain::new(world, &self.perception, group);
        let mut force = [Vec2::ZERO];
        // A script's error needs no handling here: it is the last of that link's notes.
        let effects = chain.run(&Batch::of_one(member), &mut force, |_, contribution, notes| {
            if chain.steers(contribution.link, member) {
                report(contribution, notes);
            }
        });
        (force[0], effects.turns)
    }

    /// The links' contributions and the force, for each of a group's sorted members; for none of them
    /// if a script fails. The perception must be up to date.
    pub fn contributions(
        &self,
        world: &World,
        group: usize,
    ) -> impl Iterator<Item = (Vec<ForceContribution>, Vec2)> {
        let members = &self.perception.groups[group].index.members;
        let mut contributions = vec![Vec::new(); members.len()];
        let mut forces = vec![Vec2::ZERO; members.len()];
        if !members.is_empty() {
            let chain = Chain::new(world, &self.perception, group);
            let batch = Batch::new(&chain, members, &NEVER);
            let effects = chain.run(&batch, &mut forces, |row, contribution, Silent| {
                if chain.steers(contribution.link, &members[row]) {
                    contributions[row].push(contribution);
                }
            });
            if effects.failure.is_some() {
                contributions.clear();
            }
        }
        contributions.into_iter().zip(forces)
    }
}

fn finish_fields(world: &World, cancel: &Cancel) -> Result<(), StepError> {
    while let Some(field) = world.unfinished_field() {
        field.work_a_spell();
        if cancel.is_set() {
            return Err(StepError::Cancelled);
        }
        if cancel.is_time_up() {
            return Err(StepError::OutOfTime);
        }
    }
    Ok(())
}

/// `cost` is how many ordinary vehicles each of these counts as.
fn run_in_batches(
    chain: &Chain,
    members: &[Member],
    forces: &mut [Vec2],
    cost: usize,
    cancel: &Cancel,
) -> Result<Vec<SideEffects>, StepError> {
    let size = BATCH_SIZE / cost;
    let run = |(members, forces)| run_batch(chain, members, forces, cancel);
    if members.len() * cost >= WORTH_THREADS {
        members.par_chunks(size).zip(forces.par_chunks_mut(size)).map(run).collect()
    } else {
        members.chunks(size).zip(forces.chunks_mut(size)).map(run).collect()
    }
}

fn run_batch(
    chain: &Chain,
    members: &[Member],
    forces: &mut [Vec2],
    cancel: &Cancel,
) -> Result<SideEffects, StepError> {
    let batch = Batch::new(chain, members, cancel);
    let effects = chain.run(&batch, forces, |_, _, Silent| {});
    if cancel.is_set() {
        return Err(StepError::Cancelled);
    }
    match effects.failure {
        Some((link, error)) => {
            Err(StepError::Script { group: chain.group_index, link, error, printed: effects.printed })
        }
        None => Ok(effects),
    }
}

/// Only searching among other vehicles can take so long that it has to be abandoned halfway, and only
/// then is it worth keeping a copy of the world to go back to.
fn is_slow_to_integrate(scene: &Scene) -> bool {
    scene.groups.iter().any(|group| group.solid || matches!(group.goal(), Some((Target::Named(_), _))))
}
