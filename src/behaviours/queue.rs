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
    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(target) = senses.locate(&self.target) else { return why.nothing("nothing to queue for") };
        let to_go = target.position - me.position;
        let (forward, least_cos) = (unit(to_go), direction(self.view_angle / 2.0).x);
        why.circle("", me.position, self.radius);

        let near = senses.seen_in(senses.own_group(), FieldOfView::all_round(self.radius));
        let ahead = near.filter(|other| {
            let goes_first =
                (to_go.distance_squared(other.offset), other.id) < (to_go.length_squared(), me.id);
            goes_first && unit(other.offset).dot(forward) >= least_cos
        });
        let Some(nearest) = ahead.min_by(|a, b| a.offset.length().total_cmp(&b.offset.length())) else {
            return why.nothing("nobody close ahead");
        };
        why.note(|| Note::Neighbour { id: nearest.id, offset: nearest.offset });

        // Negative when they all but touch, so that the vehicle steps back and makes room.
        let comfortable = (self.radius + 2.0 * me.radius) / 2.0;
        let gap = why.number("gap = distance − a comfortable one", nearest.offset.length() - comfortable);
        let pace = why.number(
            "pace = its speed + gap / 2τ",
            nearest.velocity.dot(forward) + gap / (2.0 * me.response_time),
        );
        let excess = why.number("excess = own speed − pace", me.velocity.dot(forward) - pace);
        if excess <= 0.0 {
            return why.nothing("the one ahead is getting away");
        }
        let pedal = why.number("pedal = excess / (top speed / 10)", excess / (me.max_speed / 10.0).max(1e-3));
        why.vector("ask = −forward × pedal × max force", -forward * pedal.min(1.0) * me.max_force)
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
