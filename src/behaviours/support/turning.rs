//! Arrive, for an angle: how a behaviour turns the facing and stops it there.

use super::prelude::*;
use crate::math::vector::degrees_between;
use crate::model::chassis::{BodyKind, Turn};

/// The lines of pseudocode that every such behaviour ends on.
pub const GAP: &str = "gap = the short way from facing to wanted";
pub const SPIN: &str = "desired spin = the most it can stop from";
pub const TORQUE: &str = "torque = mass × (desired − spin) / dt";

/// Asks the body to face along `wanted`, which is itself turning by `drift` °/s. That takes no force.
pub fn turn_to(me: &Vehicle, wanted: Vec2, drift: f32, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
    let gap = why.number("gap = from the facing, the short way", degrees_between(me.heading, wanted));
    let torque = match senses.own_group().chassis.kind {
        BodyKind::Ship => torque_for(me, gap, drift, senses, why),
        BodyKind::Car => return why.nothing("a car turns only by driving"),
        BodyKind::Point | BodyKind::Kinematic => {
            why.remark("only a ship needs a torque: this body just turns");
            0.0
        }
    };
    why.note(|| Note::Facing(unit(wanted)));
    senses.output.turns.push((me.id, Turn { angle: gap, torque }));
    Vec2::ZERO
}

/// Holds the facing that it has.
pub fn hold(me: &Vehicle, reason: &'static str, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
    why.remark(reason);
    turn_to(me, me.heading, 0.0, senses, why)
}

fn torque_for(me: &Vehicle, gap: f32, drift: f32, senses: &Senses, why: &mut impl Explain) -> f32 {
    let chassis = senses.own_group().chassis;
    let dt = senses.dt();
    let alpha = why.number("α = max torque / mass", chassis.max_torque / me.mass);
    // From ω² = 2 α θ, less half a step's change of spin, since it brakes in whole steps.
    let early = (2.0 * alpha * gap.abs()).sqrt() - alpha * dt / 2.0;
    why.number("early = √(2 α |gap|) − α dt / 2", early);
    // The last sliver of the gap is closed in one step, at a spin that the next can stop.
    let last = why.number("last = min(|gap| / dt, α dt)", (gap.abs() / dt).min(alpha * dt));
    why.number("drift = how fast the wanted facing turns", drift);
    let desired = drift + early.max(last).copysign(gap);
    let desired = desired.clamp(-chassis.max_turn_rate, chassis.max_turn_rate);
    why.number("desired spin = drift ± max(early, last)", desired);

    let spin = why.number("spin", senses.own_group().spin_of(senses.member));
    let torque = (me.mass * (desired - spin) / dt).clamp(-chassis.max_torque, chassis.max_torque);
    why.number("torque = limit(mass × (desired spin − spin) / dt)", torque)
}
