//! Who is there, under which ids, and how many are in each zone.
//!
//! Within a step, a vehicle's *id* counts through those who are there. What users see is its *lasting id*,
//! which stays with it while others are removed and added. Until any is, the two are the same.

use super::world::World;
use crate::model::body::Body;
use crate::model::roll::Ticket;

/// As in "12 / 30".
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ZoneCount {
    /// With those that the zone has removed.
    pub inside: usize,
    /// All whom it heeds, with those who have been removed in any way.
    pub of: usize,
}

impl World {
    pub fn vehicle_count(&self) -> usize {
        self.first_id(self.groups.len())
    }

    /// The id of a group's first vehicle.
    pub fn first_id(&self, group: usize) -> usize {
        self.groups[..group].iter().map(|group| group.bodies.len()).sum()
    }

    /// The group of the vehicle with this id, and its place in it.
    pub fn find(&self, mut id: usize) -> Option<(usize, usize)> {
        for (index, group) in self.groups.iter().enumerate() {
            if id < group.bodies.len() {
                return Some((index, id));
            }
            id -= group.bodies.len();
        }
        None
    }

    /// The lasting ids of a group's vehicles, by place.
    pub fn lasting_ids_in(&self, group: usize) -> impl Iterator<Item = usize> {
        let first_own = self.scene.first_id(group);
        let first_added = self.scene.vehicle_count();
        self.groups[group].roll.tickets().map(move |ticket| ticket.lasting_id(first_own, first_added))
    }

    /// In the order of [`Self::bodies`].
    pub fn lasting_ids(&self) -> impl Iterator<Item = usize> {
        (0..self.groups.len()).flat_map(|group| self.lasting_ids_in(group))
    }

    pub fn lasting_id(&self, group: usize, place: usize) -> usize {
        let ticket = self.groups[group].roll.ticket_at(place);
        ticket.lasting_id(self.scene.first_id(group), self.scene.vehicle_count())
    }

    /// The group and place of the vehicle with this lasting id, if it is there.
    pub fn find_lasting(&self, lasting_id: usize) -> Option<(usize, usize)> {
        if let Some((group, number)) = self.scene.find(lasting_id) {
            return Some((group, self.groups[group].roll.place_of(Ticket::Own(number))?));
        }
        self.find_added(lasting_id - self.scene.vehicle_count())
    }

    /// The same, for the one that a source added after so many others.
    pub fn find_added(&self, number: usize) -> Option<(usize, usize)> {
        let mut groups = self.groups.iter().enumerate();
        groups.find_map(|(index, group)| Some((index, group.roll.place_of(Ticket::Added(number))?)))
    }

    /// By its lasting id.
    pub fn body(&self, lasting_id: usize) -> Option<&Body> {
        let (group, place) = self.find_lasting(lasting_id)?;
        Some(&self.groups[group].bodies[place])
    }

    /// The id of that vehicle. If it has gone, of the one that followed it in its group, or else of the last.
    pub fn id_nearest_to(&self, lasting_id: usize) -> usize {
        let last = self.vehicle_count().saturating_sub(1);
        let (group, ticket) = match self.scene.find(lasting_id) {
            Some((group, number)) => (Some(group), Ticket::Own(number)),
            None => {
                let ticket = Ticket::Added(lasting_id - self.scene.vehicle_count());
                let has_later = |group: &usize| {
                    let state = &self.groups[*group];
                    state.roll.count_before(ticket) < state.bodies.len()
                };
                let own_group = self.find_lasting(lasting_id).map(|(group, _)| group);
                (own_group.or_else(|| (0..self.groups.len()).find(has_later)), ticket)
            }
        };
        let Some(group) = group else { return last };
        let state = &self.groups[group];
        let place = state.roll.count_before(ticket).min(state.bodies.len().saturating_sub(1));
        (self.first_id(group) + place).min(last)
    }

    /// Among some of the groups.
    pub fn count_in_zone(&self, zone: usize, groups: impl Iterator<Item = usize>) -> ZoneCount {
        let settings = &self.scene.zones[zone];
        let area = settings.shape();
        let mut count = ZoneCount::default();
        for group in groups.filter(|&group| self.scene.zone_heeds(settings, group)) {
            let state = &self.groups[group];
            count.inside += state.bodies.iter().filter(|body| area.contains(body.position)).count();
            count.inside += state.stats.by_zone[zone].removed + state.stats.by_zone[zone].crossings.count();
            count.of += state.bodies.len() + state.stats.removed;
        }
        count
    }
}
