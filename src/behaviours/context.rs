//! # Context steering
//!
//! Adding forces loses the reasons for them: "go there" plus "not that way" can add up to nothing.
//! Context steering decides before it adds. It scores a ring of directions twice, for *interest*
//! (how nearly does this lead to the target?) and for *danger* (how soon does it hit something?),
//! and then goes the one best way. A detour is simply the most interesting safe direction.
//!
//! A little *loyalty* to the present heading stops it from dithering between two equal ways round.
//! It still sees only as far as its *range*, and can be trapped in a cup that is deeper.

use super::support::prelude::*;

params! {
    /// Pick the best of a ring of directions, by interest and danger.
    pub struct Context {
        /// What to head for.
        target: Target = Target::Main;
        /// How many directions to score.
        directions: usize = 16, slider 4.0..=48.0, valid 3.0..=360.0;
        /// How far to look for danger.
        range: f32 = 140.0, "px", slider 20.0..=400.0, valid DISTANCE;
        /// How much the present heading is preferred.
        loyalty: f32 = 0.3, slider 0.0..=1.0, valid 0.0..=1.0;
    }
}

impl Steer for Context {
    const APPROACHES: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(target) = senses.locate(&self.target) else { return why.nothing("nobody to seek") };
        let offset = why.vector("offset = target − position", target.position - me.position);
        // What lies beyond the target is not in the way.
        let range = self.range.min(offset.length());

        let (mut best, mut best_score) = (Vec2::ZERO, 0.0);
        for spoke in 0..self.directions {
            // The ring is turned so that one direction points exactly at the target.
            let way = unit(offset).rotate(direction(360.0 * spoke as f32 / self.directions as f32));
            let interest = (1.0 + way.dot(unit(offset))) / 2.0;
            let hit = senses.environment().solids.sweep_circle(me.position, way * range, me.radius * 1.6);
            let danger = hit.map_or(0.0, |hit| 1.0 - hit.fraction * hit.fraction);
            why.note(|| Note::Spoke { direction: way, interest, danger });

            let score = interest * (1.0 - danger) * (1.0 + self.loyalty * way.dot(me.heading));
            if score > best_score + 1e-4 {
                (best, best_score) = (way, score);
            }
        }
        why.number("best of interest × (1 − danger) × loyalty", best_score);
        let speed = me.max_speed.min(offset.length() / (4.0 * me.response_time));
        me.steer_to(why.vector("desired = best direction × speed", best * speed), why)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn in_the_open_it_is_seek() {
        Rig::moving(0.0, 0.0).target([500.0, 0.0], [0.0; 2]).expect(Context::default(), [200.0, 0.0]);
    }

    #[test]
    fn before_a_wall_it_goes_along_it() {
        let rig = Rig::moving(0.0, 0.0).target([500.0, 0.0], [0.0; 2]).wall([30.0, -400.0], [30.0, 400.0]);
        rig.expect(Context::default(), [0.0, 200.0]);
    }
}
