//! Moving bodies: by their forces, and past solids and edges.

use glam::Vec2;
use rayon::prelude::*;

use super::builds::Builds;
use crate::math::lanes::with_widest_lanes;
use crate::math::rect::Region;
use crate::math::vector::limit_each;
use crate::model::body::Body;
use crate::model::build::Build;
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
    force_on: impl Fn(usize) -> Vec2 + Copy + Sync,
    group: &Group,
    builds: &Builds,
    environment: &Environment,
    dt: f32,
) {
    let move_batch = |number: usize, bodies: &mut [Body]| {
        let first = number * BATCH_SIZE;
        let forces: Vec<Vec2> = (first..first + bodies.len()).map(force_on).collect();
        match builds.each().get(first..first + bodies.len()) {
            Some(own) => integrate_each(bodies, &forces, group, own, environment, dt),
            None => integrate_alike(bodies, forces, group, environment, dt),
        }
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

/// For bodies that each have their own top speed and size.
fn integrate_each(
    bodies: &mut [Body],
    forces: &[Vec2],
    group: &Group,
    builds: &[Build],
    environment: &Environment,
    dt: f32,
) {
    let hard_core = group.hard_core();
    for ((body, &force), build) in bodies.iter_mut().zip(forces).zip(builds) {
        body.accelerate(force / group.mass, group.min_speed, build.max_speed, dt);
        move_by(body, body.velocity * dt, build.radius * hard_core, environment);
        body.face_forward(build.max_speed);
    }
}

/// The same for a flock whose members are all alike, with its roots and divisions taken in lanes.
fn integrate_alike(
    bodies: &mut [Body],
    forces: Vec<Vec2>,
    group: &Group,
    environment: &Environment,
    dt: f32,
) {
    let Group { mass, min_speed, max_speed, .. } = *group;
    let radius = group.radius * group.hard_core();
    // These are the lines of `Body::accelerate`. Each force is overwritten by the velocity that it gives.
    let mut velocities = forces;
    with_widest_lanes(
        #[inline(always)]
        || {
            for (entry, body) in velocities.iter_mut().zip(bodies.iter()) {
                let acceleration = *entry / mass;
                *entry = body.velocity + acceleration * dt;
            }
        },
    );
    limit_each(&mut velocities, max_speed);
    let min_speed = min_speed.min(max_speed);
    let clear = clear_ground(radius, environment);
    for (body, velocity) in bodies.iter_mut().zip(velocities) {
        body.velocity = velocity;
        body.keep_up(min_speed);
        let offset = body.velocity * dt;
        if clear.contains(body.position + offset) {
            body.position += offset;
        } else {
            move_by(body, offset, radius, environment);
        }
    }
    with_widest_lanes(
        #[inline(always)]
        move || {
            for body in bodies {
                body.face_forward(max_speed);
            }
        },
    );
}

/// Where a move is sure to end untouched by any edge or solid.
fn clear_ground(radius: f32, environment: &Environment) -> Region {
    if !environment.solids.is_empty() {
        return Region { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    }
    let size = environment.bounds.size;
    match environment.bounds.edges {
        Edges::Open => Region { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY },
        // The far edge is the near one.
        Edges::Wrap => Region { min: Vec2::ZERO, max: Vec2::new(size.x.next_down(), size.y.next_down()) },
        Edges::Bounce => Region { min: Vec2::splat(radius), max: size - radius },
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
        if pieces > 1.0 && has_no_room(body, radius, environment) {
            break;
        }
    }
}

/// Whether a body is still deep in a solid, or far out of the world, just after it was freed as far as it can
/// be. Each further piece of its move would search the whole world again for room that is not there.
fn has_no_room(body: &Body, radius: f32, environment: &Environment) -> bool {
    let Environment { solids, bounds, .. } = environment;
    let is_far_out = bounds.region().distance(body.position) > bounds.size.max_element();
    is_far_out || solids.buries(body.position) || solids.nearest(body.position, radius / 2.0).is_some()
}

/// Solids are known only so far beyond a wrapping edge, so a longer move is made in pieces.
#[inline]
fn pieces_of(offset: Vec2, environment: &Environment) -> f32 {
    match environment.bounds.period() {
        Some(size) if !environment.solids.is_empty() => {
            let longest = size.min_element().min(environment.bounds.unit.of_pixels(ACROSS_THE_SEAM)) / 2.0;
            (offset.length() / longest).ceil().clamp(1.0, MAX_PIECES)
        }
        _ => 1.0,
    }
}

fn move_and_slide(body: &mut Body, offset: Vec2, radius: f32, environment: &Environment) {
    let Environment { solids, bounds, .. } = environment;
    let reach = radius + offset.length() + bounds.unit.of_pixels(SLACK);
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::vec2;

    use super::*;
    use crate::model::environment::bounds::Bounds;
    use crate::model::environment::obstacle::Obstacle;
    use crate::model::environment::solids::Solids;

    /// A world 4 px wide, in which a move is made in pieces of 2 px, with a rock at (0, 0).
    fn tiny_world(rock_radius: f32) -> Environment {
        let bounds = Bounds { size: vec2(4.0, 4.0), edges: Edges::Wrap, ..Bounds::default() };
        let rock = Obstacle { radius: rock_radius, ..Obstacle::default() };
        Environment { bounds, solids: Arc::new(Solids::new(&[rock], &[], bounds)), ..Environment::default() }
    }

    fn moved(distance: f32, radius: f32, environment: &Environment) -> Vec2 {
        let mut body = Body::new(vec2(0.5, 2.0), Vec2::X);
        move_by(&mut body, Vec2::X * distance, radius, environment);
        body.position
    }

    #[test]
    fn a_body_with_room_goes_round_and_round_a_tiny_world() {
        assert!(moved(401.0, 0.5, &tiny_world(0.5)).distance(vec2(1.5, 2.0)) < 0.01);
    }

    #[test]
    fn a_body_with_no_room_takes_only_the_first_piece_of_its_move() {
        for (rock_radius, radius) in [(40.0, 0.1), (0.5, 10.0), (40.0, 1000.0)] {
            let world = tiny_world(rock_radius);
            assert_eq!(moved(400.0, radius, &world), moved(2.0, radius, &world));
        }
    }
}
