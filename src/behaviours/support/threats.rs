//! Which threats a vehicle heeds, and which way is away from several.

use super::prelude::*;
use super::target::Quarry;

/// Ways out that add up to less than this share of their lengths have cancelled.
const CANCELLED: f32 = 1e-3;
/// In radians. A way out that is within this of the way to a threat leads straight at it.
const STRAIGHT_AT: f32 = 1e-4;
/// More lines to threats would be a smear.
const MAX_DRAWN: usize = 24;

choice! {
    pub enum Threats {
        Nearest = "nearest",
        All = "all",
    }
}

/// Runs from every threat within the `radius`, and most from the nearest. `place_of` says from which point.
pub fn flee_all(
    me: &Vehicle,
    threats: &[Quarry],
    radius: f32,
    place_of: impl Fn(&Quarry) -> Vec2,
    why: &mut impl Explain,
) -> Vec2 {
    why.circle("panic radius", me.position, radius);
    let Some(first) = threats.first() else { return why.nothing("no threat is within the panic radius") };
    why.number("threats in range", threats.len() as f32);

    let mut away = Vec2::ZERO;
    let mut urgencies = 0.0;
    for (number, threat) in threats.iter().enumerate() {
        let place = place_of(threat);
        if number < MAX_DRAWN {
            why.line(me.position, place);
        }
        let urgency = radius / threat.position.distance(me.position).max(me.radius);
        away += unit(me.position - place) * urgency;
        urgencies += urgency;
    }
    why.vector("away = sum of unit(position − threat) × radius / distance", away);
    let is_in_the_way =
        |threat: &Quarry| unit(place_of(threat) - me.position).distance(unit(away)) < STRAIGHT_AT;
    if away.length() <= CANCELLED * urgencies || threats.iter().any(is_in_the_way) {
        // On the line between two, the way out is to the side.
        let aside = unit(place_of(first) - me.position).perp();
        away = if aside == Vec2::ZERO { me.heading } else { aside * aside.dot(me.heading).signum() };
        why.vector("away = aside, since it is between them", away);
    }
    let desired = why.vector("desired = unit(away) × top speed", unit(away) * me.max_speed);
    me.steer_to(desired, why)
}
