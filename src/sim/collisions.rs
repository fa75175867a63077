//! Counts collisions. Two bodies that run into each other are one, however long they then overlap.

use std::sync::Arc;

use super::near_pairs::Circles;
use super::stats::Collisions;
use super::world::World;
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::support::perception::Perception;
use crate::model::body::Body;

/// In radii. Solid bodies that rest against each other overlap by less than this.
pub const MIN_OVERLAP_DEPTH: f32 = 0.01;
/// A collision is over once the two are this many times as far apart as when they touch. Without that
/// slack, two that rub along each other would collide again and again.
const PARTED: f32 = 1.05;
/// In a larger scene, looking for them would slow every step, so it is done only if some behaviour avoids them.
const MAX_ALWAYS_WATCHED: usize = 500;

/// What it takes to tell whether a vehicle has just run into another.
struct Mover {
    lasting_id: usize,
    group: usize,
    radius: f32,
    before: Body,
}

impl World {
    /// Those that a group's vehicles have had with anyone, or else all. Nothing, if they are not counted.
    pub fn collision_count(&self, group: Option<usize>) -> Option<usize> {
        if self.collisions.is_given_up || !self.is_watched() {
            return None;
        }
        match group {
            Some(group) => Some(self.groups.get(group)?.stats.collisions),
            None => Some(self.collisions.total),
        }
    }

    fn is_watched(&self) -> bool {
        self.vehicle_count() <= MAX_ALWAYS_WATCHED || self.scene.has_link(Behaviour::avoids_vehicles)
    }

    /// Straight after the vehicles have moved, before solid ones are pushed apart. `before` is from before the step.
    pub(super) fn count_collisions(&mut self, before: &Perception) {
        if self.collisions.is_given_up || self.vehicle_count() < 2 {
            return;
        }
        if !self.is_watched() {
            return self.give_up_counting();
        }
        let movers = self.movers(before);
        let bodies: Vec<Body> = self.bodies().copied().collect();
        let radii: Vec<f32> = movers.iter().map(|mover| mover.radius * PARTED).collect();
        let circles = Circles { bodies: &bodies, radii: &radii, bounds: self.environment.bounds };
        let Some(not_parted) = circles.overlapping_pairs() else { return self.give_up_counting() };

        let mut ongoing = Vec::new();
        for pair in not_parted {
            let [a, b] = pair.map(|place| &movers[place]);
            let ids = [a.lasting_id.min(b.lasting_id), a.lasting_id.max(b.lasting_id)];
            let overlapping = a.radius + b.radius - MIN_OVERLAP_DEPTH * a.radius.min(b.radius);
            let goes_on = self.collisions.ongoing.binary_search(&ids).is_ok();
            if !goes_on && circles.distance(pair) >= overlapping {
                continue;
            }
            ongoing.push(ids);
            // Two that began on top of each other did not run into each other.
            let distance_before =
                self.environment.bounds.offset(a.before.position, b.before.position).length();
            if !goes_on && distance_before >= overlapping {
                self.collisions.total += 1;
                self.groups[a.group].stats.collisions += 1;
                self.groups[b.group].stats.collisions += usize::from(b.group != a.group);
            }
        }
        ongoing.sort_unstable();
        self.collisions.ongoing = Arc::new(ongoing);
    }

    fn give_up_counting(&mut self) {
        self.collisions = Collisions { is_given_up: true, ..Collisions::default() };
    }

    /// In id order.
    fn movers(&self, before: &Perception) -> Vec<Mover> {
        let mut movers = Vec::with_capacity(self.vehicle_count());
        for (group, sensed) in before.groups.iter().enumerate() {
            for (&slot, lasting_id) in sensed.index.slots.iter().zip(self.lasting_ids_in(group)) {
                let member = &sensed.index.members[slot as usize];
                movers.push(Mover {
                    lasting_id,
                    group,
                    radius: sensed.radius_of(member),
                    before: member.body,
                });
            }
        }
        movers
    }
}
