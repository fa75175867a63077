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

impl Steer for AvoidObstacles {
    const MEMORY: usize = 1;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let solids = &senses.environment().solids;
        let length = why
            .number("trace = speed × look ahead + 2 radii", me.speed() * self.look_ahead + 2.0 * me.radius);
        let right = me.heading.perp();

        let Some(hit) = self.sweep_circle(me, me.heading * length, solids, why) else {
            senses.memory[0] = 0.0;
            return self.feel_with_whiskers(me, length, solids, why);
        };
        if senses.memory[0] == 0.0 {
            senses.memory[0] = if hit.normal.dot(right) < -1e-4 { -1.0 } else { 1.0 };
        }
        let side = why.number("side (right is +1)", senses.memory[0]);
        let urgency =
            why.number("urgency = min(1, 4 × blocked share)", (4.0 * (1.0 - hit.fraction)).min(1.0));
        if self.push == Push::Away {
            return why.vector("ask = normal × urgency × max force", hit.normal * urgency * me.max_force);
        }
        why.vector("ask = across × side × urgency × max force", right * side * urgency * me.max_force)
    }
}

impl AvoidObstacles {
    fn sweep_circle(&self, me: &Vehicle, way: Vec2, solids: &Solids, why: &mut impl Explain) -> Option<Hit> {
        let girth = me.radius + self.margin;
        let hit = solids.sweep_circle(me.position, way, girth);
        let end = me.position + way * hit.map_or(1.0, |hit| hit.fraction);
        why.line(me.position, end);
        if let Some(hit) = hit {
            why.circle("", end, girth);
            why.note(|| Note::Normal(end - hit.normal * girth, hit.normal));
        }
        hit
    }

    fn feel_with_whiskers(&self, me: &Vehicle, length: f32, solids: &Solids, why: &mut impl Explain) -> Vec2 {
        if self.whiskers == 0.0 {
            return why.nothing("the way is clear");
        }
        let [left, right] = [-self.whiskers, self.whiskers].map(|angle| {
            let whisker = me.heading.rotate(direction(angle)) * length / 2.0;
            self.sweep_circle(me, whisker, solids, why).map_or(0.0, |hit| 1.0 - hit.fraction)
        });
        let bend = why.number("bend = left whisker's − right whisker's", left - right);
        why.vector("ask = across × bend × max force / 2", me.heading.perp() * bend * me.max_force / 2.0)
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
}
