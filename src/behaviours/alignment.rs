//! # Alignment
//!
//! Go the way the others go. The desired velocity is the mean of the neighbours' velocities. Nobody
//! leads, yet small agreements spread until hundreds share one heading.
//!
//! The mean of velocities that disagree is short, so alignment also slows a vehicle down. A flock
//! needs `cruise` or a `min_speed` to keep flying.

use super::support::prelude::*;

params! {
    /// Match the neighbours' mean velocity.
    pub struct Alignment {
        /// Neighbours within this distance count.
        radius: f32 = 60.0, "px", slider 5.0..=300.0, valid DISTANCE;
        /// How wide the vehicle sees; 360 is all round.
        view_angle: f32 = 360.0, "°", slider 0.0..=360.0, valid FULL_ANGLE;
        /// Whom to match; its own group if left out.
        group: GroupName = GroupName::default();
        /// Above 0, only so many of the nearest count, however far away they are.
        nearest: usize = 0, slider 0.0..=20.0, valid NEAREST;
    }
}

impl Rule for Alignment {
    #[inline(always)]
    fn term<N: Number>(&self, neighbour: &Neighbour<N>) -> Vector<N> {
        neighbour.velocity
    }
}

impl Steer for Alignment {
    type State = ();

    #[inline]
    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(mean) = senses.sum_neighbours(self, why).mean() else { return why.nothing("alone") };
        let desired = why.vector("desired = mean of the neighbours' velocities", mean);
        me.steer_to(desired, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &["if it sees nobody: no force", "desired = neighbours' mean velocity", STEER_TO]
    }
}

impl Flocking for Alignment {
    fn neighbourhood(&self) -> (&GroupName, FieldOfView) {
        (&self.group, view_for(self.radius, self.view_angle, self.nearest))
    }

    fn nearest(&self) -> usize {
        self.nearest
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn it_steers_to_the_mean_velocity() {
        let rig =
            Rig::moving(50.0, 0.0).neighbour([10.0, 0.0], [50.0, 40.0]).neighbour([0.0, 20.0], [50.0, 0.0]);
        rig.expect(Alignment::default(), [0.0, 40.0]);
    }

    #[test]
    fn alone_it_does_not_brake() {
        Rig::moving(50.0, 0.0).expect(Alignment::default(), [0.0; 2]);
    }
}
