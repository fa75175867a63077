//! What happened in a step.

use std::collections::BTreeSet;

use super::roster::{Roster, VehicleId};
use crate::analysis::gauge::contact_gap;
use crate::behaviours::support::perception::Perception;
use crate::model::neighbours::view::FieldOfView;
use crate::sim::world::World;
use crate::sim::{progress, respawn};

/// Something that happened as a [`Simulation`](crate::Simulation) stepped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Event {
    /// It came within its group's `reach` of the target that it seeks, pursues or arrives at, or the
    /// target came to it. This is not told again until it has been out of reach.
    Arrived(VehicleId),
    /// It met an obstacle or a wall, which it was not touching before.
    HitSolid(VehicleId),
    /// Two `solid` bodies met, which were not touching before. The lower id comes first.
    Bumped(VehicleId, VehicleId),
    /// It was in its group's `exit`, and has started again under the same id.
    Exited(VehicleId),
    /// A vehicle whose group `catches` the other's touched it as a step began. One that moves further
    /// in a step than their two bodies are wide can pass through unnoticed.
    Caught {
        /// The one that caught.
        hunter: VehicleId,
        /// It has started again under the same id, or else has been removed.
        prey: VehicleId,
    },
    /// A zone or a catch has removed it for good.
    Removed(VehicleId),
    /// A source has added it.
    Added(VehicleId),
}

/// What has been told already, and still holds.
#[derive(Default)]
pub struct Ongoing(BTreeSet<Event>);

impl Ongoing {
    /// Adds those of the step just taken. `before` still holds the world from before it.
    pub fn note_events(
        &mut self,
        world: &World,
        before: &Perception,
        roster: &Roster,
        events: &mut Vec<Event>,
    ) {
        let mut holding = touching_pairs(world, before, roster);
        for group in 0..world.groups.len() {
            let places = progress::within_reach(world, group, before).into_iter();
            holding.extend(places.map(|place| Event::Arrived(id_before(roster, before, group, place))));
        }
        events.extend(holding.difference(&self.0));
        self.0 = holding;
        note_passing_events(world, before, roster, events);
    }
}

fn touching_pairs(world: &World, before: &Perception, roster: &Roster) -> BTreeSet<Event> {
    let solid_groups = || (0..world.groups.len()).filter(|&group| world.scene.groups[group].solid);
    let id_of = |group: usize, member| {
        id_before(roster, before, group, before.groups[group].place_of(member) as usize)
    };
    let mut pairs = BTreeSet::new();
    for own in solid_groups() {
        for other in solid_groups().filter(|&other| other >= own) {
            let ours = &before.groups[own];
            let theirs = &before.groups[other];
            let view = FieldOfView::all_round(
                ours.radius + theirs.radius + contact_gap(before.environment.bounds.unit),
            );
            for member in &ours.index.members {
                for (neighbour, relative) in theirs.index.seen_by(member, view) {
                    let touching = ours.radius_of(member)
                        + theirs.radius_of(neighbour)
                        + contact_gap(before.environment.bounds.unit);
                    if relative.distance_squared <= touching * touching {
                        let a = id_of(own, member);
                        let b = id_of(other, neighbour);
                        pairs.insert(Event::Bumped(a.min(b), a.max(b)));
                    }
                }
            }
        }
    }
    pairs
}

/// Of the vehicle that had this place before the step.
fn id_before(roster: &Roster, before: &Perception, group: usize, place: usize) -> VehicleId {
    roster.id_of(group, before.groups[group].roll.ticket_at(place))
}

/// Those that are over in one step.
fn note_passing_events(world: &World, before: &Perception, roster: &Roster, events: &mut Vec<Event>) {
    let catches = respawn::catches(&world.scene, before);
    let mut removals = Vec::new();
    for (index, group) in world.scene.groups.iter().enumerate() {
        let sensed = &before.groups[index];
        let id_at = |place: usize| id_before(roster, before, index, place);
        events.extend(newly_touching(world, index, before).map(id_at).map(Event::HitSolid));
        if let Some(exit) = group.exit {
            events.extend(respawn::places_inside(exit, sensed).into_iter().map(id_at).map(Event::Exited));
        }
        for catch in catches.iter().filter(|catch| catch.hunters == index) {
            let prey = id_before(roster, before, catch.hunted, catch.prey);
            events.push(Event::Caught { hunter: id_at(catch.hunter), prey });
        }
        if !world.groups[index].roll.is_as_written() {
            let is_gone = |&place: &usize| progress::body_now(world, before, index, place).is_none();
            removals.extend((0..sensed.index.members.len()).filter(is_gone).map(id_at).map(Event::Removed));
        }
    }
    events.append(&mut removals);
}

/// Their places.
fn newly_touching<'a>(world: &'a World, group: usize, before: &'a Perception) -> impl Iterator<Item = usize> {
    let solids = &world.environment.solids;
    let sensed = &before.groups[group];
    let members = if solids.is_empty() { &[] } else { &sensed.index.members[..] };
    members.iter().filter_map(move |member| {
        let place = sensed.place_of(member) as usize;
        let touches_at = |position| {
            solids
                .nearest(position, sensed.radius_of(member) + contact_gap(before.environment.bounds.unit))
                .is_some()
        };
        let is_new = touches_at(progress::body_now(world, before, group, place)?.position)
            && !touches_at(member.body.position);
        is_new.then_some(place)
    })
}
