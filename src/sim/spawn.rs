//! Where vehicles start, and start again.

use crate::math::random::{Rng, Seed};
use crate::math::vector::direction;
use crate::model::body::Body;
use crate::model::environment::Environment;
use crate::model::neighbours::index::{Member, SpatialIndex};
use crate::scene::data::Scene;
use crate::scene::group::Group;

/// The bodies for a group's places from `first` on.
pub fn bodies<'a>(
    scene: &Scene,
    group: &'a Group,
    first: usize,
    environment: &'a Environment,
) -> impl Iterator<Item = Body> + use<'a> {
    let key = Seed(scene.world.seed).named(&group.name);
    (first..group.count).map(move |place| {
        let mut body = match group.vehicles.get(place) {
            Some(start) => Body::new(start.position, start.velocity),
            // Counted from the first random one, so that listing a vehicle leaves the rest alone.
            None => random_body(
                group,
                environment,
                &mut key.numbered((place - group.vehicles.len()) as u64).rng(),
            ),
        };
        environment.solids.depenetrate(&mut body, group.radius, environment.bounds);
        body
    })
}

/// A fresh start for one who left or was caught: the roomiest of a few random ones.
pub fn again(group: &Group, environment: &Environment, crowd: &SpatialIndex, key: Seed) -> Body {
    let mut rng = key.rng();
    let room =
        |body: Body| crowd.nearest_to(&Member { body, id: -1.0 }).map_or(0.0, |(_, offset)| offset.length());
    let tries = if group.solid && crowd.members.len() < 10_000 { 8 } else { 1 };
    let candidates = (0..tries).map(|_| random_body(group, environment, &mut rng));
    let mut body = candidates.max_by(|a, b| room(*a).total_cmp(&room(*b))).unwrap_or_default();
    environment.solids.depenetrate(&mut body, group.radius, environment.bounds);
    body
}

fn random_body(group: &Group, environment: &Environment, rng: &mut Rng) -> Body {
    let area = group.spawn.unwrap_or(environment.bounds.region());
    let position = glam::vec2(rng.between(area.min.x, area.max.x), rng.between(area.min.y, area.max.y));
    let heading = direction(group.heading.unwrap_or(rng.between(0.0, 360.0)));
    Body {
        position: environment.bounds.confine(position, group.radius),
        velocity: heading * group.max_speed,
        heading,
    }
}
