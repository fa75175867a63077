//! # Formation
//!
//! Offset pursuit: each vehicle owns a slot that is fixed relative to a leader, and keeps to it as
//! it moves. Nobody looks at the neighbours; the shape is all in the slots.
//!
//! When the leader turns, the outer slots sweep round faster than it moves. The followers need a
//! higher top speed than the leader, and a wide formation needs a low *turn rate*.

use super::support::escort::{EscortState, keep_station};
use super::support::prelude::*;

/// The direction of a V's right arm: back and out, with a length of 1 so that the spacing holds.
const V_ARM: Vec2 = Vec2::new(-0.8, 0.6);

choice! {
    /// The shape of a formation.
    pub enum Shape {
        /// Abreast.
        Line = "line",
        /// Like geese.
        V = "v",
        /// All round the leader.
        Ring = "ring",
    }
}

params! {
    /// Keep a slot in a line, a V or a ring round a leader.
    pub struct Formation {
        /// Whom to form up on.
        target: Target = Target::Main;
        /// Abreast, like geese, or all round.
        shape: Shape = Shape::V;
        /// The distance between slots.
        spacing: f32 = 50.0, "px", slider 20.0..=150.0, valid DISTANCE;
        /// How quickly the formation swings round when the leader turns.
        turn_rate: f32 = 60.0, "°/s", slider 10.0..=360.0, valid 0.0..=100_000.0;
    }
}

impl Steer for Formation {
    type State = EscortState;
    const MARKS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses<EscortState>, why: &mut impl Explain) -> Vec2 {
        let Some(leader) = senses.locate(&self.target) else { return why.nothing("nobody to follow") };
        let slot = self.spacing * self.shape.slot(senses.place(), senses.group_size() as f32);
        why.vector("slot (ahead, right)", slot);
        keep_station(me, &leader, slot, self.turn_rate, senses, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "slot = its own place in the shape",
            "station = leader + slot, turning with it",
            "if in the leader's way: step aside",
            "else: arrive at the moving station",
        ]
    }
}

impl Shape {
    /// The slot of the vehicle at `place`, for a spacing of 1.
    fn slot(self, place: u32, count: f32) -> Vec2 {
        // A line and a V fill outward in pairs, first right and then left.
        let rank = (place / 2 + 1) as f32;
        let side = if place.is_multiple_of(2) { 1.0 } else { -1.0 };
        match self {
            Self::Line => Vec2::new(0.0, side * rank),
            Self::V => Vec2::new(V_ARM.x, V_ARM.y * side) * rank,
            Self::Ring => {
                // A spacing of its rim for each, but never nearer the leader than one spacing.
                let radius = (count / std::f32::consts::TAU).max(1.0);
                direction(FULL_TURN * place as f32 / count) * radius
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn the_first_of_a_v_flies_behind_and_to_the_right() {
        Rig::moving(50.0, 0.0).target([40.0, -30.0], [50.0, 0.0]).expect(Formation::default(), [0.0; 2]);
    }
}
