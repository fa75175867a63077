//! The chain: each link's behaviour returns a force, and the group's rule makes one force of them all.

use std::sync::Arc;

use fearless_simd::Level;
use glam::Vec2;

use super::blend::Blend;
use super::cancel::{Cancel, NEVER};
use super::dead_astern;
use super::link_memory::{LinkMemory, MemoryUpdate};
use super::side_effects::SideEffects;
use super::smoothing::{LastForce, Smoothing};
use super::weights::Weights;
use super::world::World;
use crate::behaviours::shared_rule::SharedRules;
use crate::behaviours::support::output::Output;
use crate::behaviours::support::perception::Perception;
use crate::behaviours::support::senses::Senses;
use crate::behaviours::support::steer::{BehaviourVisitor, Steer, as_known_to};
use crate::explain::Explain;
use crate::math::random::Seed;
use crate::model::body::Body;
use crate::model::build::Build;
use crate::model::mind::Mind;
use crate::model::neighbours::rule::NeighbourSum;
use crate::model::neighbours::sum::BatchQuery;
use crate::model::neighbours::view::Member;
use crate::model::vehicle::Vehicle;
use crate::scene::group::Group;
use crate::scene::link::Link;

/// A behaviour reads the world and returns a force. This is the only place where a link's is called,
/// and nothing here can move a vehicle: `chain` holds the world frozen.
#[inline(never)]
fn steer_each<B: Steer, E: Explain + Default>(
    behaviour: &B,
    link: &ActiveLink,
    chain: &Chain,
    batch: &Batch,
    totals: &[Vec2],
    result: &mut LinkResult<E>,
) {
    let mut states = link.memory.states.draft::<B::State>(batch.members.len());
    let shared_sums = batch.shared_sums(link);
    let rows = batch.members.iter().zip(&mut result.forces).zip(&mut result.whys);
    for (row, ((member, force), why)) in rows.enumerate() {
        let me = as_known_to::<B>(&chain.vehicle(member));
        let place = me.id - chain.first_id;
        if !chain.acts_on(link, place) {
            continue;
        }
        let mut senses = Senses {
            world: chain.perception,
            group: chain.group_index,
            member,
            state: states.get(place),
            seed: link.seed,
            shared_sum: shared_sums.get(row),
            running_total: if B::CORRECTS { totals[row] } else { Vec2::ZERO },
            output: &mut result.output,
        };

        *force = behaviour.steer(&me, &mut senses, why);

        states.set(place, senses.state);
        if result.output.error.is_some() || batch.cancel.is_set() {
            result.forces.truncate(row + 1);
            break;
        }
    }
    result.memory_update.states = states.finish();
}

impl Chain<'_> {
    /// Writes the combined force on each of the batch's vehicles into `totals`. `report` hears what each
    /// link did to the vehicle in each row.
    ///
    /// It goes link by link and not vehicle by vehicle: the vehicles do not wait on each other, so
    /// the processor overlaps their square roots.
    pub fn run<E: Explain + Default>(
        &self,
        batch: &Batch,
        totals: &mut [Vec2],
        mut report: impl FnMut(usize, ForceContribution, E),
    ) -> SideEffects {
        let max_force = self.usual.max_force;
        let combine = self.group.combine;
        let mut effects = SideEffects::default();
        let mut result = LinkResult::default();
        let mut blend = Blend::new(combine, max_force);
        let mut weights = Weights::default();
        totals.fill(Vec2::ZERO);
        let mut early_results = self.steer_those_that_weigh(batch, totals, &mut weights).into_iter();

        for active in &self.links {
            if active.sets_weights {
                result = early_results.next().expect("each link that weighs was asked first");
            } else {
                self.steer(active, batch, totals, &mut result);
            }

            let link = active.index;
            let own_weights = weights.of_link(link);
            let weight_in = |row: usize| own_weights.get(row).copied().unwrap_or(active.link.settings.weight);
            blend.add(&result.forces, active.link, own_weights, totals);
            // Slices of one length need no checks of bounds, so this loop vanishes when nobody listens.
            let rows = result.forces.len();
            let weighted = &blend.weighted[..rows];
            let applied = &blend.applied()[..rows];
            let totals = &totals[..rows];
            for (row, why) in (0..rows).zip(result.whys.drain(..)) {
                let contribution = ForceContribution {
                    link,
                    force: result.forces[row],
                    weight: weight_in(row),
                    weighted: weighted[row],
                    applied: applied[row],
                    total: totals[row],
                };
                report(row, contribution, why);
            }

            effects.take_in(&mut result.output, link, batch.members, self.first_id, weight_in);
            let update = std::mem::take(&mut result.memory_update);
            if !update.is_empty() {
                effects.memory_updates.push((active.index, update));
            }
            if let Some(error) = result.output.error.take() {
                effects.failure = Some((active.index, error));
                break;
            }
        }

        combine.finish_each(totals, max_force, |row| self.vehicle(&batch.members[row]));
        effects
    }

    fn steer<E: Explain + Default>(
        &self,
        link: &ActiveLink,
        batch: &Batch,
        totals: &[Vec2],
        result: &mut LinkResult<E>,
    ) {
        result.begin(batch.members.len());
        link.link.behaviour.accept(SteerBatch { link, chain: self, batch, totals, result });
        self.break_ties(batch, result);
        self.smooth(link, batch, result);
    }

    /// A script may weigh a link that stands before it, so it is asked first, and its force waits its turn.
    fn steer_those_that_weigh<E: Explain + Default>(
        &self,
        batch: &Batch,
        totals: &[Vec2],
        weights: &mut Weights,
    ) -> Vec<LinkResult<E>> {
        let mut results = Vec::new();
        for active in self.links.iter().filter(|active| active.sets_weights) {
            let mut result = LinkResult::default();
            self.steer(active, batch, totals, &mut result);
            weights.take_in(&mut result.output.weights, batch.members, &self.group.chain);
            results.push(result);
        }
        results
    }

    fn break_ties<E: Explain>(&self, batch: &Batch, result: &mut LinkResult<E>) {
        if !self.breaks_ties {
            return;
        }
        for ((force, why), member) in result.forces.iter_mut().zip(&mut result.whys).zip(batch.members) {
            *force = dead_astern::break_tie(&self.vehicle(member).on_course(), *force, why);
        }
    }

    fn smooth<E: Explain>(&self, link: &ActiveLink, batch: &Batch, result: &mut LinkResult<E>) {
        let Some(last_forces) = &link.memory.last_forces else { return };
        let mut last_forces = last_forces.draft::<LastForce>(batch.members.len());
        let smoothing = Smoothing {
            seconds: link.link.settings.smoothing,
            dt: self.perception.dt,
            max_force: self.usual.max_force,
        };
        for ((force, why), member) in result.forces.iter_mut().zip(&mut result.whys).zip(batch.members) {
            let place = member.id - self.first_id;
            // A force neither lingers into another state, nor is remembered from an earlier visit.
            if self.acts_on(link, place) {
                *force = smoothing.apply(*force, last_forces.get(place), why);
                last_forces.set(place, Some(*force));
            } else {
                last_forces.set(place, None);
            }
        }
        result.memory_update.last_forces = last_forces.finish();
    }
}

/// What became of one link's force on one vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ForceContribution {
    /// The link's place in the chain.
    pub link: usize,
    /// What the behaviour returned, after any smoothing.
    pub force: Vec2,
    /// The link's own, unless a script has given it another for this vehicle.
    pub weight: f32,
    /// `weight × limit(force, max_force)`, so that equal weights are comparable.
    pub weighted: Vec2,
    /// The part of that which joined the total: the link's arrow.
    pub applied: Vec2,
    /// The sum of the applied forces so far.
    pub total: Vec2,
}

/// One group's chain, made ready for one step.
pub(super) struct Chain<'a> {
    perception: &'a Arc<Perception>,
    pub group_index: usize,
    group: &'a Group,
    first_id: u32,
    /// What its vehicles have in common.
    usual: Vehicle,
    /// By place; none, if they are all alike.
    builds: &'a [Build],
    /// By place; none, if the group has no states.
    minds: &'a [Mind],
    /// Whether a force from dead astern has to be turned aside.
    breaks_ties: bool,
    links: Vec<ActiveLink<'a>>,
    /// The flocking rules, gathered by the group that they look at.
    queries: Vec<BatchQuery<'a, SharedRules>>,
}

/// A link that is not switched off.
struct ActiveLink<'a> {
    /// Its place in the whole chain.
    index: usize,
    link: &'a Link,
    seed: Seed,
    memory: &'a LinkMemory,
    /// Its column in a batch's table of sums, if it is a flocking rule.
    column: Option<usize>,
    sets_weights: bool,
    /// Whether it acts, for each of the group's states; none, if it acts in all.
    acts_in: Vec<bool>,
}

impl<'a> Chain<'a> {
    pub fn new(world: &'a World, perception: &'a Arc<Perception>, group_index: usize) -> Self {
        let group = &world.scene.groups[group_index];
        let mut chain = Self {
            perception,
            group_index,
            group,
            first_id: perception.groups[group_index].first_id,
            usual: group.vehicle(Body::default(), group.usual_build(), 0, perception.dt),
            builds: &perception.groups[group_index].builds,
            minds: &perception.groups[group_index].minds,
            breaks_ties: world.scene.world.break_ties && !group.can_stop(),
            links: Vec::new(),
            queries: Vec::new(),
        };
        let group_seed = Seed(world.scene.world.seed).named(&group.name);
        for (index, link) in group.active_links() {
            let seed = link_seed(group_seed, &group.chain, index);
            let memory = &world.groups[group_index].link_memories[index];
            let column = chain.join_shared_search(link);
            let sets_weights = link.behaviour.script_traits().is_some_and(|traits| traits.sets_weights);
            let states = if link.settings.states.is_empty() { 0..0 } else { 0..group.states.len() };
            let acts_in = states.map(|state| group.acts_in(link, state)).collect();
            chain.links.push(ActiveLink { index, link, seed, memory, column, sets_weights, acts_in });
        }
        chain
    }

    /// Adds a flocking rule to the search of the group that it looks at, and gives it a column.
    fn join_shared_search(&mut self, link: &'a Link) -> Option<usize> {
        let rule = link.behaviour.shared_rule()?;
        let (name, _) = rule.neighbourhood();
        let group = self.perception.group_called(&name.0, self.group_index)?;
        let view =
            rule.view(self.perception.groups[self.group_index].radius + self.perception.groups[group].radius);
        let among = &self.perception.groups[group].index;
        let column = self.column_count();
        let has_room =
            |query: &BatchQuery<SharedRules>| std::ptr::eq(query.among, among) && rule.fits(&query.rules);
        let search = self.queries.iter().position(has_room).unwrap_or(self.queries.len());
        if search == self.queries.len() {
            self.queries.push(BatchQuery { among, rules: SharedRules::default() });
        }
        rule.join(&mut self.queries[search].rules, view, column);
        Some(column)
    }

    fn column_count(&self) -> usize {
        self.queries.iter().map(|query| query.rules.columns().iter().flatten().count()).sum()
    }

    #[inline]
    fn vehicle(&self, member: &Member) -> Vehicle {
        let Body { position, velocity, heading } = member.body;
        let mut me = Vehicle { position, velocity, heading, id: member.id, ..self.usual };
        let place = (me.id - self.first_id) as usize;
        if let Some(build) = self.builds.get(place) {
            me.max_speed = build.max_speed;
            me.radius = build.radius;
        }
        if let Some(mind) = self.minds.get(place) {
            me.max_speed *= self.group.states.get(mind.state).map_or(1.0, |state| state.pace);
        }
        me
    }

    /// Whether the link at this place in the chain acts in the member's state. If not, it is reported with no force.
    pub fn steers(&self, link: usize, member: &Member) -> bool {
        let place = member.id - self.first_id;
        self.links.iter().any(|active| active.index == link && self.acts_on(active, place))
    }

    /// Whether the link acts in the state that the vehicle at this place is in.
    #[inline]
    fn acts_on(&self, link: &ActiveLink, place: u32) -> bool {
        link.acts_in.is_empty() || link.acts_in[self.minds[place as usize].state]
    }
}

/// A link's random numbers go by its name, so that moving it leaves them alone. Links of one name
/// are told apart by their order, in which muted ones count too.
fn link_seed(group_seed: Seed, chain: &[Link], index: usize) -> Seed {
    let name = chain[index].name();
    let seed = group_seed.named(name);
    let namesakes = chain[..index].iter().filter(|earlier| earlier.name() == name).count();
    if namesakes == 0 { seed } else { seed.named("namesake").numbered(namesakes as u64) }
}

/// Some members of a group, which go through the chain together.
pub(super) struct Batch<'a> {
    members: &'a [Member],
    /// A column for each flocking rule, one after another. Each has a sum for every member.
    shared_sums: Vec<NeighbourSum>,
    cancel: &'a Cancel,
}

impl<'a> Batch<'a> {
    /// Searches once for the neighbours of all the members, for all the chain's flocking rules.
    pub fn new(chain: &Chain, members: &'a [Member], cancel: &'a Cancel) -> Self {
        let columns = chain.column_count();
        let mut shared_sums = vec![NeighbourSum::default(); members.len() * columns];
        for query in &chain.queries {
            query.fill(Level::new(), members, &mut shared_sums, cancel.flag());
        }
        Self { members, shared_sums, cancel }
    }

    /// One vehicle, for which each flocking rule will search by itself.
    pub fn of_one(member: &'a Member) -> Self {
        Self { members: std::slice::from_ref(member), shared_sums: Vec::new(), cancel: &NEVER }
    }

    /// One for each member; none, if the link has to search by itself.
    fn shared_sums(&self, link: &ActiveLink) -> &[NeighbourSum] {
        let mut columns = self.shared_sums.chunks(self.members.len().max(1));
        link.column.and_then(|column| columns.nth(column)).unwrap_or_default()
    }
}

/// What one link's behaviour gave for a batch. It is emptied, and used again for the next link.
#[derive(Default)]
struct LinkResult<E> {
    /// By row. They end early, if a script failed.
    forces: Vec<Vec2>,
    /// The listener that heard the working of each.
    whys: Vec<E>,
    memory_update: MemoryUpdate,
    output: Output,
}

impl<E: Default> LinkResult<E> {
    fn begin(&mut self, vehicles: usize) {
        self.forces.clear();
        self.forces.resize(vehicles, Vec2::ZERO);
        self.whys.clear();
        self.whys.resize_with(vehicles, E::default);
    }
}

/// Calls [`steer_each`] with the behaviour as its own type.
struct SteerBatch<'a, E> {
    link: &'a ActiveLink<'a>,
    chain: &'a Chain<'a>,
    batch: &'a Batch<'a>,
    totals: &'a [Vec2],
    result: &'a mut LinkResult<E>,
}

impl<E: Explain + Default> BehaviourVisitor for SteerBatch<'_, E> {
    type Output = ();

    fn visit<B: Steer>(self, behaviour: &B) {
        steer_each(behaviour, self.link, self.chain, self.batch, self.totals, self.result);
    }
}
