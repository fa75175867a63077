//! # Queue
//!
//! People at a door do not push at full speed; each slows down for a slower one close ahead. The
//! crowd then waits loosely and files through, where pushing would wedge it into an arch.
//!
//! "Ahead" means toward the target, and not along the heading, which wobbles in a crowd. A vehicle
//! gives way only to those who are nearer the target than itself. So no two can wait for each
//! other, and of two abreast, one goes first.
//!
//! It is only a brake. Put it before the behaviour that drives, and combine by priority. It is a
//! stiff one, because a soft brake would leave the driver most of the force, and be overruled.

use super::support::prelude::*;
use super::support::senses::Seen;

/// A gap is closed in this many response times, slowly enough for the speed to keep up.
const CLOSING_TIME: f32 = 2.0;
/// The brake is full on once the vehicle is too fast by its top speed over this.
const STIFFNESS: f32 = 10.0;
/// Keeps the pedal finite at a top speed of zero.
const MIN_FULL_EXCESS: f32 = 1e-3;

params! {
    /// Brake for a slower vehicle close ahead.
    pub struct Queue {
        /// Where the queue is going.
        target: Target = Target::Main;
        /// Give way to those within this distance, centre to centre.
        radius: f32 = 32.0, "px", slider 10.0..=120.0, valid DISTANCE;
        /// How wide "ahead" is.
        view_angle: f32 = 180.0, "°", slider 0.0..=180.0, valid FULL_ANGLE;
    }
}

impl Steer for Queue {
    type State = ();
    const SMOOTHING: f32 = AGAINST_FLICKER;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(target) = senses.locate(&self.target) else { return why.nothing("nothing to queue for") };
        let to_target = target.position - me.position;
        why.circle("", me.position, self.radius);
        let Some(other) = self.nearest_ahead(me, to_target, senses) else {
            return why.nothing("nobody close ahead");
        };
        why.note(|| Note::Neighbour { id: other.id, offset: other.offset });
        let forward = why.vector("forward = toward the target", unit(to_target));

        let distance = why.number("distance", other.offset.length());
        let touching = 2.0 * me.radius;
        let comfortable =
            why.number("comfortable = midway from touching to the radius", (self.radius + touching) / 2.0);
        // Negative when they all but touch, so that the vehicle steps back and makes room.
        let gap = why.number("gap = distance − comfortable", distance - comfortable);

        why.number("τ = response time", me.response_time);
        let its_speed = why.number("its speed forward", other.velocity.dot(forward));
        let pace =
            why.number("pace = its speed + gap / 2τ", its_speed + gap / (CLOSING_TIME * me.response_time));
        let own_speed = why.number("own speed forward", me.velocity.dot(forward));
        let excess = why.number("excess = own speed − pace", own_speed - pace);
        if excess <= 0.0 {
            return why.nothing("the one ahead is getting away");
        }
        let full_excess = (me.max_speed / STIFFNESS).max(MIN_FULL_EXCESS);
        let pedal = why.number("pedal = min(1, excess / (top speed / 10))", (excess / full_excess).min(1.0));
        why.vector("force = −forward × pedal × max force", -forward * pedal * me.max_force)
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "find the nearest one close ahead",
            "pace = its speed, more if the gap is wide",
            "if faster than that pace: brake",
            "else: no force",
        ]
    }
}

impl Queue {
    /// The nearest of those to whom the vehicle has to give way.
    fn nearest_ahead(&self, me: &Vehicle, to_target: Vec2, senses: &Senses) -> Option<Seen> {
        let forward = unit(to_target);
        let least_cosine = direction(self.view_angle / 2.0).x;
        // The nearer to the target goes first, and of two as near, the lower id.
        let own_turn = (to_target.length_squared(), me.id);
        let is_ahead = |other: &Seen| {
            let its_turn = (to_target.distance_squared(other.offset), other.id);
            its_turn < own_turn && unit(other.offset).dot(forward) >= least_cosine
        };
        let near = senses.seen_in(senses.own_group(), FieldOfView::all_round(self.radius));
        near.filter(is_ahead).min_by(|a, b| a.offset.length().total_cmp(&b.offset.length()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    fn heading_for_the_door() -> Rig {
        Rig::moving(80.0, 0.0).target([500.0, 0.0], [0.0; 2])
    }

    #[test]
    fn it_slows_to_the_pace_of_the_one_ahead() {
        // 26 px is the comfortable distance, so the pace is the other's 75 px/s: 5 too fast is half a pedal.
        heading_for_the_door().neighbour([26.0, 0.0], [75.0, 0.0]).expect(Queue::default(), [-100.0, 0.0]);
    }

    #[test]
    fn it_ignores_the_faster_and_those_behind() {
        let rig =
            heading_for_the_door().neighbour([26.0, 0.0], [90.0, 0.0]).neighbour([-22.0, 0.0], [0.0; 2]);
        rig.expect(Queue::default(), [0.0; 2]);
    }
}
