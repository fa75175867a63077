//! Reading the road ahead: how fast may a vehicle go now, and still slow down for every bend?

use super::prelude::*;
use crate::model::environment::path::{Course, Foot, Spine};

/// It reads the road at no more than this many places.
const MAX_READINGS: usize = 96;
/// It plans to brake with this share of its max force, and keeps the rest for steering.
const BRAKING_SHARE: f32 = 0.6;

/// `foot` is the place on the path beside its predicted position. `cornering` is the share of its max force
/// that a bend may take.
pub fn speed_for_bends(
    me: &Vehicle,
    path: &Spine,
    foot: Foot,
    course: Course,
    cornering: f32,
    why: &mut impl Explain,
) -> f32 {
    let acceleration = me.max_force / me.mass;
    let braking = BRAKING_SHARE * acceleration;
    let lag = me.speed() * me.response_time;
    let horizon = lag + me.max_speed * me.max_speed / (2.0 * braking).max(NEARLY_ZERO);
    let here = foot.along - course.sign() * me.position.distance(foot.point);
    // The corridor's own width smooths out any smaller wiggle.
    let chord = 2.0 * path.radius;
    let spacing = (chord / 4.0).max(horizon / MAX_READINGS as f32);

    let mut slowest: Option<Bend> = None;
    // The readings keep their places on the road as the vehicle moves, so that the speed does not flicker.
    let first = (here / spacing).round() * spacing;
    for number in 0..=(horizon / spacing) as usize {
        let along = first + course.sign() * number as f32 * spacing;
        let Some(radius) = radius_at(path, along, chord) else { continue };
        let room = ((along - here).abs() - lag).max(0.0);
        // From v² = a r in the bend, and v² = u² + 2 a s on the way there.
        let speed = (cornering * acceleration * radius + 2.0 * braking * room).sqrt();
        if speed < slowest.as_ref().map_or(me.max_speed, |bend| bend.speed) {
            slowest = Some(Bend { along, radius, room, speed });
        }
    }
    let Some(bend) = slowest else { return me.max_speed };
    why.point("bend", path.at(bend.along).point);
    why.number("a = max force / mass", acceleration);
    why.number("r = the bend's radius", bend.radius);
    why.number("room = distance to it − speed × τ", bend.room);
    why.number("cornering speed = √(cornering × a r + 2 × 0.6 a × room)", bend.speed)
}

struct Bend {
    along: f32,
    radius: f32,
    room: f32,
    /// The most that the vehicle may have now.
    speed: f32,
}

/// Of the circle through three points of the spine, `chord` apart. A straight has none.
fn radius_at(path: &Spine, along: f32, chord: f32) -> Option<f32> {
    let [before, middle, after] = [-chord, 0.0, chord].map(|shift| path.at(along + shift).point);
    if before == middle || middle == after {
        return None;
    }
    let change_of_direction = unit(after - middle).distance(unit(middle - before));
    (change_of_direction > NEARLY_ZERO).then(|| chord / change_of_direction)
}
