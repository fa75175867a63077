//! The target's `herd` motion. Whatever flees from a target on a fixed track ends up against the edge.
//! This one runs round the outside of whoever is straying, turns it back, and then rests.

use glam::Vec2;

use crate::math::rect::Region;
use crate::math::vector::{degrees_between, direction, limit};
use crate::model::body::Body;
use crate::scene::target::TargetSettings;

/// It judges each vehicle by where that will be in this many seconds.
const LOOK_AHEAD: f32 = 1.4;
/// A vehicle strays once it will be this share of the way from the world's middle to its edge.
const PEN: f32 = 0.44;
/// It aims at most this many degrees further round the stray, so that it goes round it and not through.
const MAX_SWING: f32 = 35.0;
/// From a track radius away it closes in at this many times the stray's speed, so a fast one is turned as soon.
const EAGERNESS: f32 = 2.1;
/// The least speed that it credits a stray with, as a share of its own, or it would never rouse one at rest.
const MIN_PACE: f32 = 0.15;
/// The seconds that it takes to change its velocity. A jerk would make an evader's prediction jump.
const RESPONSE_TIME: f32 = 0.2;
/// It keeps this share of the world's shorter side from the edge, to stay in sight.
const EDGE_ROOM: f32 = 0.03;

/// The dog, one step later.
pub fn step<'a>(
    mut dog: Body,
    vehicles: impl Iterator<Item = &'a Body>,
    settings: &TargetSettings,
    world: Region,
    dt: f32,
) -> Body {
    let field = world.grown(-EDGE_ROOM * world.size().min_element());
    let furthest =
        vehicles.max_by(|a, b| straying(a, world).length().total_cmp(&straying(b, world).length()));
    let mut desired = Vec2::ZERO;
    if let Some(stray) = furthest
        && straying(stray, world).length() > PEN
    {
        let post = post_beside(stray, dog.position, settings.radius, world).clamp(field.min, field.max);
        let pace = stray.velocity.length().max(MIN_PACE * settings.speed);
        desired = stray.velocity + (post - dog.position) / settings.radius * EAGERNESS * pace;
    }
    let blend = 1.0 - libm::expf(-dt / RESPONSE_TIME);
    dog.velocity = limit(dog.velocity, settings.speed).lerp(limit(desired, settings.speed), blend);
    dog.position = (dog.position + dog.velocity * dt).clamp(field.min, field.max);
    dog
}

/// Where a vehicle is about to be: 0 is the world's middle, and 1 or −1 an edge.
fn straying(vehicle: &Body, world: Region) -> Vec2 {
    let future = vehicle.position + vehicle.velocity * LOOK_AHEAD;
    (future - world.centre()) / (world.size() / 2.0)
}

/// The next place on the dog's way round the stray, toward the side on which the edge is nearest.
fn post_beside(stray: &Body, dog: Vec2, distance: f32, world: Region) -> Vec2 {
    let outward = straying(stray, world) / world.size();
    let bearing = (dog - stray.position).try_normalize().unwrap_or(stray.heading);
    let to_go = degrees_between(bearing, outward);
    stray.position + bearing.rotate(direction(to_go.clamp(-MAX_SWING, MAX_SWING))) * distance
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    /// Where a dog that starts on the left is after ten seconds with a vehicle that does not move.
    fn dog_s_place(vehicle: Vec2) -> Vec2 {
        let settings = TargetSettings { radius: 100.0, speed: 400.0, ..TargetSettings::default() };
        let world = Region::between(Vec2::ZERO, vec2(1000.0, 1000.0));
        let vehicles = [Body::new(vec2(500.0, 500.0), Vec2::ZERO), Body::new(vehicle, Vec2::ZERO)];
        let mut dog = Body::new(vec2(100.0, 450.0), Vec2::ZERO);
        for _ in 0..600 {
            dog = step(dog, vehicles.iter(), &settings, world, 1.0 / 60.0);
            assert!(dog.position.distance(vehicle) > 50.0, "it ran through the vehicle");
        }
        dog.position
    }

    #[test]
    fn it_rests_while_everyone_is_near_the_middle() {
        assert_eq!(dog_s_place(vec2(600.0, 500.0)), vec2(100.0, 450.0));
    }

    #[test]
    fn it_goes_round_a_stray_and_stands_a_track_radius_beyond_it() {
        let place = dog_s_place(vec2(800.0, 500.0));
        assert!(place.distance(vec2(900.0, 500.0)) < 5.0, "{place}");
    }
}
