//! # Avoid collisions
//!
//! Separation reacts to who is close. This reacts to who *will* be close. For each other vehicle, it
//! works out when the two would be nearest if both flew straight on, and by how much they would
//! miss. If that is soon and too little, it steps aside so as to widen the miss.
//!
//! The other vehicle sees the same miss from the other side, so the two dodge in opposite directions
//! without a word. On an exact collision course there is no miss to widen, and both keep right.

use super::support::prelude::*;

params! {
    /// Dodge vehicles of any group that are on a collision course.
    pub struct AvoidCollisions {
        /// Ignore meetings further off than this.
        look_ahead: f32 = 1.5, "s", slider 0.0..=4.0, valid LOOK_AHEAD;
        /// The room to leave between two bodies.
        margin: f32 = 12.0, "px", slider 0.0..=60.0, valid MARGIN;
    }
}

impl Steer for AvoidCollisions {
    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let mut dodge = Vec2::ZERO;
        for group in &senses.world.groups {
            let room = me.radius + group.radius + self.margin;
            let range = (me.speed() + group.max_speed) * self.look_ahead + room;
            for other in senses.seen_in(group, FieldOfView::all_round(range)) {
                let relative = other.velocity - me.velocity;
                let time = (-other.offset.dot(relative) / relative.length_squared().max(1e-6)).max(0.0);
                let miss = other.offset + relative * time;
                // Two that drift together slowly are too close long before they are closest.
                let left = time
                    - (room * room - miss.length_squared()).max(0.0).sqrt() / relative.length().max(1e-3);
                if left > self.look_ahead || miss.length() >= room {
                    continue;
                }
                why.note(|| Note::Neighbour { id: other.id, offset: other.offset });
                let shown = time.min(self.look_ahead);
                why.circle("", me.future(shown), me.radius);
                why.circle(
                    "closest approach",
                    me.future(shown) + other.offset + relative * shown,
                    group.radius,
                );
                why.number("time of closest approach", time);

                let exact = why.number("miss distance", miss.length()) < 0.01 * room && time > 0.0;
                let aside = match exact {
                    _ if left <= 0.0 => -unit(other.offset),
                    true => -unit(relative).perp(),
                    false => -unit(miss),
                };
                // Both rise steeply, or the behaviour that drives would overrule a timid dodge.
                let soon = (2.0 * (1.0 - left / self.look_ahead.max(1e-6))).min(1.0);
                dodge += aside * soon * (8.0 * (1.0 - miss.length() / room)).min(1.0);
            }
        }
        why.vector("ask = max force × Σ aside × soon × narrow", dodge * me.max_force)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn head_on_it_keeps_right() {
        // They meet in 0.75 s, within half the look ahead, which is soon enough for the full force.
        let rig = Rig::moving(100.0, 0.0).neighbour([150.0, 0.0], [-100.0, 0.0]);
        rig.expect(AvoidCollisions::default(), [0.0, 200.0]);
    }

    #[test]
    fn a_neighbour_on_a_parallel_course_is_no_threat() {
        Rig::moving(100.0, 0.0)
            .neighbour([0.0, 40.0], [100.0, 0.0])
            .expect(AvoidCollisions::default(), [0.0; 2]);
    }
}
