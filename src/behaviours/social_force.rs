//! # Social force
//!
//! People keep their distance as if they pushed each other away. The *social* push is felt before
//! they touch, and falls off by a factor of e with every *falloff* of gap. Once bodies do touch, two
//! physical forces join it: a stiff spring against being squeezed, and friction against sliding past.
//! The nearest wall acts in the same way, so a body may sink a little into it.
//!
//! The model's other half, the wish to walk somewhere, is exactly `seek`. From the two come arches at
//! doors and lanes in corridors, which nobody planned.
//!
//! It misses something that every commuter knows. The pushes from ahead and from behind cancel, so a
//! dense crowd walks as fast as a thin one. Heeding those *behind* less does slow it, but too late and
//! then too much: real people ease off long before a push of such short range is felt.
//!
//! After Helbing, Farkas and Vicsek, 2000, *Simulating dynamical features of escape panic*, Nature
//! 407. In a world in metres, the defaults are theirs.

use super::support::prelude::*;
use crate::params::units::{FORCE, FRICTION, STIFFNESS};

/// Beyond a gap of this many falloffs, the social push is under a hundred-thousandth of its strength.
const REACH: f32 = 12.0;
/// Within this many, it is over a hundredth, and the neighbour is worth showing.
const NOTICEABLE: f32 = 4.6;
/// An overlap of more falloffs than this pushes no harder, or the number would overflow.
const DEEPEST: f32 = 20.0;

params! {
    /// Be pushed away by every vehicle that is near, and by the nearest solid, as a person in a crowd is.
    pub struct SocialForce {
        /// A: the social push when two just touch.
        strength: f32 = 1250.0, slider 0.0..=3000.0, valid 0.0..=1e9, dimension FORCE;
        /// B: the gap over which the social push falls by a factor of e.
        falloff: f32 = 4.0, "px", slider 1.0..=40.0, valid 0.001..=10_000.0;
        /// k: the push of a body, for each unit of overlap.
        stiffness: f32 = 1500.0, slider 0.0..=3000.0, valid 0.0..=1e9, dimension STIFFNESS;
        /// κ: the drag between bodies, for each unit of overlap and of sliding speed.
        friction: f32 = 60.0, slider 0.0..=120.0, valid 0.0..=1e9, dimension FRICTION;
        /// The share of the social push that is felt from straight behind.
        behind: f32 = 1.0, slider 0.0..=1.0, valid 0.0..=1.0;
    }
}

/// Another body, or a wall.
struct Contact {
    /// A unit vector, from it to this vehicle.
    away: Vec2,
    /// Negative while there is a gap.
    overlap: f32,
    /// Its velocity, as seen from this vehicle.
    relative_velocity: Vec2,
}

impl Steer for SocialForce {
    type State = ();

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let reach = me.radius + REACH * self.falloff;
        let mut social = Vec2::ZERO;
        let mut physical = Vec2::ZERO;
        for group in &senses.world.groups {
            for other in senses.seen_in(group, FieldOfView::all_round(reach + group.radius)) {
                let contact = Contact {
                    away: -unit(other.offset),
                    overlap: me.radius + other.radius - other.offset.length(),
                    relative_velocity: other.velocity - me.velocity,
                };
                social += self.social_push(&contact) * self.heed(me, &contact);
                physical += self.physical_push(me, &contact, senses.dt());
                if -contact.overlap < NOTICEABLE * self.falloff {
                    why.note(|| Note::Neighbour { id: other.id, offset: other.offset });
                }
            }
        }
        why.circle("", me.position, me.radius + NOTICEABLE * self.falloff);
        why.vector("social = Σ away × A × exp(−gap / B)", social);
        why.vector("touch = Σ overlap × (away × k + sliding × κ)", physical);

        let mut wall = Vec2::ZERO;
        if let Some(surface) = senses.environment().solids.nearest(me.position, reach) {
            let overlap = me.radius - surface.distance;
            let contact = Contact { away: surface.normal, overlap, relative_velocity: -me.velocity };
            wall = self.social_push(&contact) + self.physical_push(me, &contact, senses.dt());
            why.line(me.position, surface.point);
        }
        why.vector("wall = the same, from the nearest wall", wall);
        why.vector("force = social + touch + wall", social + physical + wall)
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "for each neighbour, and the nearest wall:",
            "    push away with A × exp(−gap / B)",
            "    if the bodies overlap:",
            "        push away with k × overlap",
            "        drag with κ × overlap × sliding",
            "force = the sum of them all",
        ]
    }
}

impl SocialForce {
    fn social_push(&self, contact: &Contact) -> Vec2 {
        contact.away * self.strength * libm::expf((contact.overlap / self.falloff).min(DEEPEST))
    }

    /// From 1 for someone straight ahead, to `behind` for someone straight behind.
    fn heed(&self, me: &Vehicle, contact: &Contact) -> f32 {
        let how_far_behind = (1.0 + contact.away.dot(me.heading)) / 2.0;
        1.0 - (1.0 - self.behind) * how_far_behind
    }

    fn physical_push(&self, me: &Vehicle, contact: &Contact, dt: f32) -> Vec2 {
        if contact.overlap <= 0.0 {
            return Vec2::ZERO;
        }
        let tangent = contact.away.perp();
        let sliding = tangent * contact.relative_velocity.dot(tangent);
        // This much stops two bodies' sliding in one step. More would make them slide back faster.
        let drag = (self.friction * contact.overlap).min(me.mass / dt / 2.0);
        contact.away * self.stiffness * contact.overlap + sliding * drag
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn a_gap_of_one_falloff_leaves_a_push_of_the_strength_over_e() {
        // 1250 / 2.71828 = 459.85, from a body or from a wall.
        Rig::moving(0.0, 0.0).neighbour([24.0, 0.0], [0.0; 2]).expect(SocialForce::default(), [-459.85, 0.0]);
        Rig::moving(0.0, 0.0)
            .wall([-99.0, 14.0], [99.0, 14.0])
            .expect(SocialForce::default(), [0.0, -459.85]);
    }

    #[test]
    fn bodies_that_overlap_push_like_a_spring_and_drag_each_other_along() {
        // 1500 × 0.25 = 375, and 60 × 0.25 × 8 px/s = 120.
        let only_touch = SocialForce { strength: 0.0, ..SocialForce::default() };
        Rig::moving(0.0, 0.0).neighbour([19.75, 0.0], [0.0, 8.0]).expect(only_touch, [-375.0, 120.0]);
    }

    #[test]
    fn one_who_follows_is_felt_by_the_share_behind() {
        let heedless = SocialForce { behind: 0.2, ..SocialForce::default() };
        Rig::moving(50.0, 0.0).neighbour([-20.0, 0.0], [50.0, 0.0]).expect(heedless, [250.0, 0.0]);
    }
}
