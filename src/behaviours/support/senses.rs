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
use crate::model::neighbours::rule::NeighbourSum;
use crate::model::neighbours::view::{FieldOfView, Member};

/// The label under which a flocking rule's working gives its count.
const NEIGHBOURS_SEEN: &str = "neighbours seen";

/// One vehicle's view of the [`Perception`], for one link of its chain.
pub struct Senses<'a, S = ()> {
    pub world: &'a Arc<Perception>,
    /// The index of the vehicle's own group.
    pub group: usize,
    pub member: &'a Member,
    /// What this link left here for this vehicle at the last step.
    pub state: S,
    /// Already narrowed to this group and link.
    pub seed: Seed,
    /// This link's sum over its neighbours, if the shared search has taken it.
    pub shared_sum: Option<&'a NeighbourSum>,
    pub output: &'a mut Output,
}

/// Another vehicle, as seen from here.
#[derive(Clone, Copy)]
pub struct Seen {
    pub id: u32,
    pub offset: Vec2,
    pub velocity: Vec2,
}

impl Seen {
    /// Everyone of `group` whom `me` sees.
    pub fn all<'a>(
        me: &Member,
        group: &'a SensedGroup,
        view: FieldOfView,
    ) -> impl Iterator<Item = Self> + use<'a> {
        group.index.seen_by(me, view).map(|(other, relative)| Self {
            id: other.id as u32,
            offset: relative.offset.into(),
            velocity: other.body.velocity,
        })
    }
}

impl<'a, S> Senses<'a, S> {
    pub fn environment(&self) -> &'a Environment {
        &self.world.environment
    }

    pub fn dt(&self) -> f32 {
        self.world.dt
    }

    pub fn own_group(&self) -> &'a SensedGroup {
        &self.world.groups[self.group]
    }

    /// Which member of its group the vehicle is, from 0.
    pub fn place(&self) -> u32 {
        self.own_group().place_of(self.member)
    }

    pub fn group_size(&self) -> usize {
        self.own_group().index.members.len()
    }

    pub fn locate(&self, target: &Target) -> Option<Quarry> {
        self.world.locate(target, self.group, self.member)
    }

    /// Where another link of the chain means to stop the vehicle.
    pub fn destination(&self) -> Option<Vec2> {
        let target = self.own_group().destination.as_ref()?;
        Some(self.locate(target)?.position)
    }

    /// Random numbers that belong to this vehicle, link and step alone.
    pub fn rng(&self) -> Rng {
        self.seed.numbered(self.place().into()).numbered(self.world.step).rng()
    }

    pub fn seen_in(
        &self,
        group: &'a SensedGroup,
        view: FieldOfView,
    ) -> impl Iterator<Item = Seen> + use<'a, S> {
        Seen::all(self.member, group, view)
    }

    /// A flocking rule's sum over the neighbours that it sees.
    #[inline]
    pub fn sum_neighbours<E: Explain>(&self, rule: &impl Flocking, why: &mut E) -> NeighbourSum {
        match self.shared_sum {
            // The shared search does not say who the neighbours were, which a listener wants to know.
            Some(&sum) if !E::LISTENING => sum,
            _ => sum_one_by_one(rule, self.world, self.group, self.member, why),
        }
    }

    /// The same view, for a behaviour with another state.
    pub fn with_state<T>(self, state: T) -> Senses<'a, T> {
        let Self { world, group, member, seed, shared_sum, output, state: _ } = self;
        Senses { world, group, member, state, seed, shared_sum, output }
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
    why.note(|| Note::View { radius: view.radius, angle: view.angle });
    let seen = world.groups[group].index.seen_by(me, view).inspect(|(other, relative)| {
        why.note(|| Note::Neighbour { id: other.id as u32, offset: relative.offset.into() });
    });
    let sum = NeighbourSum::one_by_one(rule, seen);
    why.number(NEIGHBOURS_SEEN, sum.count);
    sum
}
