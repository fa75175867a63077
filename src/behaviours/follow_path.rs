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

impl Steer for FollowPath {
    const MEMORY: usize = 4;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(path) = senses.environment().path(&self.path) else {
            return why.nothing("there is no path");
        };
        let (progress, sense) = self.advance(me, path, senses);
        why.number("progress along the path", progress);

        let future = why.point("future", me.future(self.look_ahead));
        let ahead = me.speed() * self.look_ahead;
        let foot = path.nearest_between(future, progress, progress + sense * (ahead + path.radius));
        why.line(me.position, future);
        why.line(future, foot.point);
        why.point("foot", foot.point);

        let end = if sense > 0.0 { path.length() } else { 0.0 };
        let to_stop = me.speed() * (me.response_time + me.speed() * me.mass / me.max_force.max(1e-6));
        if !path.closed
            && self.travel != Travel::BackAndForth
            && (end - progress).abs() <= to_stop.min(ahead * 2.0) + self.lead
        {
            return settle(me, why.point("end", path.at(end).point), Vec2::ZERO, why);
        }

        let stray = why.number("stray = distance from future to foot", future.distance(foot.point));
        let wrong_way = me.heading.dot(foot.tangent) * sense <= 0.0;
        if stray > path.radius || wrong_way {
            let aim = why.point("aim", path.at(foot.along + sense * self.lead).point);
            let ask = seek(me, aim, why);
            return if wrong_way { ask } else { me.ease_in(ask, stray - path.radius, self.ease, why) };
        }
        why.remark("the future is inside the corridor: carry on");
        me.steer_to(me.heading * me.max_speed, why)
    }
}

impl FollowPath {
    /// Updates how far along the vehicle is, and which way (+1 or −1) it is going.
    fn advance(&self, me: &Vehicle, path: &Spine, senses: &mut Senses) -> (f32, f32) {
        let stride = 2.0 * me.max_speed * senses.dt();
        let &mut [progress, sense, x, y] = senses.memory else { return (0.0, 1.0) };
        // New, dragged or wrapped round: what it remembers no longer holds.
        let lost = sense == 0.0 || me.position.distance(Vec2::new(x, y)) > stride + me.radius;
        let mut sense = match self.travel {
            Travel::Backward => -1.0,
            Travel::BackAndForth if !lost => sense,
            _ => 1.0,
        };
        let progress = if lost {
            path.nearest(me.position).along
        } else {
            let window = 2.0 * (me.speed() * self.look_ahead + path.radius + self.lead);
            let nearest = path.nearest_between(me.position, progress, progress + sense * window);
            path.onto(progress + (nearest.along - progress).clamp(-stride, stride))
        };
        let left = if sense > 0.0 { path.length() - progress } else { progress };
        if self.travel == Travel::BackAndForth && !path.closed && left <= path.radius {
            sense = -sense;
        }
        senses.memory.copy_from_slice(&[progress, sense, me.position.x, me.position.y]);
        (progress, sense)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn inside_the_corridor_at_top_speed_it_asks_for_nothing() {
        Rig::moving(100.0, 0.0).path([-900.0, 15.0], [900.0, 15.0]).expect(FollowPath::default(), [0.0; 2]);
    }

    #[test]
    fn halfway_through_its_ease_it_asks_for_half() {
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
