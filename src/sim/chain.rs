//! The chain: each link asks its behaviour for a force, and adds what the group's rule admits.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::group::{Group, Link};
use super::world::{Crowd, World};
use crate::behaviours::senses::{Output, Senses, Surroundings};
use crate::explain::Explain;
use crate::model::geometry::{limit, unit};
use crate::model::neighbours::Member;
use crate::model::noise::Key;
use crate::model::tally::Tally;
use crate::model::vehicle::{Body, Vehicle};
use crate::params::choice;

choice! {
    pub enum Combine {
        Sum = "sum",
        Priority = "priority",
        Normalised = "normalised",
    }
}

impl Combine {
    /// How much of a share may join the running total.
    #[inline]
    fn admit(self, share: Vec2, total: Vec2, max_force: f32) -> Vec2 {
        match self {
            Self::Priority => limit(share, (max_force - total.length()).max(0.0)),
            Self::Sum | Self::Normalised => share,
        }
    }

    #[inline]
    fn finish(self, total: Vec2, max_force: f32) -> Vec2 {
        match self {
            Self::Sum => limit(total, max_force),
            Self::Priority => total,
            Self::Normalised => unit(total) * max_force,
        }
    }

    pub fn formula(self) -> &'static str {
        match self {
            Self::Sum => "force = limit(total, max force)",
            Self::Priority => "force = total",
            Self::Normalised => "force = unit(total) × max force",
        }
    }
}

/// What became of one link's ask.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Account {
    /// The link's place in the chain.
    pub link: usize,
    pub ask: Vec2,
    /// `weight × limit(ask, max_force)`, so that equal weights are comparable.
    pub share: Vec2,
    /// The part of the share that joined the total: the link's arrow.
    pub granted: Vec2,
    pub total: Vec2,
}

pub(super) struct ReadyLink<'a> {
    index: usize,
    pub link: &'a Link,
    key: Key,
    /// Where its memory lies in a vehicle's row.
    memory: Range<usize>,
    /// Its column in the table of tallies, if it is a flocking rule.
    pub column: Option<usize>,
}

/// One group's chain, made ready for one step.
pub(super) struct Chain<'a> {
    pub around: &'a Arc<Surroundings>,
    pub group_index: usize,
    group: &'a Group,
    crowd: &'a Crowd,
    pub links: Vec<ReadyLink<'a>>,
    /// The numbers in a vehicle's row of memory.
    pub memory_width: usize,
    pub tally_width: usize,
}

impl<'a> Chain<'a> {
    pub fn new(world: &'a World, around: &'a Arc<Surroundings>, group_index: usize) -> Self {
        let group = &world.scene.groups[group_index];
        let key = Key(world.scene.world.seed).named(&group.name);
        let (mut memory_width, mut tally_width) = (0, 0);
        let ready = |(index, link): (usize, &'a Link)| {
            let memory = memory_width..memory_width + link.behaviour.memory();
            let column = link.behaviour.looks().map(|_| tally_width);
            memory_width = memory.end;
            tally_width += usize::from(column.is_some());
            ReadyLink { index, link, key: key.named(link.name()), memory, column }
        };
        let links = group.active_links().map(ready).collect();
        Self {
            around,
            group_index,
            group,
            crowd: &world.crowds[group_index],
            links,
            memory_width,
            tally_width,
        }
    }

    /// Each remembering link's place in the chain, and in a row of memory.
    pub fn memory_layout(&self) -> Vec<(usize, Range<usize>)> {
        self.links.iter().filter(|it| !it.memory.is_empty()).map(|it| (it.index, it.memory.clone())).collect()
    }

    /// The combined force on one vehicle. Its memory is copied into `memory` and changed only there,
    /// so running a chain in order to explain it leaves the world as it was.
    #[inline]
    pub fn run<E: Explain + Default>(
        &self,
        member: &Member,
        tallies: &[Tally],
        memory: &mut [f32],
        output: &mut Output,
        mut report: impl FnMut(Account, E),
    ) -> Vec2 {
        let Group { mass, max_speed, max_force, radius, combine, .. } = *self.group;
        let Body { position, velocity, heading } = member.body;
        let (id, response_time) = (member.id as u32, self.group.response_time.max(self.around.dt));
        let me =
            Vehicle { position, velocity, heading, id, mass, max_speed, max_force, radius, response_time };

        let mut total = Vec2::ZERO;
        for ready in &self.links {
            let memory = &mut memory[ready.memory.clone()];
            if !memory.is_empty() {
                let place = (id - self.around.groups[self.group_index].first_id) as usize;
                memory
                    .copy_from_slice(&self.crowd.memory[ready.index][place * memory.len()..][..memory.len()]);
            }
            let tallied = ready.column.and_then(|column| tallies.get(column)).copied();
            let (world, group, key) = (self.around, self.group_index, ready.key);
            let mut senses = Senses { world, group, member, memory, key, tallied, output };
            let mut why = E::default();

            let ask = ready.link.behaviour.steer(&me, &mut senses, &mut why);
            let share = limit(ask, max_force) * ready.link.settings.weight;
            let granted = combine.admit(share, total, max_force);
            total += granted;
            output.blame(ready.index);
            report(Account { link: ready.index, ask, share, granted, total }, why);
        }
        combine.finish(total, max_force)
    }
}
