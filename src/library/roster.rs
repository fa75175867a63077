//! Ids that stay with their vehicles while others come and go.

use std::fmt;

use crate::error::{Error, ErrorKind};
use crate::scene::data::Scene;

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
    /// For each group, by place.
    ids: Vec<Vec<VehicleId>>,
    issued: u32,
}

impl Roster {
    /// A change of `count` adds or drops a group's last vehicles.
    pub fn fit_to(&mut self, scene: &Scene) {
        self.ids.resize(scene.groups.len(), Vec::new());
        for (index, group) in scene.groups.iter().enumerate() {
            self.ids[index].truncate(group.count);
            for place in self.ids[index].len()..group.count {
                self.insert(index, place);
            }
        }
    }

    pub fn insert(&mut self, group: usize, place: usize) -> VehicleId {
        let id = VehicleId(self.issued);
        self.issued = self.issued.wrapping_add(1);
        self.ids[group].insert(place, id);
        id
    }

    pub fn remove(&mut self, group: usize, place: usize) {
        self.ids[group].remove(place);
    }

    pub fn id_at(&self, group: usize, place: usize) -> VehicleId {
        self.ids[group][place]
    }

    /// Group by group, as the simulation itself numbers them.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.ids.iter().flatten().map(|id| id.0)
    }

    /// Its group and place.
    pub fn find(&self, id: VehicleId) -> Result<(usize, usize), Error> {
        for (group, ids) in self.ids.iter().enumerate() {
            if let Some(place) = ids.iter().position(|&known| known == id) {
                return Ok((group, place));
            }
        }
        Err(Error::new(ErrorKind::UnknownName, format!("there is no vehicle {id}: has it been removed?")))
    }
}
