//! What happened in a step.

use super::roster::{Roster, VehicleId};
use crate::analysis::gauge::CONTACT_GAP;
use crate::behaviours::support::perception::Perception;
use crate::sim::world::World;
use crate::sim::{progress, respawn};

/// Something that happened as a [`Simulation`](crate::Simulation) stepped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// It came within its group's `reach` of the target that it seeks, pursues or arrives at.
    Arrived(VehicleId),
    /// It met an obstacle or a wall, which it was not touching before.
    HitSolid(VehicleId),
    /// It was in its group's `exit`, and has started again under the same id.
    Exited(VehicleId),
    /// A vehicle whose group `catches` the other's touched it.
    Caught {
        /// The one that caught.
        hunter: VehicleId,
        /// It has started again, under the same id.
        prey: VehicleId,
    },
}

/// Adds those of the step just taken. `before` still holds the world from before it.
pub fn note_events(world: &World, before: &Perception, roster: &Roster, events: &mut Vec<Event>) {
    for (index, group) in world.scene.groups.iter().enumerate() {
        let sensed = &before.groups[index];
        let id_at = |place: usize| roster.id_at(index, place);
        events
            .extend(progress::newly_arrived(world, index, before).into_iter().map(id_at).map(Event::Arrived));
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
