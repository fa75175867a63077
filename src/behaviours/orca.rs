//! # ORCA
//!
//! Optimal reciprocal collision avoidance is no force, but a veto. It works among *velocities*. For
//! each neighbour, the velocities that would bring a collision within the *horizon* make a cone with
//! a round tip: the velocity obstacle. The least change that leaves the cone is shared between the
//! two, half each, so neither need guess what the other will do. That leaves a half-plane of safe
//! velocities for each neighbour.
//!
//! The links before this one say what the vehicle would like. ORCA takes the nearest velocity to that
//! which lies in all the half-planes, and its arrow is the correction. So put it last.
//!
//! The promise of no collision holds for a body that can take any velocity at once. One with little
//! force gets as near as it can, and needs a *margin*. The promise is not one of arriving: in a
//! perfectly even ring, everyone gives way to everyone, and all stop.
//!
//! After van den Berg, Guy, Lin and Manocha, 2011, *Reciprocal n-body collision avoidance*.

use super::support::prelude::*;
use super::support::senses::Seen;
use crate::math::half_planes::{HalfPlane, least_outside, nearest_inside};
use crate::math::vector::limit;
use crate::model::chassis::BodyKind;
use crate::model::environment::bounds::Edges;
use crate::params::TIME;

/// Each of two that both use ORCA makes this share of the change.
const OWN_HALF: f32 = 0.5;
/// Further surfaces than the nearest so many lie behind those, or are too far off to matter yet.
const MAX_SURFACES: usize = 32;

params! {
    /// Change the velocity that the links before it would give, by as little as keeps it clear of every vehicle and solid.
    pub struct Orca {
        /// It is safe from other vehicles for this long.
        horizon: f32 = 1.5, "s", slider 0.1..=5.0, valid TIME;
        /// Vehicles of any group count within this distance.
        range: f32 = 300.0, "px", slider 20.0..=600.0, valid DISTANCE;
        /// Only so many of the nearest count.
        max_neighbours: usize = 10, slider 0.0..=30.0, valid NEAREST;
        /// It is safe from obstacles, walls and bouncing edges for this long.
        wall_horizon: f32 = 0.5, "s", slider 0.1..=3.0, valid TIME;
        /// The room to leave round its body.
        margin: f32 = 0.0, "px", slider 0.0..=30.0, valid MARGIN;
    }
}

impl Steer for Orca {
    type State = ();
    const CORRECTS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        // The time for which a force acts before the next choice. A kinematic body makes a whole response at once.
        let is_kinematic = senses.own_group().chassis.kind == BodyKind::Kinematic;
        let time = why
            .number("t = how long a force acts", if is_kinematic { me.response_time } else { senses.dt() });
        let total = why.vector("total = the links before it", senses.running_total);
        let pushed = me.velocity + limit(total, me.max_force) / me.mass * time;
        why.vector("pushed = velocity + limit(total, max force) / mass × t", pushed);
        let wanted = why.vector("wanted = limit(pushed, top speed)", limit(pushed, me.max_speed));

        let mut half_planes = self.clear_of_solids(me, senses);
        half_planes.extend(self.clear_of_edges(me, senses));
        let solid_count = half_planes.len();
        for (other, share) in self.neighbours(senses) {
            why.note(|| Note::Neighbour { id: other.id, offset: other.offset });
            half_planes.push(self.clear_of(me, &other, share, senses.dt()));
        }
        why.number("half-planes", half_planes.len() as f32);

        let safe = nearest_inside(wanted, me.max_speed, &half_planes).unwrap_or_else(|| {
            why.remark("no velocity is safe, so it takes the least unsafe");
            let (solids, vehicles) = half_planes.split_at(solid_count);
            least_outside(wanted, me.max_speed, solids, vehicles)
        });
        let is_safe_already = safe == limit(wanted, me.max_speed);
        why.note(|| Note::VelocitySpace { max_speed: me.max_speed, half_planes, wanted, chosen: safe });
        if is_safe_already {
            return why.nothing("the wanted velocity is safe");
        }
        why.vector("safe = the nearest velocity in every half-plane", safe);
        let needed = limit((safe - me.velocity) * me.mass / time, me.max_force);
        why.vector("needed = limit(mass × (safe − velocity) / t, max force)", needed);
        why.vector("force = needed − total", needed - total)
    }

    fn pseudocode(&self) -> Pseudocode {
        &[
            "wanted = velocity from the links before",
            "for each neighbour and wall:",
            "    find a half-plane of safe velocities",
            "safe = nearest to wanted in all of them",
            "force = what turns wanted into safe",
        ]
    }
}

impl Orca {
    /// The nearest of all groups, each with this vehicle's share of the change that keeps the two apart.
    fn neighbours(&self, senses: &Senses) -> Vec<(Seen, f32)> {
        let mut nearest = Vec::new();
        for group in &senses.world.groups {
            let few = group.index.nearest_few(
                senses.member,
                self.max_neighbours,
                FieldOfView::all_round(self.range),
            );
            for (other, relative) in few.found {
                let can_move = group.build_of(other).map_or(group.max_speed, |build| build.max_speed) > 0.0;
                let does_its_half = can_move && group.state_of(other).is_some_and(|state| state.reciprocates);
                let share = if does_its_half { OWN_HALF } else { 1.0 };
                nearest.push((Seen::new(other, relative.offset.into(), group), share));
            }
        }
        nearest.sort_by(|(a, _), (b, _)| a.offset.length_squared().total_cmp(&b.offset.length_squared()));
        nearest.truncate(self.max_neighbours);
        nearest
    }

    /// The velocities that do this vehicle's share of avoiding another.
    fn clear_of(&self, me: &Vehicle, other: &Seen, share: f32, dt: f32) -> HalfPlane {
        let closing = me.velocity - other.velocity;
        let touching = me.radius + other.radius;
        let room = touching + self.margin;
        let distance = other.offset.length();
        // Two that overlap are to part within a step.
        let time = if distance > touching { self.horizon } else { dt };

        // The tip is a circle of the closing velocities that would have them too near just after that time.
        let tip_centre = other.offset / time;
        let tip_radius = room / time;
        let from_tip = closing - tip_centre;
        let toward = unit(other.offset);
        let sine = room / distance;
        let is_in_the_margin = distance > touching && distance <= room;
        let is_nearest_the_tip = distance <= touching || -unit(from_tip).dot(toward) > sine;

        let normal = if is_in_the_margin || from_tip == Vec2::ZERO {
            -toward
        } else if is_nearest_the_tip {
            unit(from_tip)
        } else {
            // Out of the nearer side of the cone, whose half angle has that sine.
            let sideways = if toward.perp_dot(from_tip) > 0.0 { toward.perp() } else { -toward.perp() };
            sideways * (1.0 - sine * sine).sqrt() - toward * sine
        };
        // Both sides touch the tip, so in each case the edge is the tip's tangent with that normal.
        let change = normal * (tip_radius - from_tip.dot(normal));
        HalfPlane { point: me.velocity + change * share, normal }
    }

    /// For each surface, the velocities that do not close the gap to it within the wall horizon.
    fn clear_of_solids(&self, me: &Vehicle, senses: &Senses) -> Vec<HalfPlane> {
        let surfaces = senses.environment().solids.surfaces_near(me.position, self.reach(me, senses));
        let mut half_planes = Vec::new();
        for surface in surfaces.into_iter().take(MAX_SURFACES) {
            half_planes.push(self.clear_of_surface(me, surface.normal, surface.distance, senses));
        }
        half_planes
    }

    /// A bouncing edge counts as a wall, since a bounce is a change of velocity that nobody has allowed for.
    fn clear_of_edges(&self, me: &Vehicle, senses: &Senses) -> Vec<HalfPlane> {
        let bounds = senses.environment().bounds;
        if bounds.edges != Edges::Bounce {
            return Vec::new();
        }
        let to_far_corner = bounds.size - me.position;
        let edges = [
            (Vec2::X, me.position.x),
            (Vec2::Y, me.position.y),
            (Vec2::NEG_X, to_far_corner.x),
            (Vec2::NEG_Y, to_far_corner.y),
        ];
        let mut half_planes = Vec::new();
        for (normal, distance) in edges {
            if distance < self.reach(me, senses) {
                half_planes.push(self.clear_of_surface(me, normal, distance, senses));
            }
        }
        half_planes
    }

    fn clear_of_surface(&self, me: &Vehicle, normal: Vec2, distance: f32, senses: &Senses) -> HalfPlane {
        let room = me.radius + self.margin;
        let gap = (distance - room).max(0.0);
        HalfPlane { point: -normal * gap / self.wall_time(senses), normal }
    }

    /// A surface that is further off than this rules out no velocity.
    fn reach(&self, me: &Vehicle, senses: &Senses) -> f32 {
        me.radius + self.margin + me.max_speed * self.wall_time(senses)
    }

    fn wall_time(&self, senses: &Senses) -> f32 {
        self.wall_horizon.max(senses.dt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    #[test]
    fn it_adds_nothing_while_the_way_is_clear() {
        Rig::moving(100.0, 0.0).neighbour([100.0, 80.0], [0.0; 2]).expect(Orca::default(), [0.0; 2]);
    }

    #[test]
    fn it_makes_the_whole_change_for_one_who_stands_in_its_way() {
        // A gap of 87 px may be closed at 87 / 1.5 = 58 px/s. To lose 2 px/s in 1/60 s takes a force of 120.
        Rig::moving(60.0, 0.0).neighbour([107.0, 0.0], [0.0; 2]).expect(Orca::default(), [-120.0, 0.0]);
    }

    #[test]
    fn it_slows_only_across_a_wall_and_not_along_it() {
        // A gap of 29 px may be closed at 29 / 0.5 = 58 px/s.
        Rig::moving(60.0, 30.0).wall([39.0, -500.0], [39.0, 500.0]).expect(Orca::default(), [-120.0, 0.0]);
    }
}
