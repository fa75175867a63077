//! What `follow_path` remembers: how far along its path a vehicle has got, and which way it is going.

use super::prelude::*;
use crate::model::environment::bounds::Bounds;
use crate::model::environment::path::{Course, Spine};

/// A vehicle that has moved at over this many times its top speed did not get there by itself.
const MAX_STRIDE_RATE: f32 = 2.0;
/// In half widths of the corridor, with the body: 90 px, with the default numbers.
const NEAR_THE_START: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Progress {
    /// The distance from the path's start.
    pub along: f32,
    pub course: Course,
    /// Where the vehicle was, which shows whether something has moved it since.
    pub position: Vec2,
}

impl Progress {
    /// For a vehicle that is new to the path. If its body touches two legs, it takes the earlier.
    pub fn join(me: &Vehicle, path: &Spine, course: Course) -> Self {
        let mut slack = path.radius + me.radius;
        let to_start = me.position.distance(path.at(course.reversed().end_of(path)).point);
        // One that was put near the start is meant to begin there, even if it stands on the last leg.
        if to_start <= NEAR_THE_START * slack {
            slack = slack.max(to_start);
        }
        let along = path.first_pass(me.position, course, slack).along;
        Self { along, course, position: me.position }
    }

    /// The same progress a step later, unless the vehicle has been put somewhere else.
    pub fn carried_on(self, me: &Vehicle, path: &Spine, bounds: Bounds, dt: f32) -> Option<Self> {
        let mut position = me.position;
        // One that swings wide over a wrapping edge counts as just beyond it, and so comes back.
        // Where the path itself leaves the world, the vehicle joins it afresh on the other side.
        if self.is_far_from(position, me, dt) && bounds.region().contains(path.at(self.along).point) {
            position = self.position + bounds.offset(self.position, position);
        }
        if self.is_far_from(position, me, dt) { None } else { Some(Self { position, ..self }) }
    }

    /// Whether the vehicle cannot have got to `position` in one step.
    pub fn is_far_from(&self, position: Vec2, me: &Vehicle, dt: f32) -> bool {
        position.distance(self.position) > max_stride(me, dt) + me.radius
    }

    /// The distance to the end of an open path.
    pub fn left_to_go(&self, path: &Spine) -> f32 {
        (self.course.end_of(path) - self.along).abs()
    }
}

pub fn max_stride(me: &Vehicle, dt: f32) -> f32 {
    MAX_STRIDE_RATE * me.max_speed * dt
}
