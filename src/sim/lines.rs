//! Watches a step for vehicles that cross a line.

use std::sync::Arc;

use glam::Vec2;

use super::world::World;
use crate::model::body::Body;
use crate::model::environment::bounds::Bounds;
use crate::model::environment::zone::crossing;

impl World {
    /// The bodies as they stand, if any line will want to know where they were.
    pub(super) fn bodies_for_lines(&self) -> Vec<Arc<Vec<Body>>> {
        if self.scene.zones.iter().all(|zone| zone.line.is_none()) {
            return Vec::new();
        }
        self.groups.iter().map(|group| Arc::clone(&group.bodies)).collect()
    }

    /// Counts the crossings on one leg of a step, from where each vehicle was to where it is. Gives the group and
    /// place of each that a line removes.
    pub(super) fn count_crossings(&mut self, from: &[Arc<Vec<Body>>]) -> Vec<(usize, usize)> {
        let mut to_remove = Vec::new();
        let age = self.age();
        let bounds = self.environment.bounds;
        for (index, (state, old_bodies)) in self.groups.iter_mut().zip(from).enumerate() {
            for (zone_index, zone) in self.scene.zones.iter().enumerate() {
                let Some(line) = zone.line.filter(|_| self.scene.zone_heeds(zone, index)) else { continue };
                let mut net = 0;
                for (place, (old, new)) in old_bodies.iter().zip(state.bodies.iter()).enumerate() {
                    let crossed = crossing_within(bounds, line, old.position, new.position);
                    net += crossed;
                    if crossed != 0 && zone.removes {
                        to_remove.push((index, place));
                    }
                }
                if net != 0 {
                    state.stats.by_zone[zone_index].crossings.add(age, net);
                }
            }
        }
        to_remove
    }
}

/// A move over a wrapping edge is seen from both of its ends.
fn crossing_within(bounds: Bounds, line: [Vec2; 2], from: Vec2, to: Vec2) -> i64 {
    let motion = bounds.offset(from, to);
    if motion == to - from {
        return crossing(line, from, to);
    }
    (crossing(line, from, from + motion) + crossing(line, to - motion, to)).signum()
}
