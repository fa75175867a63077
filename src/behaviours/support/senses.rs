//! All that a behaviour may know: the world, frozen at the start of the step.

use std::sync::Arc;

use glam::Vec2;

use super::steer::Flocking;
use super::target::{Quarry, Target};
use crate::explain::{Explain, Note};
use crate::math::random::{Rng, Seed};
use crate::model::body::Body;
use crate::model::environment::Environment;
use crate::model::neighbours::index::{FieldOfView, Member, SpatialIndex};
use crate::model::neighbours::sum::NeighbourSum;
use crate::params::spelling;

/// A group, as others see it.
#[derive(Clone, Default)]
pub struct SensedGroup {
    pub name: String,
    pub radius: f32,
    pub max_speed: f32,
    pub first_id: u32,
    pub index: SpatialIndex,
}

#[derive(Clone, Default)]
pub struct Perception {
    pub environment: Environment,
    pub groups: Vec<SensedGroup>,
    pub target: Body,
    /// Whether the mouse holds the target.
    pub mouse_on: bool,
    pub step: u64,
    pub time: f32,
    pub dt: f32,
}

impl Perception {
    /// The group of that name; with no name, one's `own`.
    pub fn group_called(&self, name: &str, own: usize) -> Option<usize> {
        if name.is_empty() {
            Some(own)
        } else {
            spelling::position(name, self.groups.iter().map(|group| &*group.name))
        }
    }

    /// Where a target is for this member of the group `own`. A vehicle is placed the short way across
    /// a wrapping edge; the scene's target is not, since a class expects it to be where they see it.
    pub fn locate(&self, target: &Target, own: usize, me: &Member) -> Option<Quarry> {
        let (body, radius) = match target {
            Target::Main => (self.target, 0.0),
            Target::Point(point) => (Body::new(*point, Vec2::ZERO), 0.0),
            Target::Named(name) => {
                let (group, other) = match self.group_called(name, own).map(|group| &self.groups[group]) {
                    Some(group) => (group, group.index.nearest_to(me)?.0),
                    None => {
                        let group = &self.groups[own];
                        let next = (me.id as u32 - group.first_id + 1) as usize % group.index.members.len();
                        (group, group.index.at_place(next).filter(|next| next.id != me.id)?)
                    }
                };
                let offset = self.environment.bounds.offset(me.body.position, other.body.position);
                (Body { position: me.body.position + offset, ..other.body }, group.radius)
            }
        };
        Some(Quarry { position: body.position, velocity: body.velocity, heading: body.heading, radius })
    }
}

/// What scripts have to say besides their forces.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub mistake: Option<String>,
    /// The place in the chain of the link that made the mistake.
    pub culprit: Option<usize>,
    pub printed: Vec<String>,
}

impl Output {
    /// Called after each link has run.
    #[inline]
    pub fn set_failed_link(&mut self, link: usize) {
        if self.mistake.is_some() {
            self.culprit.get_or_insert(link);
        }
    }
}

/// One vehicle's view of the [`Perception`], for one link of its chain.
pub struct Senses<'a> {
    pub world: &'a Arc<Perception>,
    pub group: usize,
    pub member: &'a Member,
    pub memory: &'a mut [f32],
    /// Already narrowed to this group and link.
    pub key: Seed,
    /// This link's sum over its neighbours, if the shared search has taken it.
    pub tallied: Option<&'a NeighbourSum>,
    pub output: &'a mut Output,
}

/// Another vehicle, as seen from here.
#[derive(Clone, Copy)]
pub struct Seen {
    pub id: u32,
    pub offset: Vec2,
    pub velocity: Vec2,
}

impl<'a> Senses<'a> {
    pub fn environment(&self) -> &'a Environment {
        &self.world.environment
    }

    pub fn dt(&self) -> f32 {
        self.world.dt
    }

    /// Which member of its group the vehicle is, from 0.
    pub fn place(&self) -> u32 {
        self.member.id as u32 - self.world.groups[self.group].first_id
    }

    pub fn group_size(&self) -> usize {
        self.world.groups[self.group].index.members.len()
    }

    pub fn locate(&self, target: &Target) -> Option<Quarry> {
        self.world.locate(target, self.group, self.member)
    }

    /// Random numbers that belong to this vehicle, link and step alone.
    pub fn rng(&self) -> Rng {
        self.key.numbered(self.place().into()).numbered(self.world.step).rng()
    }

    pub fn seen_in(&self, group: &'a SensedGroup, view: FieldOfView) -> impl Iterator<Item = Seen> + use<'a> {
        group.index.seen_by(self.member, view).map(|(other, relative)| Seen {
            id: other.id as u32,
            offset: relative.offset.into(),
            velocity: other.body.velocity,
        })
    }

    pub fn own_group(&self) -> &'a SensedGroup {
        &self.world.groups[self.group]
    }

    /// A flocking rule's sum over the neighbours that it sees.
    #[inline]
    pub fn tally<E: Explain>(&self, rule: &impl Flocking, why: &mut E) -> NeighbourSum {
        match self.tallied {
            Some(&tally) if !E::LISTENING => tally,
            _ => self.world.tally(rule, self.group, self.member, why),
        }
    }
}

impl Perception {
    #[inline(never)]
    fn tally(&self, rule: &impl Flocking, own: usize, me: &Member, why: &mut impl Explain) -> NeighbourSum {
        let (group, view) = rule.looks();
        why.note(|| Note::View { radius: view.radius, angle: view.angle });
        let among = &self.groups[self.group_called(&group.0, own).unwrap_or(own)];
        let seen = among.index.seen_by(me, view).inspect(|(other, relative)| {
            why.note(|| Note::Neighbour { id: other.id as u32, offset: relative.offset.into() });
        });
        let tally = NeighbourSum::one_by_one(rule, seen);
        why.number(NEIGHBOURS_SEEN, tally.count);
        tally
    }
}

pub const NEIGHBOURS_SEEN: &str = "neighbours seen";
