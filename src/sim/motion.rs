//! Moving bodies: by their forces, past solids and edges, and back to the start when they leave.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use super::spawn;
use super::world::World;
use crate::behaviours::support::senses::Perception;
use crate::math::random::Seed;
use crate::model::body::Body;
use crate::model::environment::Environment;
use crate::model::environment::bounds::Edges;
use crate::model::environment::solids::ACROSS_THE_SEAM;
use crate::model::threads::WORTH_THREADS;
use crate::scene::group::Group;

const BATCH: usize = 512;

pub fn integrate(world: &mut World, group: usize, force_on: impl Fn(usize) -> Vec2 + Sync) {
    let Group { mass, min_speed, max_speed, radius, .. } = world.scene.groups[group];
    let (dt, environment) = (world.scene.dt(), &world.environment);
    // Short loops, in each of which the processor can overlap many vehicles and their cache misses.
    let step = |(batch, bodies): (usize, &mut [Body])| {
        let forces: Vec<Vec2> = (0..bodies.len()).map(|row| force_on(batch * BATCH + row)).collect();
        for (body, force) in bodies.iter_mut().zip(forces) {
            body.accelerate(force / mass, min_speed, max_speed, dt);
        }
        bodies.iter_mut().for_each(|body| shift(body, body.velocity * dt, radius, environment));
        bodies.iter_mut().for_each(|body| body.face_forward(max_speed));
    };
    let bodies = Arc::make_mut(&mut world.groups[group].bodies);
    if bodies.len() >= 4 * WORTH_THREADS {
        bodies.par_chunks_mut(BATCH).enumerate().for_each(step);
    } else {
        bodies.chunks_mut(BATCH).enumerate().for_each(step);
    }
}

/// Moves a body by `way`, as far as the solids and the edges let it.
#[inline(always)]
pub fn shift(body: &mut Body, way: Vec2, radius: f32, environment: &Environment) {
    let there = body.position + way;
    if environment.solids.is_empty() && environment.bounds.confine(there, radius) == there {
        body.position = there;
    } else {
        // Solids are known only so far beyond a wrapping edge, so a longer way is taken in pieces.
        let longest = environment
            .bounds
            .period()
            .filter(|_| !environment.solids.is_empty())
            .map(|size| size.min_element().min(ACROSS_THE_SEAM) / 2.0);
        let pieces = longest.map_or(1.0, |longest| (way.length() / longest).ceil().clamp(1.0, 256.0));
        (0..pieces as u32).for_each(|_| move_and_slide(body, way / pieces, radius, environment));
    }
}

fn move_and_slide(body: &mut Body, way: Vec2, radius: f32, environment: &Environment) {
    let Environment { solids, bounds, .. } = environment;
    if solids.is_empty() || solids.nearest(body.position, radius + way.length() + 1.0).is_none() {
        body.position += way;
    } else {
        solids.slide(body, way, radius);
        solids.depenetrate(body, radius, *bounds);
    }
    let confined = bounds.confine(body.position, radius);
    if confined == body.position {
        return;
    }
    if bounds.edges == Edges::Bounce {
        bounds.rebound(body, radius);
        solids.slide(body, confined - body.position, radius);
    } else {
        body.position = confined;
        solids.depenetrate(body, radius, *bounds);
    }
}

/// Starts again whoever was in an exit or touching a catcher when the step began.
pub fn respawn_finished(world: &mut World, perception: &Perception) {
    let scene = world.scene.clone();
    for (index, group) in scene.groups.iter().enumerate() {
        let members = &perception.groups[index].index.members;
        if let Some(exit) = group.exit {
            let leavers = members.iter().filter(|member| exit.contains(member.body.position));
            let count =
                start_again(world, perception, index, leavers.map(|member| member.id as u32).collect());
            world.groups[index].stats.count_exits(count, world.time);
        }
        if let Some(prey) =
            perception.group_called(&group.catches.0, index).filter(|_| !group.catches.0.is_empty())
        {
            let touching = crate::model::neighbours::index::FieldOfView::all_round(
                group.radius + perception.groups[prey].radius,
            );
            let caught = members
                .iter()
                .filter_map(|hunter| perception.groups[prey].index.seen_by(hunter, touching).next());
            let count =
                start_again(world, perception, prey, caught.map(|(member, _)| member.id as u32).collect());
            world.groups[index].stats.catches += count;
        }
    }
}

fn start_again(world: &mut World, perception: &Perception, group: usize, mut ids: Vec<u32>) -> usize {
    ids.sort_unstable();
    ids.dedup();
    let (sensed, settings) = (&perception.groups[group], &world.scene.groups[group]);
    let key = Seed(world.scene.world.seed).named(&settings.name).named("again").numbered(world.step);
    for place in ids.iter().map(|id| (id - sensed.first_id) as usize) {
        let crowd = &mut world.groups[group];
        Arc::make_mut(&mut crowd.bodies)[place] =
            spawn::again(settings, &world.environment, &sensed.index, key.numbered(place as u64));
        crowd.stats.forget(place);
    }
    ids.len()
}
