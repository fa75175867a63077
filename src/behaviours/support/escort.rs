//! What `follow_leader` and `formation` share: keeping a station that is fixed to a leader.

use super::prelude::*;
use super::target::Quarry;
use crate::behaviours::arrive::settle;
use crate::math::vector::{degrees_of, nearest_on_segment};

/// The frame's direction is remembered as a vector, which is zero until first used.
pub const MEMORY: usize = 2;

/// Holds the station `slot` (x ahead of the leader, y to its right), and keeps out of its way.
///
/// The stations are not fixed to the leader's heading itself, which flips in an instant when it
/// reverses, but to a frame that turns after it at `turn_rate` degrees a second.
pub fn keep_station(
    me: &Vehicle,
    leader: &Quarry,
    slot: Vec2,
    turn_rate: f32,
    senses: &mut Senses,
    why: &mut impl Explain,
) -> Vec2 {
    let remembered = Vec2::from_slice(senses.memory);
    let before = if remembered == Vec2::ZERO { leader.heading } else { remembered };
    let behind = degrees_of(Vec2::new(before.dot(leader.heading), before.perp_dot(leader.heading)));
    let most = turn_rate * senses.dt();
    let frame = unit(before.rotate(direction(behind.clamp(-most, most))));
    frame.write_to_slice(senses.memory);

    let station = why.mark("station", leader.position + frame.rotate(slot));
    let swing = (frame - before).rotate(slot) / senses.dt();
    give_way(me, leader, why).unwrap_or_else(|| settle(me, station, leader.velocity + swing, why))
}

/// A sidestep, if the vehicle and the leader are about to run into each other.
fn give_way(me: &Vehicle, leader: &Quarry, why: &mut impl Explain) -> Option<Vec2> {
    let room = 2.0 * me.radius + leader.radius.max(me.radius);
    let closing = leader.velocity - me.velocity;
    let nearest = nearest_on_segment(me.position, leader.position, leader.position + closing * 0.8);
    let away = me.position - nearest;
    if away.length() >= room {
        return None;
    }
    why.remark("in the leader's way");
    why.zone("keep clear", nearest, room);
    let aside = if away.length() > 0.01 * room { unit(away) } else { leader.heading.perp() };
    let desired = why.vector("desired = out of its way at top speed", aside * me.max_speed);
    Some(me.steer_to(desired, why))
}
