//! # Keep lane
//!
//! A soft pull toward the middle of a lane, and nothing else: it has no wish to go anywhere. Put it
//! after a behaviour that has, such as seek, and the chain gives a driver who heads for the goal but
//! stays in lane.
//!
//! The pull grows with the distance from the middle, like a spring, and reaches the full force at
//! the lane's edge. A bare spring would swing for ever. Measuring from where the vehicle *will be*
//! damps it, because a vehicle that is already on its way back is pulled less.
//!
//! Near a crossing, the nearest middle may be the other road's. So the vehicle remembers where along
//! the lane it was, and looks elsewhere only once it has left that stretch.

use super::support::prelude::*;
use crate::model::environment::path::{Foot, Spine};
use crate::params::PathName;

/// A vehicle has left its stretch of the lane once it is this many radii from the middle.
const LOST_RADII: f32 = 2.0;

params! {
    /// Be pulled softly toward the middle of a path.
    pub struct KeepLane {
        /// Which path; the scene's first if left out.
        path: PathName = PathName::default();
        /// Measure from where the vehicle will be after this long.
        look_ahead: f32 = 0.5, "s", slider 0.0..=2.0, valid LOOK_AHEAD;
        /// Take the nearest middle of the whole path, which at a crossing may be the other road's.
        textbook: bool = false;
    }
}

#[derive(Clone, Copy, Default)]
pub struct LaneState {
    /// How far along the lane the middle was at the last step. There is none before the first.
    along: Option<f32>,
}

impl Steer for KeepLane {
    type State = LaneState;

    fn steer(&self, me: &Vehicle, senses: &mut Senses<LaneState>, why: &mut impl Explain) -> Vec2 {
        let Some(lane) = senses.environment().path(&self.path) else {
            return why.nothing("there is no lane");
        };
        let future = why.future(me.future(self.look_ahead));
        let foot = if self.textbook {
            lane.nearest(future)
        } else {
            own_middle(me, lane, future, senses.state.along)
        };
        senses.state.along = Some(lane.onto(foot.along));
        let middle = why.point("middle", foot.point);
        why.line(future, middle);

        let offset = why.vector("offset = middle − future", middle - future);
        let radius = why.number("lane radius", lane.radius);
        why.vector("force = max force × offset / lane radius", offset * (me.max_force / radius))
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "future = position + velocity × look ahead",
            "offset = the lane's middle − future",
            "force = max force × offset / lane radius",
        ]
    }
}

fn own_middle(me: &Vehicle, lane: &Spine, future: Vec2, last_along: Option<f32>) -> Foot {
    let along = last_along.unwrap_or_else(|| lane.nearest(me.position).along);
    let lost = LOST_RADII * lane.radius;
    let reach = me.position.distance(future) + lost;
    let foot = lane.nearest_between(future, along - reach, along + reach);
    if foot.point.distance(future) <= lost { foot } else { lane.nearest(future) }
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
