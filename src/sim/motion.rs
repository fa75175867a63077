//! Moving bodies: by their forces, and past solids and edges.

use glam::Vec2;
use rayon::prelude::*;

use crate::model::body::Body;
use crate::model::environment::Environment;
use crate::model::environment::bounds::Edges;
use crate::model::environment::solids::ACROSS_THE_SEAM;
use crate::model::threads::WORTH_THREADS;
use crate::scene::group::Group;

/// This many bodies stay in the fastest cache from one loop to the next.
const BATCH_SIZE: usize = 512;
/// Moving a vehicle is cheaper than steering it, so it takes more of them to be worth threads.
const WORTH_THREADS_TO_MOVE: usize = 4 * WORTH_THREADS;
/// Bounds the work for a vehicle that goes many times round a tiny world in one step.
const MAX_PIECES: f32 = 256.0;
/// A solid this many pixels beyond a move's reach is still swept against, in case of rounding.
const SLACK: f32 = 1.0;

/// Takes each of a group's bodies one step on. `force_on` gives the force for a place.
pub fn integrate(
    bodies: &mut [Body],
    force_on: impl Fn(usize) -> Vec2 + Sync,
    group: &Group,
    environment: &Environment,
    dt: f32,
) {
    let move_batch = |number: usize, bodies: &mut [Body]| {
        let first = number * BATCH_SIZE;
        let forces: Vec<Vec2> = (first..first + bodies.len()).map(&force_on).collect();
        integrate_batch(bodies, &forces, group, environment, dt);
    };
    if bodies.len() >= WORTH_THREADS_TO_MOVE {
        // Rayon has no `for` loop.
        bodies.par_chunks_mut(BATCH_SIZE).enumerate().for_each(|(number, bodies)| move_batch(number, bodies));
    } else {
        for (number, bodies) in bodies.chunks_mut(BATCH_SIZE).enumerate() {
            move_batch(number, bodies);
        }
    }
}

/// Short loops, in each of which the processor can overlap many vehicles and their cache misses.
fn integrate_batch(bodies: &mut [Body], forces: &[Vec2], group: &Group, environment: &Environment, dt: f32) {
    let Group { mass, min_speed, max_speed, radius, .. } = *group;
    for (body, &force) in bodies.iter_mut().zip(forces) {
        body.accelerate(force / mass, min_speed, max_speed, dt);
    }
    for body in bodies.iter_mut() {
        move_by(body, body.velocity * dt, radius, environment);
    }
    for body in bodies {
        body.face_forward(max_speed);
    }
}

/// Moves a body by `offset`, as far as the solids and the edges let it.
#[inline(always)]
pub fn move_by(body: &mut Body, offset: Vec2, radius: f32, environment: &Environment) {
    let destination = body.position + offset;
    if environment.solids.is_empty() && environment.bounds.confine(destination, radius) == destination {
        body.position = destination;
        return;
    }
    let pieces = pieces_of(offset, environment);
    for _ in 0..pieces as u32 {
        move_and_slide(body, offset / pieces, radius, environment);
    }
}

/// Solids are known only so far beyond a wrapping edge, so a longer move is made in pieces.
#[inline]
fn pieces_of(offset: Vec2, environment: &Environment) -> f32 {
    match environment.bounds.period() {
        Some(size) if !environment.solids.is_empty() => {
            let longest = size.min_element().min(ACROSS_THE_SEAM) / 2.0;
            (offset.length() / longest).ceil().clamp(1.0, MAX_PIECES)
        }
        _ => 1.0,
    }
}

fn move_and_slide(body: &mut Body, offset: Vec2, radius: f32, environment: &Environment) {
    let Environment { solids, bounds, .. } = environment;
    let reach = radius + offset.length() + SLACK;
    if solids.is_empty() || solids.nearest(body.position, reach).is_none() {
        body.position += offset;
    } else {
        solids.slide(body, offset, radius);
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
