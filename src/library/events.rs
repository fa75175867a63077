//! What happened in a step.

use std::collections::BTreeSet;

use super::roster::{Roster, VehicleId};
use crate::analysis::gauge::CONTACT_GAP;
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
        /// It has started again, under the same id.
        prey: VehicleId,
    },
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
            holding.extend(places.map(|place| Event::Arrived(roster.id_at(group, place))));
        }
        events.extend(holding.difference(&self.0));
        self.0 = holding;
        note_passing_events(world, before, roster, events);
    }
}

fn touching_pairs(world: &World, before: &Perception, roster: &Roster) -> BTreeSet<Event> {
    let solid_groups = || (0..world.groups.len()).filter(|&group| world.scene.groups[group].solid);
    let id_of = |group: usize, member| roster.id_at(group, before.groups[group].place_of(member) as usize);
    let mut pairs = BTreeSet::new();
    for own in solid_groups() {
        for other in solid_groups().filter(|&other| other >= own) {
            let ours = &before.groups[own];
            let theirs = &before.groups[other];
            let view = FieldOfView::all_round(ours.radius + theirs.radius + CONTACT_GAP);
            for member in &ours.index.members {
                for (neighbour, relative) in theirs.index.seen_by(member, view) {
                    let touching = ours.radius_of(member) + theirs.radius_of(neighbour) + CONTACT_GAP;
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

/// Those that are over in one step.
fn note_passing_events(world: &World, before: &Perception, roster: &Roster, events: &mut Vec<Event>) {
    for (index, group) in world.scene.groups.iter().enumerate() {
        let sensed = &before.groups[index];
        let id_at = |place: usize| roster.id_at(index, place);
        events.extend(newly_touching(world, index, before).map(id_at).map(Event::HitSolid));
        if let Some(exit) = group.exit {
            let places = respawn::places_inside(exit, sensed);
            events.extend(places.into_iter().map(|place| Event::Exited(id_at(place as usize))));
        }
        let Some(prey_group) = respawn::prey_of(group, index, before) else { continue };
        let hunted = &before.groups[prey_group];
        let mut catches: Vec<_> = respawn::catches(sensed, hunted).collect();
        // One that two hunters touch is caught once.
        catches.sort_by_key(|(_, prey)| hunted.place_of(prey));
        catches.dedup_by_key(|(_, prey)| hunted.place_of(prey));
        for (hunter, prey) in catches {
            let hunter = id_at(sensed.place_of(hunter) as usize);
            events.push(Event::Caught {
                hunter,
                prey: roster.id_at(prey_group, hunted.place_of(prey) as usize),
            });
        }
    }
}

/// Their places.
fn newly_touching<'a>(world: &'a World, group: usize, before: &'a Perception) -> impl Iterator<Item = usize> {
    let solids = &world.environment.solids;
    let sensed = &before.groups[group];
    let members = if solids.is_empty() { &[] } else { &sensed.index.members[..] };
    members.iter().filter_map(move |member| {
        let place = sensed.place_of(member) as usize;
        let touches_at =
            |position| solids.nearest(position, sensed.radius_of(member) + CONTACT_GAP).is_some();
        let is_new =
            touches_at(world.groups[group].bodies[place].position) && !touches_at(member.body.position);
        is_new.then_some(place)
    })
}
