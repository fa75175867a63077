//! # Avoid collisions
//!
//! Separation reacts to who is close. This reacts to who *will* be close. For each other vehicle, it
//! works out when the two would be nearest if both flew straight on, and by how much they would
//! miss. If that is soon and too little, it steps aside so as to widen the miss.
//!
//! The other vehicle sees the same miss from the other side, so the two dodge in opposite directions
//! without a word. On an exact collision course there is no miss to widen, and both keep right.
//!
//! In a crowd, a dodge to the left and one to the right would add up to nothing. So each has a say
//! in the direction, greatest for a square hit that comes soon, and the hardest sets the strength.

use super::support::prelude::*;
use super::support::senses::Seen;

/// A miss of less than this share of the room counts as an exact collision course.
const HEAD_ON: f32 = 0.01;
/// The dodge is at its fullest within half the look ahead. Both gains are steep, or the behaviour
/// that drives would overrule a timid dodge.
const SOON_GAIN: f32 = 2.0;
/// The dodge is at its fullest once an eighth of the room is lacking.
const NARROW_GAIN: f32 = 8.0;
/// Two that fly side by side have no relative speed to divide by.
const MIN_RELATIVE_SPEED: f32 = 1e-3;
/// In seconds. It keeps the say of a meeting that is happening now from drowning all others.
const MOMENT: f32 = 0.1;

params! {
    /// Dodge vehicles of any group that are on a collision course.
    pub struct AvoidCollisions {
        /// Ignore meetings further off than this.
        look_ahead: f32 = 1.5, "s", slider 0.0..=4.0, valid LOOK_AHEAD;
        /// The room to leave between two bodies.
        margin: f32 = 12.0, "px", slider 0.0..=60.0, valid MARGIN;
        /// Simply add the dodges, which in a crowd can cancel out.
        textbook: bool = false;
    }
}

/// How a meeting with another vehicle would go, if both flew straight on.
struct Meeting {
    /// The other's velocity, as seen from this vehicle.
    relative_velocity: Vec2,
    /// The seconds until they are closest.
    time: f32,
    /// Where the other will be then, as seen from this vehicle.
    miss: Vec2,
    /// The least distance that they should keep, centre to centre.
    room: f32,
    /// The seconds until they have less than that. Two that drift together slowly are too close long
    /// before they are closest.
    time_left: f32,
}

impl Steer for AvoidCollisions {
    type State = ();
    const SMOOTHING: f32 = AGAINST_FLICKER;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let mut dodges = Vec2::ZERO;
        let mut hardest: f32 = 0.0;
        for group in &senses.world.groups {
            let most_room = me.radius + group.radius + self.margin;
            let range = (me.speed() + group.max_speed) * self.look_ahead + most_room;
            for other in senses.seen_in(group, FieldOfView::all_round(range)) {
                let room = me.radius + other.radius + self.margin;
                let meeting = Meeting::predict(me, &other, room);
                if meeting.time_left > self.look_ahead || meeting.miss.length() >= room {
                    continue;
                }
                self.draw(me, &other, &meeting, why);
                let dodge = self.dodge(&other, &meeting, why);
                hardest = hardest.max(dodge.length());
                dodges += if self.textbook { dodge } else { dodge * meeting.say(why) };
            }
        }
        if self.textbook {
            return why.vector("force = max force × Σ dodge", dodges * me.max_force);
        }
        let way = why.vector("way = unit(Σ dodge × say)", unit(dodges));
        why.number("hardest = the longest dodge", hardest);
        why.vector("force = max force × way × hardest", way * hardest * me.max_force)
    }

    fn pseudocode(&self) -> Pseudocode {
        if self.textbook {
            &[
                "for each other vehicle:",
                "    predict the closest approach",
                "    if too close, and soon: dodge aside",
                "force = max force × Σ dodge",
            ]
        } else {
            &[
                "for each other vehicle:",
                "    predict the closest approach",
                "    if too close, and soon: dodge aside",
                "way = the dodges, the urgent ones most",
                "force = max force × way × hardest dodge",
            ]
        }
    }
}

impl Meeting {
    #[inline]
    fn predict(me: &Vehicle, other: &Seen, room: f32) -> Self {
        let relative_velocity = other.velocity - me.velocity;
        let speed_squared = relative_velocity.length_squared().max(NEARLY_ZERO);
        let time = (-other.offset.dot(relative_velocity) / speed_squared).max(0.0);
        let miss = other.offset + relative_velocity * time;
        // The other's line cuts a chord from a circle of radius `room`, and is closest at its middle.
        let half_chord = (room * room - miss.length_squared()).max(0.0).sqrt();
        let time_left = time - half_chord / relative_velocity.length().max(MIN_RELATIVE_SPEED);
        Self { relative_velocity, time, miss, room, time_left }
    }

    fn say(&self, why: &mut impl Explain) -> f32 {
        let say = (1.0 - self.miss.length() / self.room) / (self.time + MOMENT);
        why.number("say = (1 − miss / room) / (time of closest approach + 0.1)", say)
    }
}

impl AvoidCollisions {
    /// Which way to step aside, with a length from 0 to 1 for how hard.
    fn dodge(&self, other: &Seen, meeting: &Meeting, why: &mut impl Explain) -> Vec2 {
        why.number("time of closest approach", meeting.time);
        let time_left = why.number("time left until too close", meeting.time_left);
        let miss = why.number("miss distance", meeting.miss.length());
        let room = why.number("room = both radii + margin", meeting.room);

        let aside = if time_left <= 0.0 {
            why.vector("aside = straight away from it", -unit(other.offset))
        } else if miss < HEAD_ON * room && meeting.time > 0.0 {
            why.vector("aside = keep right", -unit(meeting.relative_velocity).perp())
        } else {
            why.vector("aside = away from the miss", -unit(meeting.miss))
        };
        let soon = (SOON_GAIN * (1.0 - time_left / self.look_ahead.max(NEARLY_ZERO))).min(1.0);
        why.number("soon = min(1, 2 × (1 − time left / look ahead))", soon);
        let narrow = (NARROW_GAIN * (1.0 - miss / room)).min(1.0);
        why.number("narrow = min(1, 8 × (1 − miss / room))", narrow);
        why.vector("dodge = aside × soon × narrow", aside * soon * narrow)
    }

    /// Shows both bodies where they will be closest, or as far ahead as the vehicle looks.
    fn draw(&self, me: &Vehicle, other: &Seen, meeting: &Meeting, why: &mut impl Explain) {
        let time = meeting.time.min(self.look_ahead);
        let future = me.future(time);
        why.note(|| Note::Neighbour { id: other.id, offset: other.offset });
        why.circle("", future, me.radius);
        why.circle(
            "closest approach",
            future + other.offset + meeting.relative_velocity * time,
            other.radius,
        );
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
    fn between_two_threats_it_dodges_the_squarer_hit() {
        let between = || {
            let rig = Rig::moving(100.0, 0.0).neighbour([150.0, 5.0], [-100.0, 0.0]);
            rig.neighbour([150.0, -25.0], [-100.0, 0.0])
        };
        between().expect(AvoidCollisions::default(), [0.0, -200.0]);
        between().expect(AvoidCollisions { textbook: true, ..AvoidCollisions::default() }, [0.0; 2]);
    }

    #[test]
    fn a_neighbour_on_a_parallel_course_is_no_threat() {
        Rig::moving(100.0, 0.0)
            .neighbour([0.0, 40.0], [100.0, 0.0])
            .expect(AvoidCollisions::default(), [0.0; 2]);
    }
}
