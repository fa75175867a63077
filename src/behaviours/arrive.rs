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
    const APPROACHES: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(target) = senses.locate(&self.target) else { return why.nothing("nowhere to arrive") };
        let offset = why.vector("offset = target − position", target.position - me.position);
        let speed = match self.profile {
            Profile::Ramp => {
                why.zone("slowing radius", target.position, self.slowing_radius);
                let ramp = why.number("ramp = distance / radius", offset.length() / self.slowing_radius);
                why.number("speed = top speed × min(1, ramp)", me.max_speed * ramp.min(1.0))
            }
            Profile::Braking => braking_speed(me, offset.length(), why),
        };
        me.steer_to(why.vector("desired = unit(offset) × speed", unit(offset) * speed), why)
    }
}

fn braking_speed(me: &Vehicle, distance: f32, why: &mut impl Explain) -> f32 {
    let room = why.number("room = distance − speed × τ", (distance - me.speed() * me.response_time).max(0.0));
    let stoppable = why.number("stoppable = √(1.8 a × room)", (1.8 * me.max_force / me.mass * room).sqrt());
    let gentle = why.number("gentle = distance / 4τ", distance / (4.0 * me.response_time));
    why.number("speed = least of these and top speed", me.max_speed.min(stoppable).min(gentle))
}

/// Arrive by the braking profile at a point that is moving with `drift`.
pub fn settle(me: &Vehicle, point: Vec2, drift: Vec2, why: &mut impl Explain) -> Vec2 {
    why.line(me.position, point);
    let offset = why.vector("offset = mark − position", point - me.position);
    let speed = braking_speed(&Vehicle { velocity: me.velocity - drift, ..*me }, offset.length(), why);
    let desired = crate::math::vector::limit(drift + unit(offset) * speed, me.max_speed);
    me.steer_to(why.vector("desired = its velocity + unit(offset) × speed", desired), why)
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
