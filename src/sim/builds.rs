//! Each vehicle's own top speed, size and goal, in a group that varies them.

use std::sync::Arc;

use glam::Vec2;

use crate::math::random::Seed;
use crate::model::build::Build;
use crate::model::roll::{Roll, Ticket, remove_places};
use crate::scene::group::{Group, Start};

/// Both lists are empty while the group's vehicles are all alike.
#[derive(Clone, Default)]
pub struct Builds {
    /// By place.
    each: Arc<Vec<Build>>,
    /// What the chances of each of the group's own are drawn from. It stays with the vehicle when others
    /// are added or erased.
    lots: Arc<Vec<u64>>,
}

impl Builds {
    /// By place; none, if they are all alike.
    pub fn each(&self) -> &Arc<Vec<Build>> {
        &self.each
    }

    #[inline]
    pub fn of(&self, group: &Group, place: usize) -> Build {
        self.each.get(place).copied().unwrap_or_else(|| group.usual_build())
    }

    pub(super) fn fit_to(&mut self, group: &Group, roll: &Roll, world_seed: u64) {
        if !group.varies() {
            *self = Self::default();
            return;
        }
        let unused = self.unused_lot()..;
        let lots = Arc::make_mut(&mut self.lots);
        lots.truncate(group.count);
        lots.extend(unused.take(group.count - lots.len()));

        self.each = Arc::new(roll.tickets().map(|ticket| self.draw_for(ticket, group, world_seed)).collect());
    }

    fn draw_for(&self, ticket: Ticket, group: &Group, world_seed: u64) -> Build {
        let seed = Seed(world_seed).named(&group.name).named("build");
        match ticket {
            Ticket::Own(number) => draw(group, group.vehicles.get(number), seed.numbered(self.lots[number])),
            Ticket::Added(number) => draw(group, None, seed.named("added").numbered(number as u64)),
        }
    }

    /// For one that a source adds. Gives its build.
    pub(super) fn push(&mut self, ticket: Ticket, group: &Group, world_seed: u64) -> Build {
        if !group.varies() {
            return group.usual_build();
        }
        let build = self.draw_for(ticket, group, world_seed);
        Arc::make_mut(&mut self.each).push(build);
        build
    }

    /// For those who have gone. `places` are in order.
    pub(super) fn remove_places(&mut self, places: &[usize]) {
        remove_places(Arc::make_mut(&mut self.each), places);
    }

    fn unused_lot(&self) -> u64 {
        self.lots.iter().max().map_or(0, |last| last + 1)
    }

    /// For a new one of the group's own. Call [`Self::fit_to`] afterward, as after [`Self::remove_own`].
    pub(super) fn insert_own(&mut self, number: usize) {
        if !self.lots.is_empty() {
            let lot = self.unused_lot();
            Arc::make_mut(&mut self.lots).insert(number, lot);
        }
    }

    pub(super) fn remove_own(&mut self, number: usize) {
        if !self.lots.is_empty() {
            Arc::make_mut(&mut self.lots).remove(number);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.each.capacity() * size_of::<Build>() + self.lots.capacity() * size_of::<u64>()
    }
}

/// Every number is drawn whether or not it is used, so that varying one thing leaves the others alone.
fn draw(group: &Group, listed: Option<&Start>, seed: Seed) -> Build {
    let mut rng = seed.rng();
    let max_speed = group.max_speed * (1.0 + group.speed_spread * rng.between(-1.0, 1.0));
    let radius = group.radius * (1.0 + group.radius_spread * rng.between(-1.0, 1.0));
    let shares = Vec2::new(rng.between(0.0, 1.0), rng.between(0.0, 1.0));
    let goal = group.goals.map(|area| area.min + area.size() * shares);
    match listed {
        Some(listed) => Build {
            max_speed: listed.max_speed.unwrap_or(max_speed),
            radius: listed.radius.unwrap_or(radius),
            goal: listed.goal.or(goal),
        },
        None => Build { max_speed, radius, goal },
    }
}
