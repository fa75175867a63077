//! # Arrive
//!
//! Seek, but wanting less speed the nearer the target is, and none on it. Inside the *slowing
//! radius* the desired speed falls in a straight ramp. Nobody tells the vehicle to brake: it is
//! going faster than it wants to, so desired minus velocity points backward.
//!
//! On the ramp the vehicle is a damped spring. With top speed `V` and response time `τ`, it stops
//! without overshooting if the radius is at least `4 V τ`, and if it has the force: a radius under
//! `V² / 2a` is too short to stop in at all.
//!
//! The `braking` profile needs no radius. It wants the speed from which nine tenths of its force can
//! still stop it, allowing for the distance that it covers while it responds.

use super::support::prelude::*;
use crate::math::vector::limit;

/// The share of its force that the vehicle plans to brake with. The rest is kept for corrections.
const BRAKING_SHARE: f32 = 0.9;
/// Wanting to cover the distance in this many response times, the spring just does not overshoot.
const CRITICAL_DAMPING: f32 = 4.0;

choice! {
    pub enum Profile {
        Ramp = "ramp",
        Braking = "braking",
    }
}

params! {
    /// Head for a target, slowing so as to stop on it.
    pub struct Arrive {
        /// What to stop at.
        target: Target = Target::Main;
        /// Braking begins this far from the target.
        slowing_radius: f32 = 150.0, "px", slider 10.0..=600.0, valid DISTANCE;
        /// Slow down in a straight ramp, or as late as the force allows.
        profile: Profile = Profile::Ramp;
    }
}

impl Steer for Arrive {
    type State = ();
    const APPROACHES: bool = true;
    const STOPS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(target) = senses.locate(&self.target) else { return why.nothing("nowhere to arrive") };
        why.vector("target", target.position);
        let offset = why.vector("offset = target − position", target.position - me.position);
        let distance = why.number("distance = |offset|", offset.length());
        let speed = match self.profile {
            Profile::Ramp => {
                why.zone("slowing radius", target.position, self.slowing_radius);
                let ramp = why.number("ramp = distance / radius", distance / self.slowing_radius);
                why.number("speed = top speed × min(1, ramp)", me.max_speed * ramp.min(1.0))
            }
            Profile::Braking => braking_speed(me, distance, me.speed(), why),
        };
        let desired = why.vector("desired = unit(offset) × speed", unit(offset) * speed);
        me.steer_to(desired, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        match self.profile {
            Profile::Ramp => &[
                "ramp = distance / slowing radius",
                "speed = top speed × min(1, ramp)",
                "desired = toward the target × speed",
                STEER_TO,
            ],
            Profile::Braking => {
                &["speed = the most it can still stop from", "desired = toward the target × speed", STEER_TO]
            }
        }
    }
}

/// The speed to want with `distance` to go, for a vehicle that has `present_speed`.
pub fn braking_speed(me: &Vehicle, distance: f32, present_speed: f32, why: &mut impl Explain) -> f32 {
    why.number("τ = response time", me.response_time);
    why.number("a = max force / mass", me.max_force / me.mass);
    why.number("present speed", present_speed);
    let room = (distance - present_speed * me.response_time).max(0.0);
    why.number("room = distance − present speed × τ", room);
    // From v² = 2 a s.
    let stoppable = (2.0 * BRAKING_SHARE * me.max_force / me.mass * room).sqrt();
    why.number("stoppable = √(2 × 0.9 a × room)", stoppable);
    let gentle = why.number("gentle = distance / 4τ", gentle_speed(me, distance));
    why.number("speed = min(top speed, stoppable, gentle)", me.max_speed.min(stoppable).min(gentle))
}

/// The speed on the steepest ramp that gives no overshoot.
pub fn gentle_speed(me: &Vehicle, distance: f32) -> f32 {
    distance / (CRITICAL_DAMPING * me.response_time)
}

/// Arrive by the braking profile at a mark that is moving with `drift`.
pub fn settle(me: &Vehicle, mark: Vec2, drift: Vec2, why: &mut impl Explain) -> Vec2 {
    why.line(me.position, mark);
    why.vector("mark", mark);
    why.vector("drift = the mark's velocity", drift);
    let offset = why.vector("offset = mark − position", mark - me.position);
    let distance = why.number("distance = |offset|", offset.length());
    let relative_speed = (me.velocity - drift).length();
    let speed = braking_speed(me, distance, relative_speed, why);
    let desired = limit(drift + unit(offset) * speed, me.max_speed);
    why.vector("desired = limit(drift + unit(offset) × speed, top speed)", desired);
    me.steer_to(desired, why)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn halfway_down_the_ramp_at_top_speed_it_brakes() {
        // It wants 50 and has 100: minus 50 over half a second.
        Rig::moving(100.0, 0.0).target([75.0, 0.0], [0.0; 2]).expect(Arrive::default(), [-100.0, 0.0]);
    }

    #[test]
    fn at_rest_on_the_target_it_stays_put() {
        Rig::moving(0.0, 0.0).expect(Arrive::default(), [0.0; 2]);
        Rig::moving(0.0, 0.0).expect(Arrive { profile: Profile::Braking, ..Arrive::default() }, [0.0; 2]);
    }
}
