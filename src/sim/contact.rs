//! Solid bodies push each other apart. This is not steering: it happens to a vehicle, like a wall.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use super::cancel::{Cancel, NEVER};
use super::group_state::GroupState;
use super::motion::move_by;
use crate::math::vector::{limit, unit};
use crate::model::body::Body;
use crate::model::environment::Environment;
use crate::model::neighbours::index::SpatialIndex;
use crate::model::neighbours::view::{FieldOfView, Member};
use crate::model::threads::WORTH_THREADS;
use crate::scene::data::Scene;

/// A push travels about one body a pass, and a crowd at a door is many bodies deep.
const MAX_PASSES: usize = 24;
/// Bodies dropped at random overlap far more than one step leaves them, and need this many rounds.
const ROUNDS_AT_START: usize = 4;
/// In a larger scene those rounds would hold up the start, so its first steps do the work.
const MAX_VEHICLES_TO_SPREAD: usize = 500;

/// Ends a step. A body also loses the speed that the push took back, so that one held up in a crowd
/// is slow and not only stuck.
pub fn resolve(groups: &mut [GroupState], scene: &Scene, environment: &Environment, cancel: &Cancel) {
    if !scene.groups.iter().any(|group| group.solid) {
        return;
    }
    let mut solid = SolidBodies::gather(groups, scene);
    let displacements = solid.push_apart(environment, cancel);
    for (body, displacement) in solid.bodies.iter_mut().zip(displacements) {
        let speed_against_push = (-body.velocity.dot(unit(displacement))).max(0.0);
        body.velocity += limit(displacement / scene.dt(), speed_against_push);
    }
    solid.put_back(groups, scene);
}

/// Begins a run, in which solid bodies dropped at random would otherwise be inside each other.
pub fn spread_out(groups: &mut [GroupState], scene: &Scene, environment: &Environment) {
    let any_dropped = scene.groups.iter().any(|group| group.solid && group.count > group.vehicles.len());
    if !any_dropped || scene.vehicle_count() > MAX_VEHICLES_TO_SPREAD {
        return;
    }
    let mut solid = SolidBodies::gather(groups, scene);
    for _ in 0..ROUNDS_AT_START {
        solid.push_apart(environment, &NEVER);
    }
    solid.put_back(groups, scene);
}

/// The bodies of all the solid groups, in one list.
#[derive(Default)]
struct SolidBodies {
    bodies: Vec<Body>,
    radii: Vec<f32>,
}

impl SolidBodies {
    fn gather(groups: &[GroupState], scene: &Scene) -> Self {
        let mut solid = Self::default();
        for (state, group) in groups.iter().zip(&scene.groups) {
            if group.solid {
                solid.bodies.extend_from_slice(&state.bodies);
                solid.radii.extend((0..state.bodies.len()).map(|place| state.builds.of(group, place).radius));
            }
        }
        solid
    }

    fn put_back(&self, groups: &mut [GroupState], scene: &Scene) {
        let mut first = 0;
        for (state, group) in groups.iter_mut().zip(&scene.groups) {
            if group.solid {
                let count = state.bodies.len();
                state.bodies = Arc::new(self.bodies[first..first + count].to_vec());
                first += count;
            }
        }
    }

    /// Gives how far each body was moved. Each pass reads frozen positions, and walls have the last word.
    fn push_apart(&mut self, environment: &Environment, cancel: &Cancel) -> Vec<Vec2> {
        let largest_radius = self.radii.iter().copied().fold(0.0, f32::max);
        let touching = FieldOfView::all_round(2.0 * largest_radius);
        let mut index = SpatialIndex::default();
        let mut displacements = vec![Vec2::ZERO; self.bodies.len()];
        // Whoever is still buried has searched the whole world for room, and would do so again at every push.
        let is_buried: Vec<bool> =
            self.bodies.iter().map(|body| environment.solids.buries(body.position)).collect();

        for _ in 0..MAX_PASSES {
            index.fill(&self.bodies, 0, environment.bounds, touching.radius);
            let pushes = self.pushes(&index, touching, cancel);
            if pushes.iter().all(|&push| push == Vec2::ZERO) {
                break;
            }
            for (member, push) in index.members.iter().zip(pushes) {
                let id = member.id as usize;
                if push != Vec2::ZERO && !is_buried[id] {
                    move_by(&mut self.bodies[id], push, self.radii[id], environment);
                    displacements[id] +=
                        environment.bounds.offset(member.body.position, self.bodies[id].position);
                }
            }
        }
        displacements
    }

    /// One for each of the index's members, in its order.
    fn pushes(&self, index: &SpatialIndex, touching: FieldOfView, cancel: &Cancel) -> Vec<Vec2> {
        let push_on =
            |me: &Member| if cancel.is_set() { Vec2::ZERO } else { self.push_on(me, index, touching) };
        if self.bodies.len() >= WORTH_THREADS {
            index.members.par_iter().map(push_on).collect()
        } else {
            index.members.iter().map(push_on).collect()
        }
    }

    /// Each of two bodies that overlap goes half of the way.
    fn push_on(&self, me: &Member, index: &SpatialIndex, touching: FieldOfView) -> Vec2 {
        let radius = self.radii[me.id as usize];
        let pushes = index.seen_by(me, touching).map(|(other, relative)| {
            let overlap = radius + self.radii[other.id as usize] - relative.distance_squared.sqrt();
            -unit(relative.offset.into()) * overlap.max(0.0) / 2.0
        });
        limit(pushes.sum(), radius)
    }
}
