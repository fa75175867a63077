//! # Flee
//!
//! Seek with the desired velocity turned round. That is not the same as seek's force turned round,
//! which would also reverse the part that cancels drift.
//!
//! Beyond the *panic radius* there is no force, and the vehicle coasts. A small radius makes a bold
//! vehicle that a fast threat can reach before it has turned.
//!
//! Running from the nearest of two wolves leads straight to the other. With *threats* set to `all`, each one
//! in range has its say, and the nearer the more.

use super::support::prelude::*;
use super::support::threats::{Threats, flee_all};

params! {
    /// Run from a target while it is near.
    pub struct Flee {
        /// What to run from.
        target: Target = Target::Main;
        /// Further away than this, the threat is ignored.
        panic_radius: f32 = 200.0, "px", slider 10.0..=600.0, valid DISTANCE;
        /// Of a group, heed only the nearest member, or all who are in range.
        threats: Threats = Threats::Nearest;
    }
}

impl Steer for Flee {
    type State = ();

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        if self.threats == Threats::All {
            let threats = senses.locate_all(&self.target, self.panic_radius);
            return flee_all(me, &threats, self.panic_radius, |threat| threat.position, why);
        }
        let Some(threat) = senses.locate(&self.target) else { return why.nothing("nobody to flee") };
        if !panics(me, threat.position, self.panic_radius, why) {
            return why.nothing("outside the panic radius");
        }
        flee(me, threat.position, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        if self.threats == Threats::All {
            return &[
                "for each threat within the panic radius:",
                "    away += from it, more if it is near",
                "desired = unit(away) × top speed",
                STEER_TO,
            ];
        }
        &[
            "if outside the panic radius: no force",
            "away = position − threat",
            "desired = unit(away) × top speed",
            STEER_TO,
        ]
    }
}

pub fn panics(me: &Vehicle, threat: Vec2, radius: f32, why: &mut impl Explain) -> bool {
    why.zone("panic radius", threat, radius);
    let distance = why.number("distance", threat.distance(me.position));
    distance <= radius
}

pub fn flee(me: &Vehicle, point: Vec2, why: &mut impl Explain) -> Vec2 {
    why.line(me.position, point);
    let threat = why.vector("threat", point);
    let away = why.vector("away = position − threat", me.position - threat);
    // Exactly on the threat every way is away, and straight on is the quickest.
    let away = if away == Vec2::ZERO { me.heading } else { unit(away) };
    let desired = why.vector("desired = unit(away) × top speed", away * me.max_speed);
    me.steer_to(desired, why)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn it_runs_from_a_near_threat_and_ignores_a_far_one() {
        Rig::moving(0.0, 50.0).target([30.0, 0.0], [0.0; 2]).expect(Flee::default(), [-200.0, -100.0]);
        Rig::moving(0.0, 50.0).target([201.0, 0.0], [0.0; 2]).expect(Flee::default(), [0.0; 2]);
    }

    fn from_all() -> Flee {
        Flee { target: Target::Named(String::new()), threats: Threats::All, ..Flee::default() }
    }

    #[test]
    fn of_several_threats_the_nearer_count_for_more_and_those_out_of_range_for_nothing() {
        // 1 / 30 and 1 / 40 are as 4 to 3.
        let rig = Rig::moving(0.0, 0.0).neighbour([30.0, 0.0], [0.0; 2]).neighbour([0.0, 40.0], [0.0; 2]);
        rig.neighbour([-201.0, 0.0], [0.0; 2]).expect(from_all(), [-160.0, -120.0]);
    }

    #[test]
    fn midway_between_two_threats_it_runs_out_to_the_side_that_it_is_going() {
        let rig = Rig::moving(0.0, -50.0).neighbour([30.0, 0.0], [0.0; 2]).neighbour([-30.0, 0.0], [0.0; 2]);
        rig.expect(from_all(), [0.0, -100.0]);
    }

    #[test]
    fn on_the_line_between_two_threats_it_runs_out_to_the_side_and_not_at_the_further() {
        let rig = Rig::moving(0.0, -50.0).neighbour([30.0, 0.0], [0.0; 2]).neighbour([-90.0, 0.0], [0.0; 2]);
        rig.expect(from_all(), [0.0, -100.0]);
    }

    #[test]
    fn exactly_on_the_threat_it_runs_along_its_heading() {
        Rig::moving(0.0, 0.0).expect(Flee::default(), [200.0, 0.0]);
    }
}
