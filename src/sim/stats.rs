//! What has happened to a group so far: the part of the measures that needs a memory.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;

use super::crossings::Crossings;
use super::reversals::Reversals;
use crate::model::body::Body;
use crate::model::roll::remove_places;

/// Exits a second are averaged over this many seconds.
const EXIT_WINDOW: f64 = 10.0;
/// And over no fewer than this, or one exit in the first step would be a flood.
const MIN_EXIT_WINDOW: f64 = 1.0;
/// A vehicle is stuck once it has got nowhere for this many seconds.
const PATIENCE: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub struct GroupStats {
    pub approach: Option<Approach>,
    /// The time at which any vehicle first reached its target.
    pub arrival: Option<f32>,
    pub catches: usize,
    pub exits: usize,
    /// By a zone or a catch.
    pub removed: usize,
    /// One for each of the scene's zones.
    pub by_zone: Vec<ZoneStats>,
    /// With anyone, of any group.
    pub collisions: usize,
    /// How many vehicles have reached their target. One that starts again is a new one.
    pub arrivals: usize,
    /// By place. The list may end early.
    pub(super) has_arrived: Arc<Vec<bool>>,
    pub state_changes: usize,
    /// Oldest first, and only those within the window.
    recent_exits: VecDeque<Exits>,
    /// Of the first vehicle, over the last step.
    pub acceleration: Option<Vec2>,
    /// Of the first vehicle's force.
    pub reversals: Reversals,
    /// One for each vehicle, or none before the first check.
    pub(super) checkpoints: Arc<Vec<Checkpoint>>,
}

/// What one zone has seen of a group.
#[derive(Clone, Debug, Default)]
pub struct ZoneStats {
    pub removed: usize,
    pub crossings: Crossings,
}

/// The collisions of a whole world.
#[derive(Clone, Default)]
pub(super) struct Collisions {
    pub total: usize,
    /// Whether a step has gone unwatched, so that no count would be true.
    pub is_given_up: bool,
    /// By their lasting ids, in order: the pairs whose collision is not over.
    pub ongoing: Arc<Vec<[usize; 2]>>,
}

/// The first vehicle's run at a target that stands still.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    pub goal: Vec2,
    /// From where the run began to the goal.
    pub axis: Vec2,
    pub began: Body,
    pub overshoot: f32,
    pub turned_back: bool,
}

/// How things stood when a vehicle last made progress.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Checkpoint {
    /// Where its goal was; or with no goal, where it was itself.
    pub anchor: Vec2,
    /// How far it was from its goal.
    pub distance: f32,
    /// The seconds since then.
    pub idle_time: f32,
}

impl Checkpoint {
    pub fn new(anchor: Vec2, distance: f32) -> Self {
        Self { anchor, distance, idle_time: 0.0 }
    }
}

/// Those who left in one step.
#[derive(Clone, Copy, Debug)]
struct Exits {
    time: f64,
    count: usize,
}

impl GroupStats {
    /// After an edit to the group, what it did before says nothing of its new settings.
    pub(super) fn begin_afresh(&mut self) {
        self.approach = None;
        self.checkpoints = Arc::default();
    }

    pub(super) fn forget(&mut self, place: usize) {
        if place < self.checkpoints.len() {
            Arc::make_mut(&mut self.checkpoints)[place] = Checkpoint::default();
        }
        if place < self.has_arrived.len() {
            Arc::make_mut(&mut self.has_arrived)[place] = false;
        }
    }

    pub(super) fn insert(&mut self, place: usize, count: usize) {
        if place < self.has_arrived.len() {
            Arc::make_mut(&mut self.has_arrived).splice(place..place, vec![false; count]);
        }
    }

    /// For vehicles that have gone. `places` are in order.
    pub(super) fn remove(&mut self, places: &[usize]) {
        remove_places(Arc::make_mut(&mut self.checkpoints), places);
        remove_places(Arc::make_mut(&mut self.has_arrived), places);
        // These were about the first vehicle.
        if places.first() == Some(&0) {
            self.approach = None;
            self.acceleration = None;
        }
    }

    pub(super) fn count_exits(&mut self, count: usize, time: f64) {
        self.exits += count;
        if count > 0 {
            self.recent_exits.push_back(Exits { time, count });
        }
        self.recent_exits.retain(|exits| time - exits.time < EXIT_WINDOW);
    }

    pub fn exit_rate(&self, time: f64) -> f32 {
        let count: usize = self.recent_exits.iter().map(|exits| exits.count).sum();
        let seconds = time.clamp(MIN_EXIT_WINDOW, EXIT_WINDOW);
        (count as f64 / seconds) as f32
    }

    /// The places of the vehicles that are stuck.
    pub fn stuck(&self) -> impl Iterator<Item = usize> {
        (0..self.checkpoints.len()).filter(|&place| self.checkpoints[place].idle_time >= PATIENCE)
    }

    /// The size of its lists.
    pub(super) fn bytes(&self) -> usize {
        self.checkpoints.capacity() * size_of::<Checkpoint>()
            + self.recent_exits.capacity() * size_of::<Exits>()
            + self.has_arrived.capacity()
            + self.by_zone.capacity() * size_of::<ZoneStats>()
            + self.by_zone.iter().map(|zone| zone.crossings.bytes()).sum::<usize>()
    }
}
