//! What `follow_leader` and `formation` share: keeping a station that is fixed to a leader.

use super::prelude::*;
use super::target::Quarry;
use crate::behaviours::arrive::settle;
use crate::math::vector::{degrees_of, nearest_on_segment};

/// How many seconds ahead to look for a collision with the leader: time enough to step aside.
const WARNING_TIME: f32 = 0.8;
/// Nearer the leader's line than this share of the room, neither side is plainly the nearer.
const DEAD_CENTRE: f32 = 0.01;

#[derive(Clone, Copy, Default)]
pub struct EscortState {
    /// The direction that counts as "ahead". At first it is the leader's heading.
    frame: Option<Vec2>,
}

/// Holds the station `slot` (x ahead of the leader, y to its right), and keeps out of its way.
///
/// The stations are not fixed to the leader's heading itself, which flips in an instant when it
/// reverses, but to a frame that turns after it at `turn_rate` degrees a second.
pub fn keep_station(
    me: &Vehicle,
    leader: &Quarry,
    slot: Vec2,
    turn_rate: f32,
    senses: &mut Senses<EscortState>,
    why: &mut impl Explain,
) -> Vec2 {
    let last_frame = senses.state.frame.unwrap_or(leader.heading);
    let frame = turn_toward(last_frame, leader.heading, turn_rate * senses.dt());
    senses.state.frame = Some(frame);

    let station = why.mark("station", leader.position + frame.rotate(slot));
    why.line(leader.position, station);
    if let Some(sidestep) = give_way(me, leader, station, senses.environment().bounds.break_ties, why) {
        return sidestep;
    }
    let swing = (frame - last_frame).rotate(slot) / senses.dt();
    settle(me, station, leader.velocity + swing, why)
}

fn turn_toward(from: Vec2, to: Vec2, max_degrees: f32) -> Vec2 {
    let degrees = degrees_of(Vec2::new(from.dot(to), from.perp_dot(to)));
    unit(from.rotate(direction(degrees.clamp(-max_degrees, max_degrees))))
}

/// A sidestep, if the vehicle and the leader are about to run into each other.
fn give_way(
    me: &Vehicle,
    leader: &Quarry,
    station: Vec2,
    break_ties: bool,
    why: &mut impl Explain,
) -> Option<Vec2> {
    // The two bodies, and a radius to spare. The scene's target has no body, and is given the vehicle's.
    let room = 2.0 * me.radius + leader.radius.max(me.radius);
    let relative_velocity = leader.velocity - me.velocity;
    let leader_later = leader.position + relative_velocity * WARNING_TIME;
    let nearest = nearest_on_segment(me.position, leader.position, leader_later);
    let away = me.position - nearest;
    if away.length() >= room {
        return None;
    }
    why.remark("in the leader's way");
    why.zone("keep clear", nearest, room);
    let aside = if away.length() <= DEAD_CENTRE * room {
        leader.heading.perp()
    } else if break_ties && is_exactly_across(me, leader, station, DEAD_CENTRE * room) {
        // Backing away would keep it on the wrong side for ever.
        unit(away).perp()
    } else {
        unit(away)
    };
    why.vector("aside = out of its way", aside);
    let desired = why.vector("desired = aside × top speed", aside * me.max_speed);
    Some(me.steer_to(desired, why))
}

/// Whether the leader is on the line from the vehicle to its station, and both are moving along that line.
fn is_exactly_across(me: &Vehicle, leader: &Quarry, station: Vec2, tolerance: f32) -> bool {
    let line = unit(station - leader.position);
    let now = me.position - leader.position;
    let later = now + (me.velocity - leader.velocity) * WARNING_TIME;
    now.dot(line) < 0.0 && now.perp_dot(line).abs() <= tolerance && later.perp_dot(line).abs() <= tolerance
}
