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
//! The nearest point of the whole path could be on the wrong branch of a crossing, or on the way back
//! from a hairpin. So the vehicle remembers the *foot* of its prediction, which only ever slides on,
//! like a bead on a wire. Where a lap ends on its own start, a newcomer takes the earlier leg.
//! It also slows while the road at the foot runs across its heading, or it would miss a short leg.
//!
//! That is too late for a racing car. With some *cornering*, it reads the road as far as it needs to brake,
//! and takes a bend of radius `r` at `√(a r)`, where `a` is that share of its max force over its mass.

use super::arrive::{braking_speed, gentle_speed, settle};
use super::seek::seek;
use super::support::bends::speed_for_bends;
use super::support::path_progress::{Progress, max_stride};
use super::support::prelude::*;
use crate::model::environment::path::{Course, Foot, Spine};
use crate::params::PathName;

/// The foot looks this many leads on for a nearer place. With under 1 it could not get round a hairpin
/// whose way back holds the aim; with much more it would cut corners.
const REACH_LEADS: f32 = 1.2;
/// However sharp the bend, it wants this share of its top speed, so as to get round.
const MIN_BEND_SPEED: f32 = 0.4;
/// The textbook rule searches this many times as far on as it aims, to find the spine round a cut corner.
const SEARCH_WINDOW: f32 = 2.0;
/// It brakes straight for the end, and so waits until that is within this many look aheads.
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
        /// Never slow for a bend, and search a long stretch for the foot, so that legs that lie close get skipped.
        textbook: bool = false;
        /// The share of its max force that a bend may take. It brakes ahead of any that would take more. At 0 it does not.
        cornering: f32 = 0.0, slider 0.0..=1.0, valid 0.0..=1.0;
    }
}

#[derive(Clone, Copy, Default)]
pub struct PathState {
    /// How far the vehicle had come at the last step. There is none before the first.
    progress: Option<Progress>,
}

impl Steer for FollowPath {
    type State = PathState;
    const SMOOTHING: f32 = AGAINST_FLICKER;
    const TRAVELS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses<PathState>, why: &mut impl Explain) -> Vec2 {
        let Some(path) = senses.environment().path(&self.path) else {
            return why.nothing("there is no path");
        };
        if self.textbook {
            return self.steer_by_textbook(me, path, senses, why);
        }
        let bounds = senses.environment().bounds;
        let last = senses.state.progress.and_then(|last| last.carried_on(me, path, bounds, senses.dt()));
        let course = self.course_after(last);
        let mut progress = last.unwrap_or_else(|| Progress::join(me, path, course));
        let mut me = Vehicle { position: progress.position, ..*me };

        let future = why.future(me.future(self.look_ahead));
        let foot = self.next_foot(&me, path, future, progress.along, course);
        progress.along = why.number("progress along the path", path.onto(foot.along));
        progress.course = course;
        senses.state.progress = Some(self.turned_at_end(progress, path, me.radius));
        draw(&me, future, foot, why);

        let mut speed = bend_speed(&me, foot, course, why);
        if self.cornering > 0.0 {
            speed = speed.min(speed_for_bends(&me, path, foot, course, self.cornering, why));
        }
        if self.stops_at_end(path) {
            let left = why.number("left = along the path from foot to end", progress.left_to_go(path));
            if left <= self.lead {
                return stop_at_end(&me, path, course, why);
            }
            let distance =
                why.number("distance = to the foot + left", me.position.distance(foot.point) + left);
            speed = speed.min(braking_speed(&me, distance, me.speed(), why));
        }
        me.max_speed = why.number("top speed here = the least of those speeds", speed);

        // A vehicle that slows down leaves its foot ahead of its future, and that is not straying.
        let offset = future - foot.point;
        let stray = if offset.dot(foot.tangent) * course.sign() < 0.0 {
            why.number("stray = distance of future to one side of foot", offset.perp_dot(foot.tangent).abs())
        } else {
            why.number("stray = distance from future to foot", offset.length())
        };
        self.keep_inside(&me, path, foot, course, stray, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        if self.textbook {
            &[
                "future = position + velocity × look ahead",
                "foot = the path's point nearest future",
                "if future is off the road, or it faces back:",
                "    seek a point further on than foot",
                "else: carry on, or stop at the end",
            ]
        } else {
            &[
                "future = position + velocity × look ahead",
                "foot = the path's point beside future",
                "slow down for a bend, or for the end",
                "if future is off the road, or it faces back:",
                "    seek a point further on than foot",
                "else: carry on",
            ]
        }
    }
}

impl FollowPath {
    fn next_foot(&self, me: &Vehicle, path: &Spine, future: Vec2, along: f32, course: Course) -> Foot {
        let reach = (REACH_LEADS * self.lead).max(me.radius);
        let last = path.at(along);
        // Just round a sharp corner it waits, or it would draw the vehicle further and further across.
        let waits = in_line(me, last, course) < 0.0 && me.position.distance(last.point) > reach;
        if waits { last } else { path.slide(future, along, course, reach) }
    }

    fn keep_inside(
        &self,
        me: &Vehicle,
        path: &Spine,
        foot: Foot,
        course: Course,
        stray: f32,
        why: &mut impl Explain,
    ) -> Vec2 {
        let wrong_way = in_line(me, foot, course) <= 0.0;
        if stray > path.radius || wrong_way {
            let aim = why.point("aim", path.at(foot.along + course.sign() * self.lead).point);
            let force = seek(me, aim, why);
            return if wrong_way { force } else { me.ease_in(force, stray - path.radius, self.ease, why) };
        }
        why.remark("the future is inside the corridor: carry on");
        let desired = why.vector("desired = heading × top speed", me.heading * me.max_speed);
        me.steer_to(desired, why)
    }

    fn course_after(&self, last: Option<Progress>) -> Course {
        match (self.travel, last) {
            (Travel::Forward, _) | (Travel::BackAndForth, None) => Course::ToEnd,
            (Travel::Backward, _) => Course::ToStart,
            (Travel::BackAndForth, Some(last)) => last.course,
        }
    }

    fn stops_at_end(&self, path: &Spine) -> bool {
        !path.closed && self.travel != Travel::BackAndForth
    }

    fn turned_at_end(&self, mut progress: Progress, path: &Spine, near_enough: f32) -> Progress {
        let turns_at_end = !path.closed && self.travel == Travel::BackAndForth;
        if turns_at_end && progress.left_to_go(path) <= near_enough {
            progress.course = progress.course.reversed();
        }
        progress
    }
}

/// 1 when the vehicle faces along the road at the foot, and −1 when it faces the wrong way.
fn in_line(me: &Vehicle, foot: Foot, course: Course) -> f32 {
    me.heading.dot(foot.tangent) * course.sign()
}

/// Less, the more the road runs across its heading. One that is still far from the road need not slow.
fn bend_speed(me: &Vehicle, foot: Foot, course: Course, why: &mut impl Explain) -> f32 {
    let in_line = why.number("in line = heading · the road", in_line(me, foot, course));
    let share = MIN_BEND_SPEED + (1.0 - MIN_BEND_SPEED) * in_line.max(0.0);
    why.number("share = 0.4 + 0.6 × max(0, in line)", share);
    let approach = gentle_speed(me, me.position.distance(foot.point));
    why.number("approach = distance to the foot / 4τ", approach);
    let speed = (me.max_speed * share).max(approach).min(me.max_speed);
    why.number("bend speed = min(top speed, max(top speed × share, approach))", speed)
}

fn stop_at_end(me: &Vehicle, path: &Spine, course: Course, why: &mut impl Explain) -> Vec2 {
    let end = why.point("end", path.at(course.end_of(path)).point);
    settle(me, end, Vec2::ZERO, why)
}

fn draw(me: &Vehicle, future: Vec2, foot: Foot, why: &mut impl Explain) {
    why.line(me.position, future);
    why.line(future, foot.point);
    why.vector("foot", foot.point);
    // Its name would crowd those of the future and the aim, which lie close on either side.
    why.point("", foot.point);
}

/// The textbook rule remembers where the vehicle itself has got to, and finds the foot afresh each step.
impl FollowPath {
    fn steer_by_textbook(
        &self,
        me: &Vehicle,
        path: &Spine,
        senses: &mut Senses<PathState>,
        why: &mut impl Explain,
    ) -> Vec2 {
        let progress = self.own_progress(me, path, senses.state.progress, senses.dt());
        senses.state.progress = Some(progress);
        let along = why.number("progress along the path", progress.along);
        let course = progress.course;

        let future = why.future(me.future(self.look_ahead));
        let ahead = me.speed() * self.look_ahead;
        let foot = path.nearest_between(future, along, along + course.sign() * (ahead + path.radius));
        draw(me, future, foot, why);

        let braking_time = me.speed() * me.mass / me.max_force.max(NEARLY_ZERO);
        let to_stop = me.speed() * (me.response_time + braking_time);
        let braking_distance = to_stop.min(ahead * MAX_BRAKING_LOOK_AHEADS) + self.lead;
        if self.stops_at_end(path) && progress.left_to_go(path) <= braking_distance {
            return stop_at_end(me, path, course, why);
        }
        let stray = why.number("stray = distance from future to foot", future.distance(foot.point));
        self.keep_inside(me, path, foot, course, stray, why)
    }

    fn own_progress(&self, me: &Vehicle, path: &Spine, last: Option<Progress>, dt: f32) -> Progress {
        let last = last.filter(|last| !last.is_far_from(me.position, me, dt));
        let course = self.course_after(last);
        let along = match last {
            None => path.nearest(me.position).along,
            Some(last) => {
                let window = SEARCH_WINDOW * (me.speed() * self.look_ahead + path.radius + self.lead);
                let nearest =
                    path.nearest_between(me.position, last.along, last.along + course.sign() * window);
                let max_stride = max_stride(me, dt);
                path.onto(last.along + (nearest.along - last.along).clamp(-max_stride, max_stride))
            }
        };
        self.turned_at_end(Progress { along, course, position: me.position }, path, path.radius)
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
    fn across_the_road_it_wants_less_than_its_top_speed() {
        // In line by 0.6, it wants 76 of its 100, and has 10.
        Rig::moving(6.0, 8.0).path([-900.0, 0.0], [900.0, 0.0]).expect(FollowPath::default(), [79.2, 105.6]);
    }

    #[test]
    fn outside_it_seeks_a_point_further_along() {
        // The future is (50, 0), its foot (50, 60) and the aim (80, 60).
        Rig::moving(100.0, 0.0)
            .path([-900.0, 60.0], [900.0, 60.0])
            .expect(FollowPath::default(), [-40.0, 120.0]);
    }
}
