//! Where the vehicles have lately been.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;

use crate::sim::world::World;

/// More vehicles than this leave no trails, which would only be clutter.
pub const MAX_TRAILED: usize = 400;
/// More footprints than this would not make a trail look any smoother.
const FOOTPRINTS_A_SECOND: f32 = 60.0;
/// Of all the footprints of a figure together. They take about 100 MB.
const MAX_POSITIONS: f32 = 6e6;

/// Everyone's position at one moment.
#[derive(Clone)]
pub struct Footprint {
    pub time: f64,
    /// How many vehicles the scene had. With another count, a lasting id is another vehicle's.
    pub scene_count: usize,
    /// Each with its lasting id, in their order.
    pub positions: Arc<[(usize, Vec2)]>,
}

impl Footprint {
    /// Nothing, if it was not there yet.
    pub fn position_of(&self, lasting_id: usize) -> Option<Vec2> {
        let index = self.positions.binary_search_by_key(&lasting_id, |&(id, _)| id).ok()?;
        let (_, position) = self.positions[index];
        Some(position)
    }
}

/// How many vehicles there is room to keep trails of so many seconds for.
pub fn room_for(seconds: f32, rate: f32) -> usize {
    (MAX_POSITIONS / (seconds * rate.min(FOOTPRINTS_A_SECOND)).max(1.0)) as usize
}

/// Adds the world's footprint if one is due, and drops those over `seconds` old or from before a fresh start.
pub fn extend(trail: &mut VecDeque<Footprint>, world: &World, seconds: f32, max_trailed: usize) {
    if world.vehicle_count() > max_trailed {
        trail.clear();
        return;
    }
    let steps_apart = (world.scene.world.rate / FOOTPRINTS_A_SECOND).ceil() as u64;
    if !world.step.is_multiple_of(steps_apart) {
        return;
    }
    let mut positions: Vec<_> = world.lasting_ids().zip(world.bodies().map(|body| body.position)).collect();
    positions.sort_by_key(|&(id, _)| id);
    trail.push_back(Footprint {
        time: world.time,
        scene_count: world.scene.vehicle_count(),
        positions: positions.into(),
    });
    let is_stale = |old: &Footprint| world.time - old.time > f64::from(seconds) || old.time < world.began;
    while trail.front().is_some_and(is_stale) {
        trail.pop_front();
    }
}
