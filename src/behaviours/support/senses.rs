//! The questions that a behaviour can put to the frozen world.

use std::sync::Arc;

use glam::Vec2;

use super::flocking::Flocking;
use super::output::Output;
use super::perception::{Perception, SensedGroup};
use super::target::{Quarry, Target};
use crate::explain::{Explain, Note};
use crate::math::random::{Rng, Seed};
use crate::model::environment::Environment;
use crate::model::neighbours::index::EVERYWHERE;
use crate::model::neighbours::rule::NeighbourSum;
use crate::model::neighbours::view::{FieldOfView, Member, RelativePosition};

/// The label under which a flocking rule's working gives its count.
const NEIGHBOURS_SEEN: &str = "neighbours seen";

/// What a behaviour can find out about the world, which is frozen while the forces are found.
///
/// `S` is the behaviour's [`State`](super::steer::Steer::State).
pub struct Senses<'a, S = ()> {
    pub(crate) world: &'a Arc<Perception>,
    /// The index of the vehicle's own group.
    pub(crate) group: usize,
    pub(crate) member: &'a Member,
    /// What this link left here for this vehicle at the last step.
    pub state: S,
    /// Already narrowed to this group and link.
    pub(crate) seed: Seed,
    /// This link's sum over its neighbours, if the shared search has taken it.
    pub(crate) shared_sum: Option<&'a NeighbourSum>,
    /// The sum of the links before this one, if it [corrects](super::steer::Steer::CORRECTS) them.
    pub(crate) running_total: Vec2,
    pub(crate) output: &'a mut Output,
}

/// Another vehicle, as seen from here.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Seen {
    /// Its [`Vehicle::id`](crate::model::vehicle::Vehicle::id).
    pub id: u32,
    /// From here to it, the short way across a wrapping edge.
    pub offset: Vec2,
    /// In px/s.
    pub velocity: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    /// The size of its body.
    pub radius: f32,
}

impl Seen {
    /// Everyone of `group` whom `me` sees.
    pub(crate) fn all<'a>(
        me: &Member,
        group: &'a SensedGroup,
        view: FieldOfView,
    ) -> impl Iterator<Item = Self> + use<'a> {
        group.index.seen_by(me, view).map(|(other, relative)| Self::new(other, relative.offset.into(), group))
    }

    #[inline]
    pub(crate) fn new(other: &Member, offset: Vec2, group: &SensedGroup) -> Self {
        Self {
            id: other.id,
            offset,
            velocity: other.body.velocity,
            heading: other.body.heading,
            radius: group.radius_of(other),
        }
    }
}

impl<'a, S> Senses<'a, S> {
    pub(crate) fn environment(&self) -> &'a Environment {
        &self.world.environment
    }

    /// The seconds in a step.
    pub fn dt(&self) -> f32 {
        self.world.dt
    }

    /// The seconds so far.
    pub fn time(&self) -> f32 {
        self.world.time
    }

    /// The width and height of the world.
    pub fn world_size(&self) -> Vec2 {
        self.world.environment.bounds.size
    }

    /// Those of the vehicle's own group within a radius.
    pub fn neighbours(&self, radius: f32) -> impl Iterator<Item = Seen> + use<'a, S> {
        self.neighbours_in("", radius)
    }

    /// Those of the group of that name within a radius; nobody, if there is no such group.
    pub fn neighbours_in(&self, group: &str, radius: f32) -> impl Iterator<Item = Seen> + use<'a, S> {
        let world: &'a Perception = self.world;
        let me = self.member;
        let group = world.group_called(group, self.group).filter(|_| radius > 0.0);
        let view = FieldOfView::all_round(radius.min(EVERYWHERE));
        let seen = group.into_iter().flat_map(move |group| Seen::all(me, &world.groups[group], view));
        seen.map(|other| Seen { id: world.lasting_id(other.id), ..other })
    }

    /// The nearest point of any obstacle or wall within a range of the vehicle.
    pub fn nearest_solid(&self, range: f32) -> Option<Vec2> {
        Some(self.environment().solids.nearest(self.member.body.position, range)?.point)
    }

    /// An even chance from 0 to 1, which follows the scene's seed. It is new at every step, but within a
    /// step one `draw` always gives the same, so number them: `random(0)`, `random(1)`.
    pub fn random(&self, draw: u32) -> f32 {
        self.step_seed().numbered(draw.into()).rng().between(0.0, 1.0)
    }

    fn step_seed(&self) -> Seed {
        self.seed.numbered(self.place().into()).numbered(self.world.step)
    }

    pub(crate) fn own_group(&self) -> &'a SensedGroup {
        &self.world.groups[self.group]
    }

    /// Which member of its group the vehicle is, from 0.
    pub(crate) fn place(&self) -> u32 {
        self.own_group().place_of(self.member)
    }

    pub(crate) fn group_size(&self) -> usize {
        self.own_group().index.members.len()
    }

    /// Where a target is now; nothing, if it is a group that has nobody else in it.
    pub fn locate(&self, target: &Target) -> Option<Quarry> {
        self.world.locate(target, self.group, self.member)
    }

    /// All that a target stands for within a range: of a group, every member, and not only the nearest.
    pub(crate) fn locate_all(&self, target: &Target, range: f32) -> Vec<Quarry> {
        let here = self.member.body.position;
        if let Target::Named(name) = target
            && let Some(group) = self.world.group_called(name, self.group)
        {
            let seen = self.seen_in(&self.world.groups[group], FieldOfView::all_round(range));
            let as_quarry = |Seen { offset, velocity, heading, radius, .. }| Quarry {
                position: here + offset,
                velocity,
                heading,
                radius,
            };
            return seen.map(as_quarry).collect();
        }
        self.locate(target).into_iter().filter(|only| only.position.distance(here) <= range).collect()
    }

    /// Where another link of the chain means to stop the vehicle.
    pub(crate) fn destination(&self) -> Option<Vec2> {
        let target = self.own_group().state_of(self.member)?.destination.as_ref()?;
        Some(self.locate(target)?.position)
    }

    /// Random numbers that belong to this vehicle, link and step alone.
    pub(crate) fn rng(&self) -> Rng {
        self.step_seed().rng()
    }

    pub(crate) fn seen_in(
        &self,
        group: &'a SensedGroup,
        view: FieldOfView,
    ) -> impl Iterator<Item = Seen> + use<'a, S> {
        Seen::all(self.member, group, view)
    }

    /// A flocking rule's sum over the neighbours that it sees.
    #[inline]
    pub(crate) fn sum_neighbours<E: Explain>(&self, rule: &impl Flocking, why: &mut E) -> NeighbourSum {
        match self.shared_sum {
            // The shared search does not say who the neighbours were, which a listener wants to know.
            Some(&sum) if !E::LISTENING => sum,
            _ => sum_one_by_one(rule, self.world, self.group, self.member, why),
        }
    }

    /// The same view, for a behaviour with another state.
    pub(crate) fn lend_with<T>(&mut self, state: T) -> Senses<'_, T> {
        let Self { world, group, member, seed, shared_sum, running_total, .. } = *self;
        Senses { world, group, member, state, seed, shared_sum, running_total, output: self.output }
    }
}

/// Never inlined, so that the loop that steps a flock stays small.
#[inline(never)]
fn sum_one_by_one(
    rule: &impl Flocking,
    world: &Perception,
    own_group: usize,
    me: &Member,
    why: &mut impl Explain,
) -> NeighbourSum {
    let (name, _) = rule.neighbourhood();
    let Some(group) = world.group_called(&name.0, own_group) else {
        why.remark("there is no such group");
        return NeighbourSum::default();
    };
    let view = rule.view(world.groups[own_group].radius + world.groups[group].radius);
    let index = &world.groups[group].index;
    if rule.nearest() == 0 {
        why.note(|| Note::View { radius: view.radius, angle: view.angle });
        return sum_over(rule, index.seen_by(me, view), why);
    }
    let nearest = index.nearest_few(me, rule.nearest(), view).found;
    if let Some((_, furthest)) = nearest.last() {
        why.note(|| Note::View { radius: furthest.distance_squared.sqrt(), angle: view.angle });
    }
    sum_over(rule, nearest.into_iter(), why)
}

#[inline]
fn sum_over<'a>(
    rule: &impl Flocking,
    seen: impl Iterator<Item = (&'a Member, RelativePosition<f32>)>,
    why: &mut impl Explain,
) -> NeighbourSum {
    let seen = seen.inspect(|(other, relative)| {
        why.note(|| Note::Neighbour { id: other.id, offset: relative.offset.into() });
    });
    let sum = NeighbourSum::one_by_one(rule, seen);
    why.number(NEIGHBOURS_SEEN, sum.count);
    sum
}
