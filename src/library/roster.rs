//! Ids that stay with their vehicles while others come and go.

use std::fmt;

use crate::error::{Error, ErrorKind};
use crate::model::roll::Ticket;
use crate::sim::world::World;

/// Stands for one vehicle of a [`Simulation`](crate::Simulation) for as long as that is there, and is
/// never used for another. A scene's own vehicles count from 0, as in `steerlab run`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VehicleId(pub u32);

impl fmt::Display for VehicleId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Default)]
pub struct Roster {
    /// For each group, the ids of its own, by their numbers.
    own: Vec<Vec<VehicleId>>,
    /// Of those that sources have added, in order.
    added: Vec<VehicleId>,
    issued: u32,
}

impl Roster {
    /// A change of `count` adds or drops a group's last vehicles, and a step may bring some from a source.
    pub fn fit_to(&mut self, world: &World) {
        self.own.resize(world.groups.len(), Vec::new());
        for (index, group) in world.scene.groups.iter().enumerate() {
            self.own[index].truncate(group.count);
            for number in self.own[index].len()..group.count {
                self.insert(index, number);
            }
        }
        self.added.truncate(world.added);
        while self.added.len() < world.added {
            let id = self.issue();
            self.added.push(id);
        }
    }

    fn issue(&mut self) -> VehicleId {
        let id = VehicleId(self.issued);
        self.issued = self.issued.wrapping_add(1);
        id
    }

    pub fn insert(&mut self, group: usize, number: usize) -> VehicleId {
        let id = self.issue();
        self.own[group].insert(number, id);
        id
    }

    pub fn remove(&mut self, group: usize, number: usize) {
        self.own[group].remove(number);
    }

    pub fn id_of(&self, group: usize, ticket: Ticket) -> VehicleId {
        match ticket {
            Ticket::Own(number) => self.own[group][number],
            Ticket::Added(number) => self.added[number],
        }
    }

    /// Group by group, as the simulation itself numbers them.
    pub fn numbers<'a>(&'a self, world: &'a World) -> impl Iterator<Item = u32> {
        let groups = world.groups.iter().enumerate();
        groups.flat_map(move |(index, group)| {
            group.roll.tickets().map(move |ticket| self.id_of(index, ticket).0)
        })
    }

    /// Its group and place.
    pub fn find(&self, id: VehicleId, world: &World) -> Result<(usize, usize), Error> {
        let among_own = self.own.iter().enumerate().find_map(|(group, ids)| {
            let number = ids.iter().position(|&known| known == id)?;
            Some((group, world.groups[group].roll.place_of(Ticket::Own(number))?))
        });
        let found = among_own.or_else(|| world.find_added(self.added.binary_search(&id).ok()?));
        found.ok_or_else(|| {
            Error::new(ErrorKind::UnknownName, format!("there is no vehicle {id}: has it been removed?"))
        })
    }
}
