//! All that a behaviour may know: the world, frozen at the start of the step.

use std::sync::Arc;

use glam::Vec2;

use super::target::{Quarry, Target};
use crate::model::body::Body;
use crate::model::build::Build;
use crate::model::chassis::{Chassis, Controls};
use crate::model::environment::Environment;
use crate::model::environment::zone::Area;
use crate::model::mind::Mind;
use crate::model::neighbours::index::SpatialIndex;
use crate::model::neighbours::view::Member;
use crate::model::roll::Roll;
use crate::params::spelling;

#[derive(Clone, Default)]
pub struct Perception {
    pub environment: Environment,
    pub groups: Vec<SensedGroup>,
    pub target: Body,
    /// Whether the mouse holds the target.
    pub mouse_on: bool,
    pub step: u64,
    pub time: f32,
    /// The seconds since the run last began.
    pub age: f64,
    pub dt: f32,
    /// By id: what a program that adds and removes vehicles knows each by. Empty in any other run.
    pub lasting_ids: Vec<u32>,
    /// The lasting id of the first vehicle that a source added.
    pub first_added_id: usize,
    /// Only if a script could ask.
    pub zones: Vec<SensedZone>,
}

/// A group, as others see it.
#[derive(Clone, Default)]
pub struct SensedGroup {
    pub name: String,
    /// Of its largest vehicle.
    pub radius: f32,
    /// Of its fastest.
    pub max_speed: f32,
    /// By place; none, if they are all alike.
    pub builds: Arc<Vec<Build>>,
    pub chassis: Chassis,
    /// By place; none, for plain points.
    pub controls: Arc<Vec<Controls>>,
    /// Its chain, for a script that weighs the links.
    pub links: Vec<SensedLink>,
    pub first_id: u32,
    /// Whether its chain combines by priority.
    pub by_priority: bool,
    /// A group with no states has one here, with no name.
    pub states: Vec<SensedState>,
    /// By place; none, if it has no states.
    pub minds: Arc<Vec<Mind>>,
    pub roll: Roll,
    /// The lasting id of the first of its `count`.
    pub first_own_id: usize,
    pub index: SpatialIndex,
}

#[derive(Clone)]
pub struct SensedLink {
    pub name: String,
    pub kind: &'static str,
    pub weight: f32,
}

#[derive(Clone)]
pub struct SensedState {
    pub name: String,
    pub can_catch: bool,
    /// Whether a vehicle in it does its half of keeping clear of another, by `orca`.
    pub reciprocates: bool,
    /// The target that a vehicle in it means to stop on.
    pub destination: Option<Target>,
}

#[derive(Clone)]
pub struct SensedZone {
    pub name: String,
    pub area: Area,
    pub count: usize,
}

impl SensedGroup {
    pub fn mind_of(&self, member: &Member) -> Option<&Mind> {
        self.minds.get(self.place_of(member) as usize)
    }

    /// The place of its state, which in a group with no states is 0.
    pub fn state_index_of(&self, member: &Member) -> usize {
        self.mind_of(member).map_or(0, |mind| mind.state)
    }

    /// Empty, if the group has no states.
    pub fn state_name_of(&self, member: &Member) -> &str {
        self.state_of(member).map_or("", |state| &state.name)
    }

    /// Nothing, in a world that belongs to no scene.
    pub fn state_of(&self, member: &Member) -> Option<&SensedState> {
        self.states.get(self.state_index_of(member))
    }

    /// Nothing, if the group's vehicles are all alike.
    #[inline]
    pub fn build_of(&self, member: &Member) -> Option<&Build> {
        self.builds.get(self.place_of(member) as usize)
    }

    #[inline]
    pub fn radius_of(&self, member: &Member) -> f32 {
        self.build_of(member).map_or(self.radius, |build| build.radius)
    }

    /// How fast a ship's facing turns, in °/s.
    pub fn spin_of(&self, member: &Member) -> f32 {
        self.controls.get(self.place_of(member) as usize).map_or(0.0, |controls| controls.spin)
    }

    /// Which of the group's vehicles this is, from 0.
    #[inline]
    pub fn place_of(&self, member: &Member) -> u32 {
        member.id - self.first_id
    }

    /// The vehicle after this one, and after the last the first. One that is alone has no next.
    fn next_after(&self, member: &Member) -> Option<&Member> {
        let place = (self.place_of(member) as usize + 1) % self.index.members.len();
        self.index.at_place(place).filter(|next| next.id != member.id)
    }
}

impl Perception {
    /// The id to show to a script, or to a behaviour from another crate.
    pub fn lasting_id(&self, id: u32) -> u32 {
        if let Some(&known) = self.lasting_ids.get(id as usize) {
            return known;
        }
        if self.groups.iter().all(|group| group.roll.is_as_written()) {
            return id;
        }
        let group = &self.groups[self.groups.partition_point(|group| group.first_id <= id) - 1];
        let ticket = group.roll.ticket_at((id - group.first_id) as usize);
        ticket.lasting_id(group.first_own_id, self.first_added_id) as u32
    }

    /// The index of the group of that name; with no name, one's `own`.
    pub fn group_called(&self, name: &str, own: usize) -> Option<usize> {
        if name.is_empty() {
            return Some(own);
        }
        spelling::position(name, self.groups.iter().map(|group| &*group.name))
    }

    /// Where a target is for this member of the group `own`. A vehicle is placed the short way across
    /// a wrapping edge; the scene's target is not, since a class expects it to be where they see it.
    pub fn locate(&self, target: &Target, own: usize, me: &Member) -> Option<Quarry> {
        match target {
            Target::Main => Some(Quarry::new(self.target, 0.0)),
            Target::Point(point) => Some(Quarry::new(Body::new(*point, Vec2::ZERO), 0.0)),
            Target::Named(name) => self.locate_vehicle(name, own, me),
        }
    }

    fn locate_vehicle(&self, name: &str, own: usize, me: &Member) -> Option<Quarry> {
        let Some(group) = self.group_called(name, own) else {
            let group = &self.groups[own];
            return match spelling::fold(name).as_str() {
                Target::NEXT => Some(self.seen_from(me, group.next_after(me)?, group)),
                Target::GOAL => Some(Quarry::new(Body::new(group.build_of(me)?.goal?, Vec2::ZERO), 0.0)),
                _ => None,
            };
        };
        let group = &self.groups[group];
        let (nearest, _) = group.index.nearest_to(me)?;
        Some(self.seen_from(me, nearest, group))
    }

    fn seen_from(&self, me: &Member, other: &Member, group: &SensedGroup) -> Quarry {
        let offset = self.environment.bounds.offset(me.body.position, other.body.position);
        Quarry::new(Body { position: me.body.position + offset, ..other.body }, group.radius_of(other))
    }
}
