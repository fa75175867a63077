//! # Keep lane
//!
//! A soft pull toward the middle of a lane, and nothing else: it has no wish to go anywhere. Put it
//! after a behaviour that has, such as seek, and the chain gives a driver who heads for the goal but
//! stays in lane.
//!
//! The pull grows with the distance from the middle, like a spring, and reaches the full force at
//! the lane's edge. A bare spring would swing for ever. Measuring from where the vehicle *will be*
//! damps it, because a vehicle that is already on its way back is pulled less.

use super::support::prelude::*;
use crate::params::PathName;

params! {
    /// Be pulled softly toward the middle of a path.
    pub struct KeepLane {
        /// Which path; the scene's first if left out.
        path: PathName = PathName::default();
        /// Measure from where the vehicle will be after this long.
        look_ahead: f32 = 0.5, "s", slider 0.0..=2.0, valid LOOK_AHEAD;
    }
}

impl Steer for KeepLane {
    type State = ();

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(lane) = senses.environment().path(&self.path) else {
            return why.nothing("there is no lane");
        };
        let future = why.point("future", me.future(self.look_ahead));
        let middle = why.point("middle", lane.nearest(future).point);
        why.line(future, middle);

        let offset = why.vector("offset = middle − future", middle - future);
        let radius = why.number("lane radius", lane.radius);
        why.vector("force = max force × offset / lane radius", offset * (me.max_force / radius))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn halfway_to_the_edge_it_pulls_with_half_its_force() {
        Rig::moving(100.0, 0.0).path([-900.0, 10.0], [900.0, 10.0]).expect(KeepLane::default(), [0.0, 100.0]);
    }

    #[test]
    fn a_vehicle_already_on_its_way_back_is_left_alone() {
        Rig::moving(90.0, 20.0).path([-900.0, 10.0], [900.0, 10.0]).expect(KeepLane::default(), [0.0; 2]);
    }
}
