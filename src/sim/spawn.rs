//! Where vehicles start, and start again.

use glam::Vec2;

use crate::math::random::{Rng, Seed};
use crate::math::vector::direction;
use crate::model::body::Body;
use crate::model::build::Build;
use crate::model::environment::Environment;
use crate::model::environment::zone::Area;
use crate::model::neighbours::index::SpatialIndex;
use crate::model::neighbours::view::Member;
use crate::scene::group::{Group, Start};

/// A solid body that starts again picks among this many places, so as not to land on another.
const TRIES: usize = 8;
/// In a larger group than this, those searches would cost more than the push that they save.
const MAX_CHOOSY_GROUP: usize = 10_000;
/// An id that no vehicle has, for a search that should leave nobody out.
const NOBODY: u32 = u32::MAX;

/// The body that one of a group's own begins with. `seed` is the group's.
pub fn first_body(group: &Group, number: usize, build: Build, seed: Seed, environment: &Environment) -> Body {
    let mut body = match group.vehicles.get(number) {
        Some(start) => listed_body(group, start),
        None => {
            // Counted from the first random one, so that listing a vehicle leaves the rest alone.
            let mut rng = seed.numbered((number - group.vehicles.len()) as u64).rng();
            random_body(group, build, environment, &mut rng)
        }
    };
    environment.solids.depenetrate(&mut body, build.radius, environment.bounds);
    body
}

/// One that a source adds, in its `area` or else where the group's own start.
pub fn added_body(
    group: &Group,
    build: Build,
    area: Option<Area>,
    seed: Seed,
    environment: &Environment,
) -> Body {
    let mut rng = seed.rng();
    let mut body = random_body(group, build, environment, &mut rng);
    if let Some(area) = area {
        body.position = environment.bounds.confine(area.random_point(&mut rng), build.radius);
    }
    environment.solids.depenetrate(&mut body, build.radius, environment.bounds);
    body
}

fn listed_body(group: &Group, start: &Start) -> Body {
    let mut body = Body::new(start.position, start.velocity);
    let takes_the_groups = start.velocity == Vec2::ZERO && !group.is_plain_point();
    if let Some(degrees) = start.heading.or(group.heading.filter(|_| takes_the_groups)) {
        body.heading = direction(degrees);
    }
    body
}

/// A fresh start for one who left or was caught. `others` is the rest of its group.
pub fn next_body(
    group: &Group,
    build: Build,
    others: &SpatialIndex,
    seed: Seed,
    environment: &Environment,
) -> Body {
    let mut rng = seed.rng();
    let mut body = random_body(group, build, environment, &mut rng);
    if group.solid && others.members.len() < MAX_CHOOSY_GROUP {
        for _ in 1..TRIES {
            let candidate = random_body(group, build, environment, &mut rng);
            if room_round(candidate, others) >= room_round(body, others) {
                body = candidate;
            }
        }
    }
    environment.solids.depenetrate(&mut body, build.radius, environment.bounds);
    body
}

fn room_round(body: Body, others: &SpatialIndex) -> f32 {
    match others.nearest_to(&Member { body, id: NOBODY }) {
        Some((_, offset)) => offset.length(),
        None => 0.0,
    }
}

fn random_body(group: &Group, build: Build, environment: &Environment, rng: &mut Rng) -> Body {
    let area = group.spawn.unwrap_or(environment.bounds.region());
    let x = rng.between(area.min.x, area.max.x);
    let y = rng.between(area.min.y, area.max.y);
    // Drawn even if it is not used, so that giving a heading changes no later random number.
    let random_heading = rng.between(0.0, 360.0);
    let heading = direction(group.heading.unwrap_or(random_heading));
    let position = environment.bounds.confine(Vec2::new(x, y), build.radius);
    Body { position, velocity: heading * build.max_speed, heading }
}
