//! A route from a search, and the point on it that a vehicle makes for.
//!
//! A route zigzags from cell to cell. The vehicle aims at the furthest point that its body can go straight
//! to, which pulls the route taut like a string.

use std::sync::Arc;

use super::prelude::*;
use crate::model::environment::solids::Solids;
use crate::model::environment::walk_grid::{SNUG, WalkGrid};

/// Where there is room, the points are moved out to this many body radii from any solid.
const BERTH: f32 = 1.8;
/// It cuts a corner only with this many body radii to pass in, since it never flies quite straight.
const SHORT_CUT: f32 = 1.4;
/// A body of this share of its size that cannot get to the aim has been pushed behind something.
const LOST: f32 = 0.6;
/// The aim moves on or back by at most this many points in a step.
const MAX_STRIDE: usize = 24;
/// Within this share of a cell, it is on a point.
const ON_A_POINT: f32 = 0.3;

#[derive(Clone)]
pub struct Route {
    /// The centres of its cells.
    pub points: Arc<Vec<Vec2>>,
    /// Which of them the vehicle makes for.
    pub aim: usize,
}

impl Route {
    /// The vehicle may have moved while the search went on, so it joins at the nearest point that it can reach.
    pub fn joined(points: Vec<Vec2>, me: &Vehicle, grid: &WalkGrid) -> Option<Self> {
        let distance = |index: usize| points[index].distance(me.position);
        let mut by_distance: Vec<usize> = (0..points.len()).collect();
        by_distance.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let is_in_reach = |&index: &usize| grid.is_clear(me.position, points[index], SNUG * me.radius);
        let aim = by_distance.into_iter().take(MAX_STRIDE).chain([0]).find(is_in_reach)?;
        Some(Self { points: Arc::new(points), aim })
    }

    pub fn is_at_end(&self) -> bool {
        self.aim + 1 == self.points.len()
    }

    /// The point so many on from the aim, or else the last.
    pub fn point_ahead(&self, count: usize, me: &Vehicle, solids: &Solids) -> Vec2 {
        let point = self.points[(self.aim + count).min(self.points.len() - 1)];
        with_berth(point, BERTH * me.radius, solids)
    }

    /// With the aim as far on as it can be, up to `look_ahead` away. Nothing, if the route is out of reach.
    pub fn moved_on(
        mut self,
        me: &Vehicle,
        grid: &WalkGrid,
        solids: &Solids,
        look_ahead: f32,
    ) -> Option<Self> {
        let is_clear = |to: Vec2, share: f32| grid.is_clear(me.position, to, share * me.radius);
        let furthest_back = self.aim.saturating_sub(MAX_STRIDE);
        while !is_clear(self.point_ahead(0, me, solids), LOST) {
            self.aim = self.aim.checked_sub(1).filter(|&aim| aim >= furthest_back)?;
        }
        let cell = grid.cells.cell_size;
        for _ in 0..MAX_STRIDE {
            let to_aim = self.point_ahead(0, me, solids).distance(me.position);
            let next = self.point_ahead(1, me, solids);
            // In a tight place there is no room to spare, and it goes from point to point.
            let room = if to_aim <= cell.max(me.radius) { 1.0 } else { SHORT_CUT };
            let can_go_on = to_aim <= ON_A_POINT * cell || (to_aim < look_ahead && is_clear(next, room));
            if self.is_at_end() || !can_go_on {
                break;
            }
            self.aim += 1;
        }
        Some(self)
    }
}

/// In a gap too narrow for that, the point goes to the middle.
fn with_berth(point: Vec2, berth: f32, solids: &Solids) -> Vec2 {
    let Some(near) = solids.nearest(point, berth) else { return point };
    let moved = point + near.normal * (berth - near.distance);
    let room_there = solids.nearest(moved, berth).map_or(berth, |other| other.distance);
    moved - near.normal * ((berth - room_there) / 2.0).min(berth - near.distance)
}
