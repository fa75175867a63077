//! What a car's driver can tell of the solids and the edges round it.

use glam::Vec2;

use super::motion::move_by;
use crate::math::vector::unit;
use crate::model::environment::Environment;
use crate::model::vehicle::Vehicle;

/// It feels for solids this share of its body's radius ahead, or behind.
const REACH: f32 = 0.3;
/// It is blocked if it could go less than this share of that way: it meets a wall at 30° or more.
const BLOCKED: f32 = 0.75;
/// A move that is put off by less than this share of its length has met nothing.
const UNTOUCHED: f32 = 0.02;
/// It leaves a wall at this slope, which is about 25°.
const LEAVING_SLOPE: f32 = 0.47;

pub struct Feelers<'a> {
    pub me: &'a Vehicle,
    pub environment: &'a Environment,
}

impl Feelers<'_> {
    /// A goal beyond a wall says nothing of which way to turn.
    pub fn is_in_sight(&self, offset: Vec2) -> bool {
        self.environment.solids.sweep_circle(self.me.position, offset, 0.0).is_none()
    }

    pub fn is_blocked(&self, way: Vec2, to_goal: Option<Vec2>) -> bool {
        let distance = (REACH * self.me.radius).min(to_goal.map_or(f32::INFINITY, Vec2::length));
        self.free_share(way * distance) < BLOCKED
    }

    pub fn has_room_behind(&self, distance: f32) -> bool {
        self.free_share(-self.me.heading * distance) >= BLOCKED
    }

    /// The facing in which to leave what its nose touches: along that, and a little away. It takes the side
    /// that the `force` leans to, unless a corner leaves it less than `room` there.
    pub fn way_off(&self, force: Vec2, room: f32) -> Option<Vec2> {
        let ahead = self.me.heading * REACH * self.me.radius;
        let put_off = self.possible_move(ahead) - ahead;
        if put_off.length() <= UNTOUCHED * ahead.length() {
            return None;
        }
        let away = unit(put_off);
        let leaning = away.perp_dot(self.me.heading + unit(force)).signum();
        let [first, second] = [leaning, -leaning].map(|side| unit(away.perp() * side + away * LEAVING_SLOPE));
        let is_cornered = self.free_share(first * room) < BLOCKED.min(self.free_share(second * room));
        Some(if is_cornered { second } else { first })
    }

    /// How much of a move it could make, from 0 to 1.
    fn free_share(&self, offset: Vec2) -> f32 {
        self.possible_move(offset).dot(offset) / offset.length_squared()
    }

    /// What the solids and the edges would leave of a move.
    fn possible_move(&self, offset: Vec2) -> Vec2 {
        let mut probe = self.me.body();
        move_by(&mut probe, offset, self.me.radius, self.environment);
        self.environment.bounds.offset(self.me.position, probe.position)
    }
}
