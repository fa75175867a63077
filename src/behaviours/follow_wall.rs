//! # Follow wall
//!
//! Walk through the dark with a hand on the wall. The vehicle predicts where it will be, finds the
//! nearest surface to that point, and seeks a spot *distance* out from it and a little further on.
//!
//! Corners need no rule of their own. At an inside corner the wall ahead becomes the nearest one. At
//! an outside corner the nearest point stays on the corner, and the spot swings round it.
//!
//! Motion the wrong way along the wall is left out of the prediction. The spot would otherwise lie
//! ahead of a fast vehicle whichever way it went, and it would never turn round.
//!
//! It never slows, and so flies past a side passage that is narrower than it can turn in.

use super::seek::seek;
use super::support::prelude::*;

choice! {
    pub enum Hand {
        Left = "left",
        Right = "right",
    }
}

params! {
    /// Travel along the nearest wall or obstacle, at a distance.
    pub struct FollowWall {
        /// How far from the wall to keep.
        distance: f32 = 40.0, "px", slider 10.0..=150.0, valid DISTANCE;
        /// How far ahead to predict.
        look_ahead: f32 = 0.4, "s", slider 0.0..=1.5, valid LOOK_AHEAD;
        /// Which side to keep the wall on.
        hand: Hand = Hand::Right;
        /// Walls further away than this are not noticed.
        range: f32 = 300.0, "px", slider 20.0..=800.0, valid DISTANCE;
        /// Predict even motion the wrong way, so that a fast vehicle keeps the wall on whichever hand it began.
        textbook: bool = false;
    }
}

impl Hand {
    /// The way along a wall that keeps it on this hand.
    fn onward(self, normal: Vec2) -> Vec2 {
        match self {
            Self::Right => normal.perp(),
            Self::Left => -normal.perp(),
        }
    }
}

impl Steer for FollowWall {
    type State = ();
    const SMOOTHING: f32 = AGAINST_FLICKER;
    const MARKS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let solids = &senses.environment().solids;
        let mut ahead = me.velocity * self.look_ahead;
        if let Some(beside) = solids.nearest(me.position, self.range) {
            why.mark("", beside.point + beside.normal * self.distance);
            let onward = self.hand.onward(beside.normal);
            if !self.textbook && ahead.dot(onward) < 0.0 {
                ahead += onward * why.number("motion the wrong way, left out", -ahead.dot(onward));
            }
        }
        // A prediction that went through the wall would follow its far side.
        let free_share = match solids.sweep_circle(me.position, ahead, me.radius) {
            Some(hit) => hit.fraction,
            None => 1.0,
        };
        let future = why.future(me.position + ahead * free_share);
        let Some(wall) = solids.nearest(future, self.range) else { return why.nothing("no wall in range") };
        why.note(|| Note::Normal(wall.point, wall.normal));
        why.number("the future's distance from the wall", wall.distance);

        let onward = self.hand.onward(wall.normal);
        let aim = why.point("aim", wall.point + (wall.normal + onward) * self.distance);
        seek(me, aim, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "future = position + velocity × look ahead",
            "if no wall is in range: no force",
            "foot = the wall's point nearest future",
            "aim = out from foot, and along the wall",
            "force = seek(aim)",
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn at_the_right_distance_it_flies_straight_on() {
        Rig::moving(100.0, 0.0).wall([-500.0, 40.0], [500.0, 40.0]).expect(FollowWall::default(), [0.0; 2]);
    }

    #[test]
    fn going_the_wrong_way_it_turns_round_where_the_textbook_flies_on() {
        let backward = || Rig::moving(-100.0, 0.0).wall([-500.0, 40.0], [500.0, 40.0]);
        let far_sighted = || FollowWall { look_ahead: 0.8, ..FollowWall::default() };
        backward().expect(far_sighted(), [400.0, 0.0]);
        backward().expect(FollowWall { textbook: true, ..far_sighted() }, [0.0; 2]);
    }

    #[test]
    fn too_far_out_it_closes_in() {
        // The aim is (80, 60).
        Rig::moving(100.0, 0.0)
            .wall([-500.0, 100.0], [500.0, 100.0])
            .expect(FollowWall::default(), [-40.0, 120.0]);
    }
}
