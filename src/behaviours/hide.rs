//! # Hide
//!
//! Every obstacle casts a shadow away from the hunter. The vehicle picks a spot in each, a little
//! *distance* behind the obstacle, and arrives at the nearest. As the hunter moves, the shadows
//! swing round, and the vehicle edges round its rock. With no obstacle in *range*, it flees.
//!
//! It does not look where it is going: add `avoid_obstacles` for the way there.

use super::arrive::settle;
use super::flee::flee;
use super::support::prelude::*;
use super::support::target::Quarry;
use crate::model::environment::solids::Obstacle;

params! {
    /// Put an obstacle between oneself and a hunter.
    pub struct Hide {
        /// Whom to hide from.
        target: Target = Target::Main;
        /// How far behind the obstacle to stand.
        distance: f32 = 30.0, "px", slider 10.0..=120.0, valid DISTANCE;
        /// Obstacles further away than this are not considered.
        range: f32 = 600.0, "px", slider 50.0..=1500.0, valid DISTANCE;
    }
}

struct HidingPlace {
    position: Vec2,
    velocity: Vec2,
}

impl Steer for Hide {
    type State = ();
    const MARKS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(hunter) = senses.locate(&self.target) else { return why.nothing("nobody to hide from") };
        let mut nearest = None;
        let mut least_distance = self.range;
        senses.environment().solids.obstacles_near(me.position, self.range, |obstacle| {
            let place = self.place_behind(obstacle, &hunter);
            why.point("", place.position);
            let distance = place.position.distance(me.position);
            if distance < least_distance {
                least_distance = distance;
                nearest = Some(place);
            }
        });
        let Some(place) = nearest else { return flee(me, hunter.position, why) };
        why.line(hunter.position, place.position);
        why.mark("hiding place", place.position);
        settle(me, place.position, place.velocity, why)
    }
}

impl Hide {
    #[inline]
    fn place_behind(&self, obstacle: &Obstacle, hunter: &Quarry) -> HidingPlace {
        let (centre, radius) = obstacle.extent();
        let shadow = unit(centre - hunter.position);
        let position = centre + shadow * (radius + self.distance);
        // The place is on the short end of a lever, so it moves against the hunter.
        let lever = (radius + self.distance) / centre.distance(hunter.position).max(radius);
        let velocity = -shadow.perp() * shadow.perp_dot(hunter.velocity) * lever;
        HidingPlace { position, velocity }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn in_the_shadow_of_a_rock_it_stays_and_in_the_open_it_flees() {
        let rig = || Rig::moving(0.0, 0.0).target([400.0, 0.0], [0.0; 2]);
        rig().rock([70.0, 0.0], 40.0).expect(Hide::default(), [0.0; 2]);
        rig().expect(Hide::default(), [-200.0, 0.0]);
    }
}
