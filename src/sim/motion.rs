//! Moving bodies: by their forces, past solids and edges, and back to the start when they leave.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use super::spawn;
use super::world::World;
use crate::behaviours::support::senses::Surroundings;
use crate::math::random::Key;
use crate::model::body::Body;
use crate::model::environment::Stage;
use crate::model::environment::bounds::Edges;
use crate::model::environment::solids::ACROSS_THE_SEAM;
use crate::model::threads::WORTH_THREADS;
use crate::scene::group::Group;

const BATCH: usize = 512;

pub fn integrate(world: &mut World, group: usize, force_on: impl Fn(usize) -> Vec2 + Sync) {
    let Group { mass, min_speed, max_speed, radius, .. } = world.scene.groups[group];
    let (dt, stage) = (world.scene.dt(), &world.stage);
    // Short loops, in each of which the processor can overlap many vehicles and their cache misses.
    let step = |(batch, bodies): (usize, &mut [Body])| {
        let forces: Vec<Vec2> = (0..bodies.len()).map(|row| force_on(batch * BATCH + row)).collect();
        for (body, force) in bodies.iter_mut().zip(forces) {
            body.accelerate(force / mass, min_speed, max_speed, dt);
        }
        bodies.iter_mut().for_each(|body| shift(body, body.velocity * dt, radius, stage));
        bodies.iter_mut().for_each(|body| body.face_forward(max_speed));
    };
    let bodies = Arc::make_mut(&mut world.crowds[group].bodies);
    if bodies.len() >= 4 * WORTH_THREADS {
        bodies.par_chunks_mut(BATCH).enumerate().for_each(step);
    } else {
        bodies.chunks_mut(BATCH).enumerate().for_each(step);
    }
}

/// Moves a body by `way`, as far as the solids and the edges let it.
#[inline(always)]
pub fn shift(body: &mut Body, way: Vec2, radius: f32, stage: &Stage) {
    let there = body.position + way;
    if stage.solids.is_empty() && stage.bounds.confine(there, radius) == there {
        body.position = there;
    } else {
        // Solids are known only so far beyond a wrapping edge, so a longer way is taken in pieces.
        let longest = stage
            .bounds
            .period()
            .filter(|_| !stage.solids.is_empty())
            .map(|size| size.min_element().min(ACROSS_THE_SEAM) / 2.0);
        let pieces = longest.map_or(1.0, |longest| (way.length() / longest).ceil().clamp(1.0, 256.0));
        (0..pieces as u32).for_each(|_| shift_with_care(body, way / pieces, radius, stage));
    }
}

fn shift_with_care(body: &mut Body, way: Vec2, radius: f32, stage: &Stage) {
    let Stage { solids, bounds, .. } = stage;
    if solids.is_empty() || solids.nearest(body.position, radius + way.length() + 1.0).is_none() {
        body.position += way;
    } else {
        solids.slide(body, way, radius);
        solids.free(body, radius, *bounds);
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
        solids.free(body, radius, *bounds);
    }
}

/// Starts again whoever was in an exit or touching a catcher when the step began.
pub fn send_back(world: &mut World, around: &Surroundings) {
    let scene = world.scene.clone();
    for (index, group) in scene.groups.iter().enumerate() {
        let members = &around.groups[index].index.members;
        if let Some(exit) = group.exit {
            let leavers = members.iter().filter(|member| exit.contains(member.body.position));
            let count = start_again(world, around, index, leavers.map(|member| member.id as u32).collect());
            world.crowds[index].record.count_exits(count, world.time);
        }
        if let Some(prey) =
            around.group_called(&group.catches.0, index).filter(|_| !group.catches.0.is_empty())
        {
            let touching =
                crate::model::neighbours::index::Sight::all_round(group.radius + around.groups[prey].radius);
            let caught = members
                .iter()
                .filter_map(|hunter| around.groups[prey].index.seen_by(hunter, touching).next());
            let count =
                start_again(world, around, prey, caught.map(|(member, _)| member.id as u32).collect());
            world.crowds[index].record.catches += count;
        }
    }
}

fn start_again(world: &mut World, around: &Surroundings, group: usize, mut ids: Vec<u32>) -> usize {
    ids.sort_unstable();
    ids.dedup();
    let (troop, settings) = (&around.groups[group], &world.scene.groups[group]);
    let key = Key(world.scene.world.seed).named(&settings.name).named("again").numbered(world.step);
    for place in ids.iter().map(|id| (id - troop.first_id) as usize) {
        let crowd = &mut world.crowds[group];
        Arc::make_mut(&mut crowd.bodies)[place] =
            spawn::again(settings, &world.stage, &troop.index, key.numbered(place as u64));
        crowd.record.forget(place);
    }
    ids.len()
}
