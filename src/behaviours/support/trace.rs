//! Sliding a vehicle's body ahead in thought, to see what it would touch.

use super::prelude::*;
use crate::model::environment::solids::{Hit, Solids};

/// As a share of the trace: what is off to the side matters only when it is near.
const WHISKER_LENGTH: f32 = 0.5;
/// As a share of the max force: a graze needs only a nudge.
const WHISKER_STRENGTH: f32 = 0.5;

pub struct Trace<'a> {
    pub me: &'a Vehicle,
    pub solids: &'a Solids,
    /// Of the body and its margin.
    pub radius: f32,
    pub length: f32,
}

impl Trace<'_> {
    /// The first touch straight ahead.
    pub fn ahead(&self, why: &mut impl Explain) -> Option<Hit> {
        self.sweep(self.me.heading * self.length, why)
    }

    /// How much of the trace is free, from 0 to 1, when it is swung `turn` degrees to the right.
    pub fn free_share(&self, turn: f32) -> f32 {
        let offset = self.me.heading.rotate(direction(turn)) * self.length;
        match self.solids.sweep_circle(self.me.position, offset, self.radius) {
            Some(hit) => hit.fraction,
            None => 1.0,
        }
    }

    /// The nudge from two shorter traces, `angle` degrees to each side.
    pub fn whiskers(&self, angle: f32, why: &mut impl Explain) -> Vec2 {
        if angle == 0.0 {
            return why.nothing("the way is clear");
        }
        let left = self.blocked_share(-angle, why);
        let right = self.blocked_share(angle, why);
        why.number("left = blocked share of the left whisker", left);
        why.number("right = blocked share of the right whisker", right);
        let bend = why.number("bend = left − right", left - right);
        let across = why.vector("across = to the right of the heading", self.me.heading.perp());
        why.vector(
            "force = across × bend × max force / 2",
            across * bend * self.me.max_force * WHISKER_STRENGTH,
        )
    }

    /// How much of the whisker at `angle` lies beyond its first touch, from 0 to 1.
    fn blocked_share(&self, angle: f32, why: &mut impl Explain) -> f32 {
        let whisker = self.me.heading.rotate(direction(angle)) * self.length * WHISKER_LENGTH;
        match self.sweep(whisker, why) {
            Some(hit) => 1.0 - hit.fraction,
            None => 0.0,
        }
    }

    fn sweep(&self, offset: Vec2, why: &mut impl Explain) -> Option<Hit> {
        let start = self.me.position;
        let Some(hit) = self.solids.sweep_circle(start, offset, self.radius) else {
            why.line(start, start + offset);
            return None;
        };
        let end = start + offset * hit.fraction;
        why.line(start, end);
        why.circle("", end, self.radius);
        Some(hit)
    }
}
