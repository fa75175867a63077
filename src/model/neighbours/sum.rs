//! The neighbour pass: for many vehicles and several flocking rules, one search.
//!
//! A group of vehicles sits in the SIMD lanes while each candidate is shown to all of them. So every
//! vehicle's sum is taken in the same order as [`NeighbourSum::one_by_one`] takes it, and comes to
//! the same bits.
//!
//! Whatever touches the lanes is `#[inline(always)]`. Only then is it compiled as part of the one
//! function that may use the processor's wider instructions.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, Simd, dispatch, prelude::*};
use glam::Vec2;

use super::grid::Span;
use super::index::SpatialIndex;
use super::rule::{LaneSums, Likeness, NeighbourSum, Rule, Rules, Views};
use super::view::{Member, Observer, Parting};
use crate::math::lanes::{Lanes, Number, Vector};

/// Vehicles further apart than this many columns share too few candidates to share a cluster.
const WIDEST_CLUSTER: usize = 96;
/// A little under a half, to allow for rounding.
const NEARLY_HALF: f32 = 0.499;

/// The rules that look among one group.
pub struct BatchQuery<'a, R> {
    pub among: &'a SpatialIndex,
    pub rules: R,
}

/// A vehicle for each lane, and where to look for their neighbours.
struct LaneGroup<S: Simd> {
    observer: Observer<Lanes<S>>,
    rows: Span,
    columns: Span,
}

/// Vehicles that stand close together in one row of the grid.
struct Cluster<'a> {
    members: &'a [Member],
    row: usize,
    first_column: usize,
    last_column: usize,
}

/// What a scan found, for each lane.
struct Findings<N> {
    /// One for each rule.
    sums: [LaneSums<N>; 3],
    /// How many were on the vehicle's own point.
    ties: N,
}

impl<A: Rule, B: Rule, C: Rule> BatchQuery<'_, Rules<A, B, C>> {
    /// Fills these rules' columns of `table`. A column is a run of sums, one for each of the `vehicles`.
    pub fn fill(&self, level: Level, vehicles: &[Member], table: &mut [NeighbourSum], cancel: &AtomicBool) {
        dispatch!(level, simd => self.fill_in_lane_groups(simd, vehicles, table, cancel));
    }

    #[inline(always)]
    fn fill_in_lane_groups<S: Simd>(
        &self,
        simd: S,
        vehicles: &[Member],
        table: &mut [NeighbourSum],
        cancel: &AtomicBool,
    ) {
        let grid = self.among.grid;
        let views = self.rules.views();
        let radius = views.widest_radius();
        let likeness = views.likeness();
        let row_reach = grid.rows.reach(radius);
        let column_reach = grid.columns.reach(radius);
        let is_own_group = vehicles.first().is_some_and(|first| self.among.holds(first));
        // A tie is two vehicles on exactly one point, with no direction between them. One that looks among
        // its own group is sure to find one tie, with itself, and that one needs no breaking.
        let ties_with_itself = if is_own_group { 1.0 } else { 0.0 };

        let mut done = 0;
        while done < vehicles.len() && !cancel.load(Ordering::Relaxed) {
            let next = &vehicles[done..vehicles.len().min(done + S::f32s::LEN)];
            let cluster = match self.cluster_between_ends(next) {
                Some(all) if is_own_group => all,
                Some(_) | None => self.first_cluster(next),
            };
            let lane_group = LaneGroup {
                observer: observer(simd, cluster.members),
                rows: grid.rows.around(cluster.row, cluster.row, row_reach),
                columns: grid.columns.around(cluster.first_column, cluster.last_column, column_reach),
            };
            let period = self.period_for(lane_group.observer.position, radius);
            // Each arm is compiled as a loop of its own, which leaves out what it does not need.
            let mut findings = match period {
                None => self.scan_sharing(&lane_group, None, views, likeness),
                Some(size) => self.scan_sharing(&lane_group, Some(size), views, likeness),
            };
            // Telling apart two on one point costs a third of a scan, so it waits until there are some.
            if findings.ties.0.simd_gt(ties_with_itself).any_true() {
                let parting = if self.among.bounds.break_ties {
                    Parting::By(ways_out(simd, cluster.members))
                } else {
                    Parting::InLine
                };
                findings = self.scan(&lane_group, period, views, Some(parting));
            }
            for (column, sums) in self.rules.columns().into_iter().zip(findings.sums) {
                if let Some(column) = column {
                    store(sums, &mut table[column * vehicles.len() + done..][..cluster.members.len()]);
                }
            }
            done += cluster.members.len();
        }
    }

    /// All the vehicles, if the first and the last stand close. It holds only of those who are sorted by this grid.
    #[inline(always)]
    fn cluster_between_ends<'m>(&self, vehicles: &'m [Member]) -> Option<Cluster<'m>> {
        let grid = &self.among.grid;
        let first = vehicles.first()?.body.position;
        let last = vehicles.last()?.body.position;
        let row = grid.rows.cell(first.y);
        let first_column = grid.columns.cell(first.x);
        let last_column = grid.columns.cell(last.x);
        let are_close = grid.rows.cell(last.y) == row && last_column.abs_diff(first_column) <= WIDEST_CLUSTER;
        are_close.then_some(Cluster { members: vehicles, row, first_column, last_column })
    }

    /// The first of the vehicles, and those after it for as long as they stand close to it.
    #[inline(always)]
    fn first_cluster<'m>(&self, vehicles: &'m [Member]) -> Cluster<'m> {
        let grid = &self.among.grid;
        let first = vehicles[0].body.position;
        let row = grid.rows.cell(first.y);
        let column = grid.columns.cell(first.x);
        let mut first_column = column;
        let mut last_column = column;
        let mut count = 1;
        for next in &vehicles[1..] {
            let next_column = grid.columns.cell(next.body.position.x);
            let next_row = grid.rows.cell(next.body.position.y);
            if next_row != row || next_column.abs_diff(column) > WIDEST_CLUSTER {
                break;
            }
            first_column = first_column.min(next_column);
            last_column = last_column.max(next_column);
            count += 1;
        }
        Cluster { members: &vehicles[..count], row, first_column, last_column }
    }

    /// Away from the edges, nobody in reach is nearer the other way round, so wrapping can be skipped.
    #[inline(always)]
    fn period_for<S: Simd>(&self, positions: Vector<Lanes<S>>, radius: f32) -> Option<Vec2> {
        let size = self.among.bounds.period()?;
        let centre = size / 2.0;
        let safe_from_centre = size * NEARLY_HALF - radius;
        let is_near_a_side = (positions.x - centre.x).abs().0.simd_ge(safe_from_centre.x);
        let is_near_an_end = (positions.y - centre.y).abs().0.simd_ge(safe_from_centre.y);
        (is_near_a_side | is_near_an_end).any_true().then_some(size)
    }

    /// Each of these arms is a loop of its own too.
    #[inline(always)]
    fn scan_sharing<S: Simd>(
        &self,
        lane_group: &LaneGroup<S>,
        period: Option<Vec2>,
        views: Views,
        likeness: Likeness,
    ) -> Findings<Lanes<S>> {
        use Likeness::{Angle, AngleAndLastTwo, Nothing};
        match likeness {
            Nothing => self.scan(lane_group, period, views, None),
            Angle => self.scan(lane_group, period, views.sharing(Angle), None),
            AngleAndLastTwo => self.scan(lane_group, period, views.sharing(AngleAndLastTwo), None),
        }
    }

    /// Shows the lanes everyone in their cells. Those on a vehicle's own point are left out of its sums,
    /// unless there is a `parting`.
    #[inline(always)]
    fn scan<S: Simd>(
        &self,
        lane_group: &LaneGroup<S>,
        period: Option<Vec2>,
        views: Views,
        parting: Option<Parting<Lanes<S>>>,
    ) -> Findings<Lanes<S>> {
        let LaneGroup { observer, rows, columns } = lane_group;
        let zero = observer.id.splat(0.0);
        let mut sums = [LaneSums { count: zero, sum: Vector { x: zero, y: zero } }; 3];
        let mut ties = zero;
        for row in rows[0].clone().chain(rows[1].clone()) {
            for cells in columns {
                let run = self.among.run(row, cells);
                ties = ties + zero.splat(run.len() as f32);
                for other in run {
                    let mut relative = observer.look_at(other, period);
                    ties = ties.plus_if(relative.is_apart, zero.splat(-1.0));
                    if let Some(parting) = parting {
                        relative = observer.tell_apart(other, period, parting);
                    }
                    self.rules.add(views, &relative, other.body.velocity, &mut sums);
                }
            }
        }
        Findings { sums, ties }
    }
}

/// Copies the first few lanes into as many rows of a column.
#[inline(always)]
fn store<S: Simd>(sums: LaneSums<Lanes<S>>, rows: &mut [NeighbourSum]) {
    // A loop of a known length is compiled as a few shuffles.
    match rows.get_mut(..S::f32s::LEN) {
        Some(one_for_each_lane) => store_each(sums, one_for_each_lane),
        None => store_each(sums, rows),
    }
}

#[inline(always)]
fn store_each<S: Simd>(LaneSums { count, sum }: LaneSums<Lanes<S>>, rows: &mut [NeighbourSum]) {
    for (lane, row) in rows.iter_mut().enumerate() {
        *row = NeighbourSum { count: count.0[lane], sum: Vec2::new(sum.x.0[lane], sum.y.0[lane]) };
    }
}

/// Puts a vehicle in each lane.
#[inline(always)]
fn observer<S: Simd>(simd: S, vehicles: &[Member]) -> Observer<Lanes<S>> {
    // A loop of a known length is compiled as a few shuffles.
    match vehicles.get(..S::f32s::LEN) {
        Some(one_for_each_lane) => observer_of_each(simd, one_for_each_lane),
        None => observer_of_each(simd, vehicles),
    }
}

/// Spare lanes repeat the last vehicle.
#[inline(always)]
fn observer_of_each<S: Simd>(simd: S, vehicles: &[Member]) -> Observer<Lanes<S>> {
    let zero = Lanes::<S>(S::f32s::splat(simd, 0.0));
    let mut position = Vector { x: zero, y: zero };
    let mut heading = Vector { x: zero, y: zero };
    let mut id = zero;
    for lane in 0..S::f32s::LEN {
        let vehicle = &vehicles[lane.min(vehicles.len() - 1)];
        position.x.0[lane] = vehicle.body.position.x;
        position.y.0[lane] = vehicle.body.position.y;
        heading.x.0[lane] = vehicle.body.heading.x;
        heading.y.0[lane] = vehicle.body.heading.y;
        id.0[lane] = vehicle.id as f32;
    }
    Observer { position, heading, id }
}

/// Each vehicle's [`Member::way_out`], in its lane.
#[inline(always)]
fn ways_out<S: Simd>(simd: S, vehicles: &[Member]) -> Vector<Lanes<S>> {
    let zero = Lanes::<S>(S::f32s::splat(simd, 0.0));
    let mut ways_out = Vector { x: zero, y: zero };
    for (lane, vehicle) in vehicles.iter().enumerate() {
        let way_out = vehicle.way_out();
        ways_out.x.0[lane] = way_out.x;
        ways_out.y.0[lane] = way_out.y;
    }
    ways_out
}
