//! # Follow leader
//!
//! Arrive at a point some *distance* behind the leader, and step aside when in its way. All the
//! followers want the same point, so give them separation too, and they form a train behind it.
//!
//! Each adds the leader's velocity to its desired one. Arrive alone wants no speed on the point, and
//! so would always lag behind a point that moves.

use super::support::escort::{EscortState, keep_station};
use super::support::prelude::*;

params! {
    /// Keep behind a leader, and out of its way.
    pub struct FollowLeader {
        /// Whom to follow.
        target: Target = Target::Main;
        /// How far behind the leader to gather.
        distance: f32 = 70.0, "px", slider 20.0..=250.0, valid DISTANCE;
        /// How quickly "behind" swings round when the leader turns.
        turn_rate: f32 = 120.0, "°/s", slider 10.0..=360.0, valid 0.0..=100_000.0;
    }
}

impl Steer for FollowLeader {
    type State = EscortState;
    const MARKS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses<EscortState>, why: &mut impl Explain) -> Vec2 {
        let Some(leader) = senses.locate(&self.target) else { return why.nothing("nobody to follow") };
        let behind = Vec2::new(-self.distance, 0.0);
        keep_station(me, &leader, behind, self.turn_rate, senses, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "station = a distance behind the leader",
            "if in the leader's way: step aside",
            "else: arrive at the moving station",
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn on_station_at_the_leader_s_speed_there_is_no_force() {
        Rig::moving(50.0, 0.0).target([70.0, 0.0], [50.0, 0.0]).expect(FollowLeader::default(), [0.0; 2]);
    }

    #[test]
    fn in_the_leader_s_way_it_steps_aside() {
        Rig::moving(0.0, 0.0)
            .target([-50.0, -5.0], [100.0, 0.0])
            .expect(FollowLeader::default(), [0.0, 200.0]);
    }
}
