//! # Cohesion
//!
//! Stay with the others. The vehicle is pulled toward the middle of the neighbours that it sees,
//! like a weight on a spring. Deep in a flock the neighbours are all round, their middle is where
//! the vehicle already is, and there is no pull; on the rim they are all on one side.
//!
//! A large *radius* gathers one big flock, and a small one many little ones.
//!
//! Real starlings have no radius. Each heeds its six or seven *nearest*, however far off they are, so
//! a flock that a falcon has stretched still pulls itself together (Ballerini and others, 2008,
//! *Interaction ruling animal collective behavior depends on topological rather than metric
//! distance*, PNAS 105).

use super::support::prelude::*;

/// The pull is at its fullest once the middle is the radius over this away. The middle of the
/// neighbours is seldom much further, even for a vehicle on the rim.
const STIFFNESS: f32 = 4.0;

params! {
    /// Move toward the middle of the neighbours.
    pub struct Cohesion {
        /// Neighbours within this distance count.
        radius: f32 = 80.0, "px", slider 5.0..=300.0, valid DISTANCE;
        /// How wide the vehicle sees; 360 is all round.
        view_angle: f32 = 360.0, "°", slider 0.0..=360.0, valid FULL_ANGLE;
        /// Whom to stay with; its own group if left out.
        group: GroupName = GroupName::default();
        /// Above 0, only so many of the nearest count, however far away they are. The radius then only sets how hard they pull.
        nearest: usize = 0, slider 0.0..=20.0, valid NEAREST;
    }
}

impl Rule for Cohesion {
    #[inline(always)]
    fn term<N: Number>(&self, neighbour: &Neighbour<N>) -> Vector<N> {
        neighbour.offset
    }
}

impl Steer for Cohesion {
    type State = ();

    #[inline]
    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(offset) = senses.sum_neighbours(self, why).mean() else { return why.nothing("alone") };
        why.vector("offset = mean of the neighbours' offsets", offset);
        why.point("", me.position + offset);
        why.number("R = radius", self.radius);
        why.vector("force = max force × offset / (R / 4)", offset * (me.max_force * STIFFNESS / self.radius))
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "if it sees nobody: no force",
            "offset = neighbours' centre − position",
            "force = max force × offset / (radius / 4)",
        ]
    }
}

impl Flocking for Cohesion {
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
    fn it_pulls_toward_the_mean_offset() {
        // The middle is (10, 0), which is half of R / 4.
        let rig = Rig::moving(0.0, 0.0).neighbour([10.0, 30.0], [0.0; 2]).neighbour([10.0, -30.0], [0.0; 2]);
        rig.expect(Cohesion::default(), [100.0, 0.0]);
    }

    #[test]
    fn a_neighbour_in_the_blind_spot_does_not_count() {
        let narrow = Cohesion { view_angle: 270.0, ..Cohesion::default() };
        Rig::moving(50.0, 0.0).neighbour([-20.0, 5.0], [0.0; 2]).expect(narrow, [0.0; 2]);
    }
}
