//! Vehicles that go for good, and vehicles that sources add. It ends a step, since it shifts places.

use std::sync::Arc;

use glam::Vec2;

use super::spawn;
use super::world::World;
use crate::math::random::Seed;
use crate::model::environment::zone::{Area, Source};
use crate::model::roll::Ticket;
use crate::scene::limits::VEHICLES;

/// A sum of steps can fall just short of a whole vehicle.
const ROUNDING: f64 = 1e-6;

impl World {
    /// Removes whoever has entered an area that removes. `finished` has the group and place of those whom a
    /// catch or a line removes.
    pub(super) fn remove_finished(&mut self, finished: &[(usize, usize)]) {
        let scene = Arc::clone(&self.scene);
        for (index, state) in self.groups.iter_mut().enumerate() {
            let mut places: Vec<usize> =
                finished.iter().filter(|(group, _)| *group == index).map(|(_, place)| *place).collect();
            for (zone_index, zone) in scene.zones.iter().enumerate() {
                if !zone.removes || zone.line.is_some() || !scene.zone_heeds(zone, index) {
                    continue;
                }
                places.sort_unstable();
                let gone_already = places.len();
                for (place, body) in state.bodies.iter().enumerate() {
                    if zone.shape().was_entered_by(body, scene.dt())
                        && places[..gone_already].binary_search(&place).is_err()
                    {
                        places.push(place);
                        state.stats.by_zone[zone_index].removed += 1;
                    }
                }
            }
            places.sort_unstable();
            places.dedup();
            if !places.is_empty() {
                state.stats.removed += places.len();
                state.remove(&places);
            }
        }
    }

    /// For a program, which keeps no history. The scene stays as it is.
    pub fn remove_vehicle(&mut self, group: usize, place: usize) {
        self.groups[group].remove(&[place]);
    }

    /// What a source cannot add for want of room is not made up for later.
    pub(super) fn add_those_due(&mut self) {
        let scene = Arc::clone(&self.scene);
        for (index, source) in scene.sources.iter().enumerate() {
            self.dues[index] += f64::from(source.rate) / f64::from(scene.world.rate);
            let count = (self.dues[index] + ROUNDING).floor();
            self.dues[index] -= count;
            self.add_from(source, count as usize, source.shape());
        }
    }

    pub(super) fn add_at_click(&mut self, at: Vec2) {
        for source in Arc::clone(&self.scene).sources.iter() {
            self.add_from(source, source.per_click, Some(Area::Circle { centre: at, radius: source.radius }));
        }
    }

    fn add_from(&mut self, source: &Source, wanted: usize, area: Option<Area>) {
        let Some(index) = self.scene.group_called(&source.group.0) else { return };
        let room_in_group = source.limit.saturating_sub(self.groups[index].bodies.len());
        let count = wanted.min(room_in_group).min(VEHICLES.max().saturating_sub(self.vehicle_count()));
        if count == 0 {
            return;
        }
        let age = self.age();
        let world_seed = self.scene.world.seed;
        let group = &self.scene.groups[index];
        let state = &mut self.groups[index];
        let seed = Seed(world_seed).named(&group.name).named("source");
        let mut bodies = Vec::with_capacity(count);
        for number in self.added..self.added + count {
            let ticket = Ticket::Added(number);
            state.roll.list_mut().push(ticket);
            let build = state.builds.push(ticket, group, world_seed);
            bodies.push(spawn::added_body(
                group,
                build,
                area,
                seed.numbered(number as u64),
                &self.environment,
            ));
        }
        state.insert_into_lists(state.bodies.len(), bodies, age);
        state.fit_minds(group, age);
        self.added += count;
    }
}
