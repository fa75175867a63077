//! # Avoid obstacles
//!
//! Flee would be frightened of a rock that the vehicle is safely passing. Avoidance cares only about
//! what is *in the way*: it slides the vehicle's body forward for *look ahead* seconds, and sees
//! whether it touches anything.
//!
//! If so, the surface's normal at the touch says which side is the shorter way round, and the
//! vehicle pushes across its heading to that side. It keeps to that side until the way is clear;
//! choosing afresh each step, it would dither between two rocks and hit both. Pushing `away`, along
//! the normal, is there to show why not: dead ahead it only brakes, and cancels the pull of a goal.
//!
//! *Whiskers* are two shorter traces to the sides, which nudge it away from what it is about to graze.

use super::support::prelude::*;
use crate::model::environment::solids::{Hit, Solids};

/// The trace is longer by this many body radii, so that a vehicle at rest still feels what is ahead.
const RADII_AT_REST: f32 = 2.0;
/// The push is at its fullest once a quarter of the trace is blocked, while there is still room to turn.
const URGENCY_GAIN: f32 = 4.0;
/// A normal that leans less than this is dead ahead, and the vehicle goes right whatever the rounding.
const DEAD_AHEAD: f32 = 1e-4;
/// As a share of the trace: what is off to the side matters only when it is near.
const WHISKER_LENGTH: f32 = 0.5;
/// As a share of the max force: a graze needs only a nudge.
const WHISKER_STRENGTH: f32 = 0.5;

choice! {
    pub enum Push {
        Across = "across",
        Away = "away",
    }
}

params! {
    /// Steer round obstacles and walls that lie ahead.
    pub struct AvoidObstacles {
        /// How far ahead to trace.
        look_ahead: f32 = 1.0, "s", slider 0.0..=3.0, valid LOOK_AHEAD;
        /// The room to leave between body and obstacle.
        margin: f32 = 6.0, "px", slider 0.0..=50.0, valid MARGIN;
        /// The angle of a whisker on each side. At 0 there are none.
        whiskers: f32 = 0.0, "°", slider 0.0..=90.0, valid 0.0..=180.0;
        /// Push across the heading, or straight away from the surface, which mostly brakes.
        push: Push = Push::Across;
    }
}

#[derive(Clone, Copy, Default)]
pub struct AvoidanceState {
    /// The side that it has chosen to go round by, until the way is clear.
    side: Option<Side>,
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

impl Steer for AvoidObstacles {
    type State = AvoidanceState;
    const SMOOTHING: f32 = AGAINST_FLICKER;

    fn steer(&self, me: &Vehicle, senses: &mut Senses<AvoidanceState>, why: &mut impl Explain) -> Vec2 {
        let solids = &senses.environment().solids;
        let speed = why.number("speed", me.speed());
        let length = speed * self.look_ahead + RADII_AT_REST * me.radius;
        why.number("trace = speed × look ahead + 2 radii", length);

        let Some(hit) = self.sweep(me, me.heading * length, solids, why) else {
            senses.state.side = None;
            return self.feel_with_whiskers(me, length, solids, why);
        };
        let side = senses.state.side.unwrap_or(Side::shorter_way_round(&hit, me.heading));
        senses.state.side = Some(side);

        let blocked = why.number("blocked = share of the trace beyond the touch", 1.0 - hit.fraction);
        let urgency = why.number("urgency = min(1, 4 × blocked)", (URGENCY_GAIN * blocked).min(1.0));
        match self.push {
            Push::Across => {
                let across = why.vector("across = to the right of the heading", me.heading.perp());
                let sign = why.number("side (right is +1)", side.sign());
                why.vector(
                    "force = across × side × urgency × max force",
                    across * sign * urgency * me.max_force,
                )
            }
            Push::Away => {
                let normal = why.vector("normal", hit.normal);
                why.vector("force = normal × urgency × max force", normal * urgency * me.max_force)
            }
        }
    }
}

impl Side {
    fn shorter_way_round(hit: &Hit, heading: Vec2) -> Self {
        if hit.normal.dot(heading.perp()) < -DEAD_AHEAD { Self::Left } else { Self::Right }
    }

    fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }
}

impl AvoidObstacles {
    /// Slides the body and its margin by `offset`, and gives the first touch.
    fn sweep(&self, me: &Vehicle, offset: Vec2, solids: &Solids, why: &mut impl Explain) -> Option<Hit> {
        let radius = me.radius + self.margin;
        let Some(hit) = solids.sweep_circle(me.position, offset, radius) else {
            why.line(me.position, me.position + offset);
            return None;
        };
        let end = me.position + offset * hit.fraction;
        why.line(me.position, end);
        why.circle("", end, radius);
        why.note(|| Note::Normal(end - hit.normal * radius, hit.normal));
        Some(hit)
    }

    fn feel_with_whiskers(&self, me: &Vehicle, length: f32, solids: &Solids, why: &mut impl Explain) -> Vec2 {
        if self.whiskers == 0.0 {
            return why.nothing("the way is clear");
        }
        let left = self.blocked_share(me, -self.whiskers, length, solids, why);
        let right = self.blocked_share(me, self.whiskers, length, solids, why);
        why.number("left = blocked share of the left whisker", left);
        why.number("right = blocked share of the right whisker", right);
        let bend = why.number("bend = left − right", left - right);
        let across = why.vector("across = to the right of the heading", me.heading.perp());
        why.vector("force = across × bend × max force / 2", across * bend * me.max_force * WHISKER_STRENGTH)
    }

    /// How much of the whisker at `angle` lies beyond its first touch, from 0 to 1.
    fn blocked_share(
        &self,
        me: &Vehicle,
        angle: f32,
        trace: f32,
        solids: &Solids,
        why: &mut impl Explain,
    ) -> f32 {
        let whisker = me.heading.rotate(direction(angle)) * trace * WHISKER_LENGTH;
        match self.sweep(me, whisker, solids, why) {
            Some(hit) => 1.0 - hit.fraction,
            None => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn it_pushes_across_its_heading_to_the_shorter_side() {
        Rig::moving(100.0, 0.0).rock([80.0, 10.0], 20.0).expect(AvoidObstacles::default(), [0.0, -200.0]);
    }

    #[test]
    fn dead_ahead_it_turns_right() {
        Rig::moving(100.0, 0.0).rock([80.0, 0.0], 20.0).expect(AvoidObstacles::default(), [0.0, 200.0]);
    }

    #[test]
    fn a_rock_beside_the_way_is_felt_only_by_a_whisker() {
        let rig = || Rig::moving(100.0, 0.0).rock([0.0, 66.0], 20.0);
        rig().expect(AvoidObstacles::default(), [0.0; 2]);
        // The whisker is 60 px long, and touches after 30.
        rig().expect(AvoidObstacles { whiskers: 90.0, ..AvoidObstacles::default() }, [0.0, -50.0]);
    }

    #[test]
    fn it_keeps_to_the_side_that_it_chose_until_the_way_is_clear() {
        let avoid = AvoidObstacles::default();
        let rock_at = |y| Rig::moving(100.0, 0.0).rock([80.0, y], 30.0);
        let mut state = AvoidanceState::default();
        assert!(rock_at(5.0).step(&avoid, &mut state).y < 0.0);
        assert!(rock_at(-5.0).step(&avoid, &mut state).y < 0.0, "it dithers");
        assert_eq!(rock_at(500.0).step(&avoid, &mut state), Vec2::ZERO);
        assert!(rock_at(-5.0).step(&avoid, &mut state).y > 0.0);
    }
}
