//! # Context steering
//!
//! Adding forces loses the reasons for them: "go there" plus "not that way" can add up to nothing.
//! Context steering decides before it adds. It scores a ring of directions twice, for *interest*
//! (how nearly does this lead to the target?) and for *danger* (how soon does it hit something?),
//! and then goes the one best way. A detour is simply the most interesting safe direction.
//!
//! A little *loyalty* to the present heading stops it from dithering between two equal ways round.
//! It counts only as far as the straight way is in danger: loyalty in the open would be an orbit.
//! The speed is that of `arrive`, so the vehicle comes to rest on a target that stands still. It
//! brakes in the same way for what it is flying at, since it cannot take a new direction at once.
//!
//! It still sees only as far as its *range*, and can be trapped in a cup that is deeper.

use super::arrive::{braking_speed, gentle_speed};
use super::support::prelude::*;
use crate::model::environment::solids::Solids;

/// Danger is felt with a body this many times as wide, since the vehicle swings wide of its choice.
const BERTH: f32 = 1.6;
/// Beside a solid, the berth is this share of the target's room, so that rounding does not make it touch.
const SNUG: f32 = 0.9;
/// It brakes for a solid ahead as if that were at least this many body radii off, or it would stop, and not turn.
const MIN_ROOM_RADII: f32 = 4.0;
/// Scores this close are equal, and the earlier direction wins whatever the rounding.
const TIE: f32 = 1e-4;

params! {
    /// Pick the best of a ring of directions, by interest and danger.
    pub struct Context {
        /// What to head for.
        target: Target = Target::Main;
        /// How many directions to score.
        directions: usize = 16, slider 4.0..=48.0, valid 3.0..=360.0;
        /// How far to look for danger.
        range: f32 = 140.0, "px", slider 20.0..=400.0, valid DISTANCE;
        /// How much the present heading is preferred.
        loyalty: f32 = 0.3, slider 0.0..=1.0, valid 0.0..=1.0;
        /// Be as loyal in the open, shun a target beside a solid, and take no account of the room to brake.
        textbook: bool = false;
    }
}

/// One direction of the ring, with what is said for and against it.
#[derive(Default)]
struct Spoke {
    direction: Vec2,
    interest: f32,
    danger: f32,
    /// Above 1 near the present heading, and below 1 against it.
    preference: f32,
}

impl Spoke {
    fn score(&self) -> f32 {
        self.interest * (1.0 - self.danger) * self.preference
    }
}

/// What all the spokes of a ring share.
struct Ring {
    toward: Vec2,
    range: f32,
    /// The radius of the body that feels for danger.
    berth: f32,
    loyalty: f32,
}

impl Ring {
    fn spoke(&self, angle: f32, me: &Vehicle, solids: &Solids) -> Spoke {
        // The ring is turned so that its first direction points exactly at the target.
        let direction = self.toward.rotate(direction(angle));
        // The cosine, brought from −1…1 to 0…1.
        let interest = (1.0 + direction.dot(self.toward)) / 2.0;
        let danger = match solids.sweep_circle(me.position, direction * self.range, self.berth) {
            Some(hit) => 1.0 - hit.fraction * hit.fraction,
            None => 0.0,
        };
        let preference = 1.0 + self.loyalty * direction.dot(me.heading);
        Spoke { direction, interest, danger, preference }
    }
}

impl Steer for Context {
    type State = ();
    const APPROACHES: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(target) = senses.locate(&self.target) else { return why.nothing("nobody to seek") };
        why.vector("target", target.position);
        let offset = why.vector("offset = target − position", target.position - me.position);
        let distance = why.number("distance = |offset|", offset.length());

        let solids = &senses.environment().solids;
        // What lies beyond the target is not in the way.
        let range = self.range.min(distance);
        let mut ring = Ring { toward: unit(offset), range, berth: me.radius * BERTH, loyalty: self.loyalty };
        if !self.textbook {
            // Nor is what stands beside it: the vehicle may come as near to a solid as its target is.
            if distance < self.range
                && let Some(beside) = solids.nearest(target.position, ring.berth)
            {
                ring.berth = why.number("berth = 0.9 × the target's room", (beside.distance * SNUG).max(0.0));
            }
            let danger = why.number("danger straight to the target", ring.spoke(0.0, me, solids).danger);
            ring.loyalty = why.number("loyalty now = loyalty × that danger", self.loyalty * danger);
        }

        // If no direction scores at all, the best is none, and the vehicle stops.
        let mut best = Spoke::default();
        for index in 0..self.directions {
            let spoke = ring.spoke(FULL_TURN * index as f32 / self.directions as f32, me, solids);
            why.note(|| Note::Spoke {
                direction: spoke.direction,
                interest: spoke.interest,
                danger: spoke.danger,
            });
            if spoke.score() > best.score() + TIE {
                best = spoke;
            }
        }
        why.vector("best direction", best.direction);
        why.number("its interest", best.interest);
        why.number("its danger", best.danger);
        why.number("its preference, from loyalty", best.preference);
        why.number("score = interest × (1 − danger) × preference", best.score());

        let speed = if self.textbook {
            why.number("τ = response time", me.response_time);
            why.number("speed = min(top speed, distance / 4τ)", me.max_speed.min(gentle_speed(me, distance)))
        } else {
            let room = room_ahead(me, &ring, distance, solids, why);
            braking_speed(me, room, me.speed(), why)
        };
        let desired = why.vector("desired = best direction × speed", best.direction * speed);
        me.steer_to(desired, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "for each direction round it:",
            "    interest = how well it faces the target",
            "    danger = how near a solid is that way",
            "best = most interest × (1 − danger),",
            "    with a bonus for its own heading",
            "desired = best × a speed it can stop from",
            STEER_TO,
        ]
    }
}

/// The distance that it must be able to stop in: to the target, or to what it is flying at.
fn room_ahead(me: &Vehicle, ring: &Ring, to_target: f32, solids: &Solids, why: &mut impl Explain) -> f32 {
    let Some(hit) = solids.sweep_circle(me.position, me.heading * ring.range, ring.berth) else {
        return to_target;
    };
    let room = (hit.fraction * ring.range).max(MIN_ROOM_RADII * me.radius).min(to_target);
    why.number("distance = only to the solid ahead, but 4 radii or more", room)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn in_the_open_it_is_seek() {
        Rig::moving(0.0, 0.0).target([500.0, 0.0], [0.0; 2]).expect(Context::default(), [200.0, 0.0]);
    }

    #[test]
    fn before_a_wall_it_goes_along_it() {
        let rig = Rig::moving(0.0, 0.0).target([500.0, 0.0], [0.0; 2]).wall([30.0, -400.0], [30.0, 400.0]);
        // It brakes as for 40 px: a speed of 40 / 4τ = 20, to be gained in half a second.
        rig.expect(Context::default(), [0.0, 40.0]);
    }
}
