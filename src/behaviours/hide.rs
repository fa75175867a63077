//! # Hide
//!
//! Every obstacle and wall casts a shadow away from the hunter. The vehicle picks a place in each, a
//! little *distance* behind the cover, and arrives at the one with the shortest way. As the hunter
//! moves, the shadows swing round, and the vehicle edges round its rock.
//!
//! A place often lies beyond the very thing that hides it. The way there is then round that, by
//! the shorter side. A place is passed over if something else is in the way, or if a body does not fit.
//! With no place in *range*, the vehicle stays where it is if that is hidden, and otherwise flees.
//!
//! With *threats* set to `all`, a place must be hidden from every hunter in range. If none is, it must be
//! hidden from the hunter that is nearest to it.
//!
//! It plans round one thing and no more, and swings wide of its plan: add `avoid_obstacles` to keep it from touching.

use super::arrive::settle;
use super::flee::flee;
use super::support::outline::{Outline, Side};
use super::support::prelude::*;
use super::support::target::Quarry;
use super::support::threats::{Threats, flee_all};
use crate::math::vector::{fraction_along, segments};
use crate::model::environment::Environment;
use crate::model::environment::obstacle::Obstacle;
use crate::model::environment::solids::Solids;

/// The vehicle plans to keep its centre at least this many body radii from its cover.
const BERTH: f32 = 1.5;
/// Of many hunters, it tries the shadows of this many, nearest first.
const MAX_SHADOWS: usize = 4;

params! {
    /// Put an obstacle or a wall between oneself and a hunter.
    pub struct Hide {
        /// Whom to hide from.
        target: Target = Target::Main;
        /// How far behind the cover to stand.
        distance: f32 = 30.0, "px", slider 10.0..=120.0, valid DISTANCE;
        /// Places further away than this are not considered. Nor are hunters, if it heeds them all.
        range: f32 = 600.0, "px", slider 50.0..=1500.0, valid DISTANCE;
        /// Take no notice of walls, and go straight for the nearest place, even through its rock.
        textbook: bool = false;
        /// Of a group, heed only the nearest member, or all who are in range.
        threats: Threats = Threats::Nearest;
    }
}

#[derive(Clone, Copy)]
struct Place {
    position: Vec2,
    velocity: Vec2,
}

/// How to get to a place.
struct Way {
    place: Place,
    /// Where it first turns round the cover, unless it is straight.
    bend: Option<Vec2>,
    length: f32,
}

impl Way {
    fn straight(place: Place, me: &Vehicle) -> Self {
        Self { place, bend: None, length: place.position.distance(me.position) }
    }

    fn replace_if_shorter(self, best: &mut Option<Way>) {
        if self.beats(best) {
            *best = Some(self);
        }
    }

    /// Of two that are as long, the upper and then the left place wins, whichever was found first.
    fn beats(&self, best: &Option<Way>) -> bool {
        let rank = |way: &Way| (way.length, way.place.position.y, way.place.position.x);
        best.as_ref().is_none_or(|best| rank(self) < rank(best))
    }
}

impl Steer for Hide {
    type State = ();
    const MARKS: bool = true;

    fn steer(&self, me: &Vehicle, senses: &mut Senses, why: &mut impl Explain) -> Vec2 {
        let Some(hunter) = senses.locate(&self.target) else { return why.nothing("nobody to hide from") };
        let environment = senses.environment();
        let hunters = match self.threats {
            Threats::Nearest => Vec::new(),
            Threats::All => senses.locate_all(&self.target, self.range),
        };
        let way = if self.textbook {
            self.straight_to_nearest(me, &hunter, &environment.solids, why)
        } else if hunters.len() > 1 {
            self.way_from_all(me, &hunters, environment, why)
        } else {
            let is_unseen = |point| is_hidden(point, &hunter, &environment.solids);
            self.shortest_way(me, &[hunter], is_unseen, environment, why)
        };
        let Some(Way { place, bend, length }) = way else {
            if !self.textbook && is_hidden(me.position, &hunter, &environment.solids) {
                why.remark("there is no place to go to, but it is hidden here");
                return me.steer_to(Vec2::ZERO, why);
            }
            if hunters.len() > 1 {
                return flee_all(me, &hunters, self.range, |each| each.position, why);
            }
            return flee(me, hunter.position, why);
        };
        why.line(hunter.position, place.position);
        why.mark("hiding place", place.position);
        let Some(bend) = bend else { return settle(me, place.position, place.velocity, why) };

        // It heads for the bend, and brakes for the whole way.
        why.point("bend", bend);
        why.line(bend, place.position);
        why.number("length of the way, by the bend", length);
        let straightened = me.position + unit(bend - me.position) * length;
        why.vector("mark = position + unit(bend − position) × length", straightened);
        settle(me, straightened, Vec2::ZERO, why)
    }

    fn pseudocode(&self) -> Pseudocode {
        if self.textbook {
            &[
                "for each obstacle in range:",
                "    place = behind it, from the hunter",
                "if there is one: arrive at the nearest",
                "else: flee the hunter",
            ]
        } else {
            &[
                "for each obstacle or wall in range:",
                "    place = behind it, from the hunter",
                "arrive at the one with the shortest way",
                "with none: stay if hidden, or else flee",
            ]
        }
    }
}

impl Hide {
    fn way_from_all(
        &self,
        me: &Vehicle,
        hunters: &[Quarry],
        environment: &Environment,
        why: &mut impl Explain,
    ) -> Option<Way> {
        why.number("hunters in range", hunters.len() as f32);
        let solids = &environment.solids;
        let from_every = |point| hunters.iter().all(|hunter| is_hidden(point, hunter, solids));
        // Going by the nearest to the vehicle, it would shiver midway between two.
        let from_its_nearest = |point: Vec2| {
            let distance = |hunter: &Quarry| hunter.position.distance(point);
            let nearest = hunters.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            nearest.is_some_and(|hunter| is_hidden(point, hunter, solids))
        };
        let best = self.way_into_shadows(me, hunters, from_every, environment, why);
        best.or_else(|| self.way_into_shadows(me, hunters, from_its_nearest, environment, why))
    }

    /// Where shadows overlap, they do so behind the hunters' middle, or in one hunter's own.
    fn way_into_shadows(
        &self,
        me: &Vehicle,
        hunters: &[Quarry],
        is_unseen: impl Fn(Vec2) -> bool + Copy,
        environment: &Environment,
        why: &mut impl Explain,
    ) -> Option<Way> {
        let mut casters = hunters.to_vec();
        casters.sort_by(|a, b| a.position.distance(me.position).total_cmp(&b.position.distance(me.position)));
        casters.truncate(MAX_SHADOWS);

        let mut shortest = self.shortest_way(me, &casters, is_unseen, environment, why);
        for &caster in &casters {
            if let Some(way) = self.shortest_way(me, &[caster], is_unseen, environment, why) {
                way.replace_if_shorter(&mut shortest);
            }
        }
        shortest
    }

    /// To an unseen place behind some cover, as seen from the middle of the `casters`.
    fn shortest_way(
        &self,
        me: &Vehicle,
        casters: &[Quarry],
        is_unseen: impl Fn(Vec2) -> bool,
        environment: &Environment,
        why: &mut impl Explain,
    ) -> Option<Way> {
        let solids = &environment.solids;
        // Nearly always the nearest place will do, and no other way need be tried.
        let mut nearest = None;
        self.visit_places(me, casters, environment, |place, _| {
            why.point("", place.position);
            Way::straight(place, me).replace_if_shorter(&mut nearest);
        });
        let position = nearest.as_ref()?.place.position;
        if is_free(me.position, position, me, solids) && is_unseen(position) {
            return nearest;
        }

        let is_in_the_world = |point| nearest_in_the_world(point, me, environment) == point;
        let can_go = |from, to| is_in_the_world(to) && is_free(from, to, me, solids);
        let mut shortest = None;
        self.visit_places(me, casters, environment, |place, cover| {
            let straight = Way::straight(place, me);
            if !straight.beats(&shortest)
                || cover.parts(me.position, place.position)
                || !is_unseen(place.position)
            {
                return;
            }
            if can_go(me.position, place.position) {
                shortest = Some(straight);
                return;
            }
            for side in [Side::Left, Side::Right] {
                if let Some(detour) =
                    cover.detour([me.position, place.position], side, BERTH * me.radius, can_go)
                {
                    let way = Way { place, bend: Some(detour.first_bend), length: detour.length };
                    way.replace_if_shorter(&mut shortest);
                }
            }
        });
        shortest
    }

    /// Visits each place in range, with the cover that it lies behind.
    fn visit_places(
        &self,
        me: &Vehicle,
        casters: &[Quarry],
        environment: &Environment,
        mut each: impl FnMut(Place, &Outline),
    ) {
        let mut offer = |mut place: Place, cover: &Outline| {
            place.position = nearest_in_the_world(place.position, me, environment);
            if place.position.distance(me.position) < self.range {
                each(place, cover);
            }
        };
        let gap = self.distance.max(BERTH * me.radius);
        environment.solids.obstacles_near(me.position, self.range, |obstacle| {
            let hunter = middle_of(casters, obstacle.extent().0);
            offer(behind_obstacle(obstacle, gap, &hunter), &Outline::of_obstacle(obstacle));
        });
        environment.solids.walls_near(me.position, self.range, |wall| {
            let mut last_end: Option<Vec2> = None;
            for (a, b) in segments(&wall.points, wall.closed) {
                // A smooth curve has many short pieces, and needs no place behind each.
                if last_end.is_some_and(|end| b.distance(end) < gap) {
                    continue;
                }
                last_end = Some(b);
                let hunter = middle_of(casters, a.midpoint(b));
                if let Some(place) = behind_wall((a, b), gap, &hunter, me) {
                    offer(place, &Outline::of_wall(wall));
                }
            }
        });
    }

    /// The textbook's rule.
    fn straight_to_nearest(
        &self,
        me: &Vehicle,
        hunter: &Quarry,
        solids: &Solids,
        why: &mut impl Explain,
    ) -> Option<Way> {
        let mut nearest = None;
        let mut least_distance = self.range;
        solids.obstacles_near(me.position, self.range, |obstacle| {
            let place = behind_obstacle(obstacle, self.distance, hunter);
            why.point("", place.position);
            let length = place.position.distance(me.position);
            if length < least_distance {
                least_distance = length;
                nearest = Some(Way { place, bend: None, length });
            }
        });
        nearest
    }
}

/// The middle of their bearings from the `cover`. Bearings from the vehicle would move the place as it went.
fn middle_of(hunters: &[Quarry], cover: Vec2) -> Quarry {
    if let [only] = hunters {
        return *only;
    }
    let bearing = unit(hunters.iter().map(|each| unit(each.position - cover)).sum());
    let distance = hunters.iter().map(|each| each.position.distance(cover)).fold(f32::INFINITY, f32::min);
    Quarry { position: cover + bearing * distance, velocity: Vec2::ZERO, ..hunters[0] }
}

#[inline]
fn behind_obstacle(obstacle: &Obstacle, gap: f32, hunter: &Quarry) -> Place {
    let (centre, radius) = obstacle.extent();
    let shadow = unit(centre - hunter.position);
    let position = centre + shadow * (radius + gap);
    // The place is on the short end of a lever, so it moves against the hunter.
    let lever = (radius + gap) / centre.distance(hunter.position).max(radius);
    let velocity = -shadow.perp() * shadow.perp_dot(hunter.velocity) * lever;
    Place { position, velocity }
}

/// A wall's shadow is wide, so the place is wherever is nearest on a line across it, `gap` behind the wall.
fn behind_wall((a, b): (Vec2, Vec2), gap: f32, hunter: &Quarry, me: &Vehicle) -> Option<Place> {
    let hunter_to_wall = unit(b - a).perp_dot(hunter.position - a).abs();
    // Seen end on, it casts no shadow.
    if hunter_to_wall < NEARLY_ZERO {
        return None;
    }
    // By similar triangles.
    let lever = gap / hunter_to_wall;
    let start = a + (a - hunter.position) * lever;
    let end = b + (b - hunter.position) * lever;
    // It also keeps the gap from the edges of the shadow, or else stands in the middle.
    let shadow = unit(a.midpoint(b) - hunter.position);
    let width = shadow.perp_dot(end - start).abs();
    let margin = (gap / width).min(0.5);
    let along = fraction_along(me.position, start, end).max(margin).min(1.0 - margin);
    Some(Place { position: start.lerp(end, along), velocity: Vec2::ZERO })
}

/// No body gets past a bouncing edge, and past a wrapping one the shadows fall another way.
fn nearest_in_the_world(point: Vec2, me: &Vehicle, environment: &Environment) -> Vec2 {
    match environment.bounds.period() {
        Some(size) => point.min(size - me.radius).max(Vec2::splat(me.radius)),
        None => environment.bounds.confine(point, me.radius),
    }
}

fn is_free(from: Vec2, to: Vec2, me: &Vehicle, solids: &Solids) -> bool {
    solids.sweep_circle(from, to - from, me.radius).is_none()
}

fn is_hidden(point: Vec2, hunter: &Quarry, solids: &Solids) -> bool {
    solids.sweep_circle(point, hunter.position - point, 0.0).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::support::rig::*;

    fn hunted() -> Rig {
        Rig::moving(0.0, 0.0).target([400.0, 0.0], [0.0; 2])
    }

    #[test]
    fn in_the_shadow_of_a_rock_it_stays_and_in_the_open_it_flees() {
        hunted().rock([70.0, 0.0], 40.0).expect(Hide::default(), [0.0; 2]);
        hunted().expect(Hide::default(), [-200.0, 0.0]);
    }

    #[test]
    fn in_the_shadow_of_a_wall_it_stays_where_the_textbook_flees() {
        let behind_a_wall = || hunted().wall([30.0, -100.0], [30.0, 300.0]);
        behind_a_wall().expect(Hide::default(), [0.0; 2]);
        behind_a_wall().expect(Hide { textbook: true, ..Hide::default() }, [-200.0, 0.0]);
    }

    #[test]
    fn on_the_hunter_s_side_of_a_wall_it_heads_round_the_nearer_end() {
        // A line that passes 15 px wide of the end, at (−15, −300), runs straight up.
        hunted().wall([-15.0, -300.0], [-15.0, 900.0]).expect(Hide::default(), [0.0, -200.0]);
    }
}
