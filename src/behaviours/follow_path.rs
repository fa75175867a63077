//! # Follow path
//!
//! A driver does not follow the centre line; she only corrects when she is about to leave the road.
//! The vehicle predicts where it will be in *look ahead* seconds, and drops that point onto the
//! path's spine. If the prediction is inside the corridor, it carries on. If not, or if it is going
//! the wrong way, it seeks a point a little further along the spine, the *lead*.
//!
//! A short look ahead notices bends too late, and a long one cuts them. A short lead turns back
//! steeply and zigzags. With no *ease*, the force flickers on and off all the way round a bend.
//!
//! The vehicle remembers how far it has come, and looks for the spine only just beyond there. The
//! nearest point of the whole path could be on the wrong branch of a crossing.

use super::arrive::settle;
use super::seek::seek;
use super::support::prelude::*;
use crate::model::environment::path::Spine;
use crate::params::PathName;

/// Progress may grow at this many times the top speed: enough to catch up after cutting a corner,
/// and too little to jump to the other leg of a hairpin.
const MAX_PROGRESS_RATE: f32 = 2.0;
/// The spine is searched this many times as far on as the vehicle aims, to find it round a cut corner.
const SEARCH_WINDOW: f32 = 2.0;
/// Arriving goes straight for the end, so it waits until that is within this many look aheads.
/// A weak vehicle would otherwise skip the last bends.
const MAX_BRAKING_LOOK_AHEADS: f32 = 2.0;

choice! {
    pub enum Travel {
        Forward = "forward",
        Backward = "backward",
        BackAndForth = "back_and_forth",
    }
}

params! {
    /// Keep inside a corridor, and travel along it.
    pub struct FollowPath {
        /// Which path; the scene's first if left out.
        path: PathName = PathName::default();
        /// How far ahead to predict.
        look_ahead: f32 = 0.5, "s", slider 0.0..=2.0, valid LOOK_AHEAD;
        /// How far beyond the prediction's foot to aim, when steering back.
        lead: f32 = 30.0, "px", slider 5.0..=200.0, valid DISTANCE;
        /// The force is at its fullest once the prediction is this far outside the corridor.
        ease: f32 = 0.0, "px", slider 0.0..=60.0, valid MARGIN;
        /// Which way to go. The end of an open path is a stop, unless going back and forth.
        travel: Travel = Travel::Forward;
    }
}

#[derive(Clone, Copy, Default)]
pub struct PathState {
    /// How far the vehicle had come at the last step. There is none before the first.
    progress: Option<Progress>,
}

#[derive(Clone, Copy)]
struct Progress {
    /// The distance from the path's start.
    along: f32,
    course: Course,
    /// Where the vehicle was, which shows whether something has moved it since.
    position: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Course {
    ToEnd,
    ToStart,
}

impl Steer for FollowPath {
    type State = PathState;
    const SMOOTHING: f32 = AGAINST_FLICKER;
    const TRAVELS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses<PathState>, why: &mut impl Explain) -> Vec2 {
        let Some(path) = senses.environment().path(&self.path) else {
            return why.nothing("there is no path");
        };
        let progress = self.advance(me, path, senses.state.progress, senses.dt());
        senses.state.progress = Some(progress);
        let along = why.number("progress along the path", progress.along);
        let sign = progress.course.sign();

        let future = why.point("future", me.future(self.look_ahead));
        let ahead = me.speed() * self.look_ahead;
        let foot = path.nearest_between(future, along, along + sign * (ahead + path.radius));
        why.line(me.position, future);
        why.line(future, foot.point);
        why.point("foot", foot.point);

        let end = progress.course.end_of(path);
        let stops_at_end = !path.closed && self.travel != Travel::BackAndForth;
        if stops_at_end && (end - along).abs() <= self.braking_distance(me) {
            let end = why.point("end", path.at(end).point);
            return settle(me, end, Vec2::ZERO, why);
        }

        let stray = why.number("stray = distance from future to foot", future.distance(foot.point));
        let wrong_way = me.heading.dot(foot.tangent) * sign <= 0.0;
        if stray > path.radius || wrong_way {
            let aim = why.point("aim", path.at(foot.along + sign * self.lead).point);
            let force = seek(me, aim, why);
            return if wrong_way { force } else { me.ease_in(force, stray - path.radius, self.ease, why) };
        }
        why.remark("the future is inside the corridor: carry on");
        let desired = why.vector("desired = heading × top speed", me.heading * me.max_speed);
        me.steer_to(desired, why)
    }
}

impl FollowPath {
    /// Works out how far along the vehicle is now, and which way it is going.
    fn advance(&self, me: &Vehicle, path: &Spine, last: Option<Progress>, dt: f32) -> Progress {
        let max_stride = MAX_PROGRESS_RATE * me.max_speed * dt;
        // If it was dragged or has wrapped round, what it remembers no longer holds.
        let last = last.filter(|last| me.position.distance(last.position) <= max_stride + me.radius);

        let mut course = match (self.travel, last) {
            (Travel::Forward, _) | (Travel::BackAndForth, None) => Course::ToEnd,
            (Travel::Backward, _) => Course::ToStart,
            (Travel::BackAndForth, Some(last)) => last.course,
        };
        let along = match last {
            None => path.nearest(me.position).along,
            Some(last) => {
                let window = SEARCH_WINDOW * (me.speed() * self.look_ahead + path.radius + self.lead);
                let nearest =
                    path.nearest_between(me.position, last.along, last.along + course.sign() * window);
                let stride = (nearest.along - last.along).clamp(-max_stride, max_stride);
                path.onto(last.along + stride)
            }
        };
        let turns_at_end = !path.closed && self.travel == Travel::BackAndForth;
        if turns_at_end && (course.end_of(path) - along).abs() <= path.radius {
            course = course.reversed();
        }
        Progress { along, course, position: me.position }
    }

    /// How far before the end of the path to stop following it, and arrive.
    fn braking_distance(&self, me: &Vehicle) -> f32 {
        let braking_time = me.speed() * me.mass / me.max_force.max(NEARLY_ZERO);
        let to_stop = me.speed() * (me.response_time + braking_time);
        let ahead = me.speed() * self.look_ahead;
        to_stop.min(ahead * MAX_BRAKING_LOOK_AHEADS) + self.lead
    }
}

impl Course {
    fn sign(self) -> f32 {
        match self {
            Self::ToEnd => 1.0,
            Self::ToStart => -1.0,
        }
    }

    fn reversed(self) -> Self {
        match self {
            Self::ToEnd => Self::ToStart,
            Self::ToStart => Self::ToEnd,
        }
    }

    /// The distance along the path at which this course runs out.
    fn end_of(self, path: &Spine) -> f32 {
        match self {
            Self::ToEnd => path.length(),
            Self::ToStart => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn inside_the_corridor_at_top_speed_there_is_no_force() {
        Rig::moving(100.0, 0.0).path([-900.0, 15.0], [900.0, 15.0]).expect(FollowPath::default(), [0.0; 2]);
    }

    #[test]
    fn halfway_through_its_ease_it_gives_half_the_force() {
        let rig = Rig::moving(100.0, 0.0).path([-900.0, 60.0], [900.0, 60.0]);
        let outside = 60.0 - rig.world.environment.paths[0].radius;
        rig.expect(FollowPath { ease: 2.0 * outside, ..FollowPath::default() }, [-20.0, 60.0]);
    }

    #[test]
    fn outside_it_seeks_a_point_further_along() {
        // The future is (50, 0), its foot (50, 60) and the aim (80, 60).
        Rig::moving(100.0, 0.0)
            .path([-900.0, 60.0], [900.0, 60.0])
            .expect(FollowPath::default(), [-40.0, 120.0]);
    }
}
