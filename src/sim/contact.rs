//! Solid bodies push each other apart. This is not steering: it happens to a vehicle, like a wall.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;
use rayon::prelude::*;

use super::motion::shift;
use super::world::World;
use crate::math::vector::{limit, unit};
use crate::model::neighbours::index::{FieldOfView, Member, SpatialIndex};
use crate::model::threads::WORTH_THREADS;

/// A push travels about one body a pass, and a crowd at a door is many bodies deep.
const PASSES: usize = 24;

/// Each pass reads frozen positions, and walls have the last word. With `dt`, a body also loses
/// the speed that the push took back, so that one held up in a crowd is slow and not only stuck.
pub fn push_apart(world: &mut World, dt: Option<f32>, cancel: &AtomicBool) {
    let scene = world.scene.clone();
    let groups = || scene.groups.iter().enumerate().filter(|(_, group)| group.solid);
    let mut bodies: Vec<_> =
        groups().flat_map(|(index, _)| world.groups[index].bodies.iter().copied()).collect();
    let radii: Vec<f32> =
        groups().flat_map(|(_, group)| std::iter::repeat_n(group.radius, group.count)).collect();
    let widest = 2.0 * radii.iter().copied().fold(0.0, f32::max);
    let (mut index, view) = (SpatialIndex::default(), FieldOfView::all_round(widest));
    let mut moved = vec![Vec2::ZERO; bodies.len()];

    for _ in 0..PASSES {
        index.fill(&bodies, 0, world.environment.bounds, widest);
        let push = |me: &Member| {
            if cancel.load(Ordering::Relaxed) {
                return Vec2::ZERO;
            }
            let radius = radii[me.id as usize];
            let pushes = index.seen_by(me, view).map(|(other, relative)| {
                let overlap = radius + radii[other.id as usize] - relative.distance_squared.sqrt();
                -unit(relative.offset.into()) * overlap.max(0.0) / 2.0
            });
            limit(pushes.sum(), radius)
        };
        let pushes: Vec<Vec2> = if bodies.len() >= WORTH_THREADS {
            index.members.par_iter().map(push).collect()
        } else {
            index.members.iter().map(push).collect()
        };
        if pushes.iter().all(|&push| push == Vec2::ZERO) {
            break;
        }
        for (member, &push) in index.members.iter().zip(&pushes).filter(|(_, push)| **push != Vec2::ZERO) {
            let id = member.id as usize;
            shift(&mut bodies[id], push, radii[id], &world.environment);
            moved[id] += world.environment.bounds.offset(member.body.position, bodies[id].position);
        }
    }

    if let Some(dt) = dt {
        for (body, &moved) in bodies.iter_mut().zip(&moved) {
            body.velocity += limit(moved / dt, (-body.velocity.dot(unit(moved))).max(0.0));
        }
    }
    let mut rest = &bodies[..];
    for (index, group) in groups() {
        world.groups[index].bodies = Arc::new(rest[..group.count].to_vec());
        rest = &rest[group.count..];
    }
}
