//! # Avoid obstacles
//!
//! Flee would be frightened of a rock that the vehicle is safely passing. Avoidance cares only about
//! what is *in the way*: it slides the vehicle's body forward for *look ahead* seconds, and sees
//! whether it touches anything. What lies beyond a goal that it will stop on does not count.
//!
//! At a touch, it swings that trace to both sides, and steers for the nearest way that is free. In a
//! corner that way leads back out. It favours the side that it has begun to turn to, or it would
//! dither before a rock dead ahead. A body that is already inside its *margin* is also pushed out.
//!
//! Put it first, and combine by priority. In a sum, a link of the same weight can cancel it.
//!
//! The *textbook* rule looks only at the first touch, and pushes across the heading, to the side that
//! the normal leans to. It never asks what is on that side, so it drives into a second rock, and pins
//! itself in a corner. Pushing `away`, along the normal, is simpler still: dead ahead it only brakes.
//!
//! *Whiskers* are two shorter traces to the sides, which nudge it away from what it is about to graze.

use super::support::prelude::*;
use super::support::trace::Trace;
use crate::model::environment::solids::Hit;

/// The trace is swung this many degrees at a time, as far as straight back.
const SWING: f32 = 10.0;
const SWINGS: u32 = 18;
/// The last swing is halved this often, to find the obstacle's edge to within a degree.
const HALVINGS: u32 = 4;
/// A way scores its free share, less this for each degree of turn: 0.9 for a half turn. So it threads
/// a gap that is nearly free, and yet a free way back beats no way on.
const COST_A_DEGREE: f32 = 0.005;
/// A way that is not all free loses this too, or it would rather slow down before a wall than turn.
const BLOCKED_COST: f32 = 0.15;
/// A way on the other side must score this much more: as much as 20° of turn.
const LOYALTY: f32 = 0.1;
/// Before a side is chosen, the normal's wins a tie, whatever the rounding.
const TIE: f32 = 1e-3;
/// A turn of this many degrees takes so long that it also slows down for what is straight ahead.
const SHARP_TURN: f32 = 20.0;
/// Only by priority does a brake hold: in a sum, the link that drives just pushes harder. So there it
/// spends all its force on a turn of up to this many degrees.
const WIDE_TURN: f32 = 45.0;
/// It turns this many times as sharply as other behaviours, or the one that drives would overrule it.
const STIFFNESS: f32 = 5.0;
/// In seconds. A rock does not wait for a vehicle that is slow to respond.
const MAX_DODGE_TIME: f32 = 0.05;
/// It brakes only down to this share of its top speed. Slower, it would creep into a corner, and not turn.
const SLOW_ENOUGH: f32 = 0.25;
/// Against a surface, it wants this share of its top speed along the free way. That starts it from rest.
const ESCAPE_SPEED: f32 = 0.5;
/// In pixels. With no margin at all, a vehicle at rest would feel nothing.
const MIN_MARGIN: f32 = 1.0;
/// A normal that leans less than this is dead ahead, and the vehicle goes right whatever the rounding.
const DEAD_AHEAD: f32 = 1e-4;

/// The textbook's trace is longer by this many body radii, so that a vehicle at rest feels what is ahead.
const RADII_AT_REST: f32 = 2.0;
/// Its push is at its fullest once a quarter of the trace is blocked, while there is still room to turn.
const URGENCY_GAIN: f32 = 4.0;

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
        /// Turn aside, or push straight away from the surface, which mostly brakes.
        push: Push = Push::Across;
        /// Choose a side from the first touch alone, without looking whether that side is free.
        textbook: bool = false;
    }
}

#[derive(Clone, Copy, Default)]
pub struct AvoidanceState {
    /// The side that it is going round by, until the way is clear.
    side: Option<Side>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

/// One direction that the trace was swung to.
#[derive(Clone, Copy)]
struct Way {
    side: Side,
    /// In degrees from the heading.
    turn: f32,
    free_share: f32,
    score: f32,
}

impl Steer for AvoidObstacles {
    type State = AvoidanceState;
    const SMOOTHING: f32 = AGAINST_FLICKER;

    fn steer(&self, me: &Vehicle, senses: &mut Senses<AvoidanceState>, why: &mut impl Explain) -> Vec2 {
        if self.textbook || self.push == Push::Away {
            return self.steer_by_the_textbook(me, senses, why);
        }
        let solids = &senses.environment().solids;
        let margin = self.margin.max(senses.environment().bounds.unit.of_pixels(MIN_MARGIN));
        let length = self.trace_length(me, senses.destination(), why);
        let trace = Trace { me, solids, radius: me.radius + margin, length };
        let surface = solids.nearest(me.position, trace.radius);
        let mut depth = 0.0;
        if let Some(surface) = surface {
            depth = ((trace.radius - surface.distance) / margin).min(1.0);
            why.number("depth = share of the margin that is used up", depth);
        }

        let force = match trace.ahead(why) {
            Some(hit) => {
                let way = best_way(&trace, &hit, senses.state.side);
                senses.state.side = Some(way.side);
                let force = steer_along(way, hit.fraction, &trace, depth, senses.dt(), why);
                let can_just_turn = depth == 0.0 && way.turn > 0.0 && way.turn <= WIDE_TURN;
                if can_just_turn && !senses.own_group().by_priority {
                    why.vector(
                        "force = only the part across the heading",
                        force - me.heading * force.dot(me.heading),
                    )
                } else {
                    force
                }
            }
            None => {
                senses.state.side = None;
                trace.whiskers(self.whiskers, why)
            }
        };
        let Some(surface) = surface else { return force };
        let normal = why.vector("normal", surface.normal);
        why.vector("force = the above + normal × depth × max force", force + normal * depth * me.max_force)
    }

    fn pseudocode(&self) -> Pseudocode {
        match (self.push, self.textbook) {
            (Push::Across, false) => &[
                "trace ahead, as far as speed × look ahead",
                "if the trace hits something:",
                "    find the least turn that is most free",
                "    steer that way, slower if it is sharp",
                "else: steer from what a whisker touches",
                "if inside the margin: also push out",
            ],
            (Push::Across, true) => &[
                "trace ahead, further at a higher speed",
                "if the trace hits something:",
                "    push sideways, harder the nearer it is",
                "else: steer from what a whisker touches",
            ],
            (Push::Away, _) => &[
                "trace ahead, further at a higher speed",
                "if the trace hits something:",
                "    push off it, harder the nearer it is",
                "else: steer from what a whisker touches",
            ],
        }
    }
}

impl AvoidObstacles {
    fn trace_length(&self, me: &Vehicle, destination: Option<Vec2>, why: &mut impl Explain) -> f32 {
        let speed = why.number("speed", me.speed());
        let length = why.number("trace = speed × look ahead", speed * self.look_ahead);
        let Some(destination) = destination else { return length };
        // From v² = 2 a s. One that comes too fast does need to look past its goal.
        let to_stop = speed * speed * me.mass / (2.0 * me.max_force.max(NEARLY_ZERO));
        let needed = destination.distance(me.position).max(to_stop);
        if needed < length { why.number("trace = only as far as it will stop", needed) } else { length }
    }

    fn steer_by_the_textbook(
        &self,
        me: &Vehicle,
        senses: &mut Senses<AvoidanceState>,
        why: &mut impl Explain,
    ) -> Vec2 {
        let speed = why.number("speed", me.speed());
        let length = speed * self.look_ahead + RADII_AT_REST * me.radius;
        why.number("trace = speed × look ahead + 2 radii", length);
        let trace =
            Trace { me, solids: &senses.environment().solids, radius: me.radius + self.margin, length };

        let Some(hit) = trace.ahead(why) else {
            senses.state.side = None;
            return trace.whiskers(self.whiskers, why);
        };
        let side = senses.state.side.unwrap_or(Side::shorter_way_round(&hit, me.heading));
        senses.state.side = Some(side);
        let end = me.position + me.heading * length * hit.fraction;
        why.note(|| Note::Normal(end - hit.normal * trace.radius, hit.normal));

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

/// Swings the trace to both sides. `hit` is its touch straight ahead.
fn best_way(trace: &Trace, hit: &Hit, side_so_far: Option<Side>) -> Way {
    let favourite = side_so_far.unwrap_or(Side::shorter_way_round(hit, trace.me.heading));
    let other_handicap = if side_so_far.is_some() { LOYALTY } else { TIE };

    let mut best = Way { side: favourite, turn: 0.0, free_share: hit.fraction, score: merit(hit.fraction) };
    for swing in 1..=SWINGS {
        let turn = swing as f32 * SWING;
        for (side, handicap) in [(favourite, 0.0), (favourite.other(), other_handicap)] {
            let cost = COST_A_DEGREE * turn + handicap;
            // Tracing is slow, and this way may lose even if it is all free.
            if 1.0 - cost <= best.score {
                continue;
            }
            let free_share = trace.free_share(side.sign() * turn);
            let score = merit(free_share) - cost;
            if score > best.score {
                best = Way { side, turn, free_share, score };
            }
        }
    }

    // Aiming just past the edge, the force fades to nothing as the heading comes clear.
    if best.free_share == 1.0 && best.turn > 0.0 {
        let mut blocked_turn = best.turn - SWING;
        for _ in 0..HALVINGS {
            let middle = (blocked_turn + best.turn) / 2.0;
            if trace.free_share(best.side.sign() * middle) == 1.0 {
                best.turn = middle;
            } else {
                blocked_turn = middle;
            }
        }
    }
    best
}

/// The score of a way, before the cost of turning to it.
fn merit(free_share: f32) -> f32 {
    if free_share == 1.0 { 1.0 } else { free_share - BLOCKED_COST }
}

fn steer_along(
    way: Way,
    free_ahead: f32,
    trace: &Trace,
    depth: f32,
    dt: f32,
    why: &mut impl Explain,
) -> Vec2 {
    let me = trace.me;
    let turn = why.number("turn to the best way, in degrees (right is +)", way.side.sign() * way.turn);
    let along = why.vector("way = the heading, turned", me.heading.rotate(direction(turn)));
    let free_share = why.number("free = share of the trace that is free that way", way.free_share);
    let end = why.point("best way", me.position + along * trace.length * free_share);
    why.line(me.position, end);

    let blocked = why.number("blocked = share of the trace ahead that is not free", 1.0 - free_ahead);
    let sharpness = why.number("sharpness = min(1, turn / 20°)", (way.turn / SHARP_TURN).min(1.0));
    // Squared, or it would slow to a crawl while it merely skirts a rock.
    let caution = why.number("caution = blocked × sharpness²", blocked * sharpness * sharpness);
    let mut pace =
        why.number("pace = speed × min(free, 1 − caution)", me.speed() * free_share.min(1.0 - caution));
    let slow_enough = me.speed().min(SLOW_ENOUGH * me.max_speed);
    if slow_enough > pace {
        pace = why.number("pace = min(speed, top speed / 4), which is slow enough", slow_enough);
    }
    let escape = ESCAPE_SPEED * depth * me.max_speed;
    if escape > pace {
        pace = why.number("pace = depth × top speed / 2, to get away", escape);
    }
    let change = why.vector("change = way × pace − velocity", along * pace - me.velocity);
    let time = (me.response_time / STIFFNESS).min(MAX_DODGE_TIME).max(dt);
    why.number("time = response time / 5, from a step to 0.05 s", time);
    why.vector("force = mass × change / time", change * (me.mass / time))
}

impl Side {
    fn shorter_way_round(hit: &Hit, heading: Vec2) -> Self {
        if hit.normal.dot(heading.perp()) < -DEAD_AHEAD { Self::Left } else { Self::Right }
    }

    fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    fn textbook() -> AvoidObstacles {
        AvoidObstacles { textbook: true, ..AvoidObstacles::default() }
    }

    #[test]
    fn it_steers_for_the_nearer_edge_of_a_rock() {
        // Body, margin and rock add up to 40 px, at 80 px: the edges lie 30° to each side of its centre.
        // With that 5° to the right, the way is 25° to the left. Straight ahead it touches after
        // 80 cos 5° − √(40² − (80 sin 5°)²) = 40.3 px of 100, and in so sharp a turn that is its pace.
        let rig = Rig::moving(100.0, 0.0).rock((direction(5.0) * 80.0).into(), 24.0);
        let expected = (direction(-25.0) * 40.3 - vec2(100.0, 0.0)) / 0.05;
        // The edge is found to within two thirds of a degree.
        let tolerance = 30.0;
        assert!(rig.force_of(AvoidObstacles::default()).distance(expected) < tolerance);
    }

    #[test]
    fn the_textbook_pushes_across_its_heading_to_the_shorter_side() {
        Rig::moving(100.0, 0.0).rock([80.0, 10.0], 20.0).expect(textbook(), [0.0, -200.0]);
    }

    #[test]
    fn dead_ahead_it_turns_right() {
        let rig = || Rig::moving(100.0, 0.0).rock([80.0, 0.0], 20.0);
        rig().expect(textbook(), [0.0, 200.0]);
        assert!(rig().force_of(AvoidObstacles::default()).y > 200.0);
    }

    #[test]
    fn halfway_into_its_margin_it_is_pushed_out_with_half_the_force() {
        Rig::moving(0.0, 0.0)
            .wall([13.0, -99.0], [13.0, 99.0])
            .expect(AvoidObstacles::default(), [-100.0, 0.0]);
    }

    #[test]
    fn a_rock_beside_the_way_is_felt_only_by_a_whisker() {
        let rig = || Rig::moving(100.0, 0.0).rock([0.0, 66.0], 20.0);
        rig().expect(AvoidObstacles::default(), [0.0; 2]);
        // The whisker is 50 px long, or 60 by the textbook, and touches after 30.
        rig().expect(AvoidObstacles { whiskers: 90.0, ..AvoidObstacles::default() }, [0.0, -40.0]);
        rig().expect(AvoidObstacles { whiskers: 90.0, ..textbook() }, [0.0, -50.0]);
    }

    #[test]
    fn it_keeps_to_the_side_that_it_chose_until_the_way_is_clear() {
        for avoid in [AvoidObstacles::default(), textbook()] {
            let rock_at = |y| Rig::moving(100.0, 0.0).rock([80.0, y], 30.0);
            let mut state = AvoidanceState::default();
            assert!(rock_at(5.0).step(&avoid, &mut state).y < 0.0);
            assert!(rock_at(-5.0).step(&avoid, &mut state).y < 0.0, "it dithers");
            assert_eq!(rock_at(500.0).step(&avoid, &mut state), Vec2::ZERO);
            assert!(rock_at(-5.0).step(&avoid, &mut state).y > 0.0);
        }
    }
}
