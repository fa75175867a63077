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
use super::rule::LaneSums;
use super::rule::{AnyRule, Candidate, NeighbourSum};
use super::view::{FieldOfView, Member, Observer, Parting};
use crate::math::lanes::{Lanes, Number, Vector};

/// Candidates are measured this many at a time, which stays in the fastest cache for every rule.
const SHORTLIST: usize = 64;
/// Vehicles further apart than this many columns share too few candidates to share a batch.
const WIDEST_BATCH: usize = 96;
/// A little under a half, to allow for rounding.
const NEARLY_HALF: f32 = 0.499;

/// A rule, its field of view, and the column of the table of sums that it fills.
pub struct RuleQuery<R> {
    pub rule: R,
    pub view: FieldOfView,
    pub column: usize,
}

/// The rules that look among one group.
pub struct BatchQuery<'a, R> {
    pub among: &'a SpatialIndex,
    pub rules: Vec<RuleQuery<R>>,
}

/// A vehicle for each lane, and where to look for their neighbours.
struct LaneGroup<S: Simd> {
    observer: Observer<Lanes<S>>,
    rows: Span,
    columns: Span,
    /// The widest of the rules' radii.
    radius: f32,
    /// The world's size, which is how far apart a wrapping world repeats. Nothing, if no neighbour can
    /// be across an edge.
    period: Option<Vec2>,
}

/// Vehicles that stand close together in one row of the grid.
struct Cluster<'a> {
    members: &'a [Member],
    row: usize,
    first_column: usize,
    last_column: usize,
}

/// Memory that every batch uses again.
struct Scratch<N> {
    shortlist: [Candidate<N>; SHORTLIST],
    /// One for each rule.
    sums: Vec<LaneSums<N>>,
}

impl<R: AnyRule> BatchQuery<'_, R> {
    /// Fills these rules' columns of `table`, which has a row for each of the `vehicles`.
    pub fn fill(&self, level: Level, vehicles: &[Member], table: &mut [NeighbourSum], cancel: &AtomicBool) {
        dispatch!(level, simd => self.fill_in_batches(simd, vehicles, table, cancel));
    }

    #[inline(always)]
    fn fill_in_batches<S: Simd>(
        &self,
        simd: S,
        vehicles: &[Member],
        table: &mut [NeighbourSum],
        cancel: &AtomicBool,
    ) {
        let grid = self.among.grid;
        let radius = self.rules.iter().map(|query| query.view.radius).fold(0.0, f32::max);
        let row_reach = grid.rows.reach(radius);
        let column_reach = grid.columns.reach(radius);
        let table_width = table.len() / vehicles.len();
        let mut scratch = self.scratch(simd, &vehicles[0]);
        // A tie is two vehicles on exactly one point, with no direction between them. One that looks among
        // its own group is sure to find one tie, with itself, and that one needs no breaking.
        let ties_with_itself = if self.among.holds(&vehicles[0]) { 1.0 } else { 0.0 };

        let mut done = 0;
        while done < vehicles.len() && !cancel.load(Ordering::Relaxed) {
            let end = vehicles.len().min(done + S::f32s::LEN);
            let cluster = self.first_cluster(&vehicles[done..end]);
            let lane_group = LaneGroup {
                observer: observer(simd, cluster.members),
                rows: grid.rows.around(cluster.row, cluster.row, row_reach),
                columns: grid.columns.around(cluster.first_column, cluster.last_column, column_reach),
                radius,
                period: self.period_for(cluster.members, radius),
            };
            // Telling apart two on one point costs a third of a scan, so it waits until there are some.
            let ties = self.scan(&lane_group, None, &mut scratch);
            if ties.0.simd_gt(ties_with_itself).any_true() {
                let parting = if self.among.bounds.break_ties {
                    Parting::By(ways_out(simd, cluster.members))
                } else {
                    Parting::InLine
                };
                self.scan(&lane_group, Some(parting), &mut scratch);
            }
            self.store(&scratch.sums, cluster.members.len(), &mut table[done * table_width..], table_width);
            done += cluster.members.len();
        }
    }

    /// Lanes have no default value, so any vehicle serves to fill it. It is overwritten before it is read.
    #[inline(always)]
    fn scratch<S: Simd>(&self, simd: S, anyone: &Member) -> Scratch<Lanes<S>> {
        let (filler, _) = observer(simd, std::slice::from_ref(anyone)).look_at(anyone, None);
        let sums = vec![[filler.distance_squared; 3]; self.rules.len()];
        Scratch { shortlist: [(filler, Vec2::ZERO); SHORTLIST], sums }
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
            if next_row != row || next_column.abs_diff(column) > WIDEST_BATCH {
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
    fn period_for(&self, vehicles: &[Member], radius: f32) -> Option<Vec2> {
        let size = self.among.bounds.period()?;
        let safe_from_centre = size * NEARLY_HALF - radius;
        for vehicle in vehicles {
            let from_centre = (vehicle.body.position - size / 2.0).abs();
            if from_centre.cmpge(safe_from_centre).any() {
                return Some(size);
            }
        }
        None
    }

    /// Shows the batch everyone in its cells. Gives how many each lane found on its own point, who are
    /// left out of the sums unless there is a `parting`.
    #[inline(always)]
    fn scan<S: Simd>(
        &self,
        lane_group: &LaneGroup<S>,
        parting: Option<Parting<Lanes<S>>>,
        scratch: &mut Scratch<Lanes<S>>,
    ) -> Lanes<S> {
        let zero = lane_group.observer.id.splat(0.0);
        let mut ties = zero;
        let mut listed = 0;
        scratch.sums.fill([zero; 3]);
        for run in self.among.runs(lane_group.rows.clone(), lane_group.columns.clone()) {
            for other in run {
                let (mut relative, on_one_point) = lane_group.observer.look_at(other, lane_group.period);
                if let Some(parting) = parting {
                    relative = lane_group.observer.tell_apart(other, lane_group.period, parting);
                }
                ties = ties.plus_if(on_one_point, zero.splat(1.0));
                // Always written, and kept only if someone is near: no branch to mispredict.
                // The remainder changes nothing, but lets the compiler drop its check on the index.
                scratch.shortlist[listed % SHORTLIST] = (relative, other.body.velocity);
                let near = relative.distance_squared.0.simd_le(lane_group.radius * lane_group.radius);
                listed += usize::from(near.any_true());
                if listed == SHORTLIST {
                    self.add_up(&scratch.shortlist, &mut scratch.sums);
                    listed = 0;
                }
            }
        }
        self.add_up(&scratch.shortlist[..listed], &mut scratch.sums);
        ties
    }

    #[inline(always)]
    fn add_up<N: Number>(&self, shortlist: &[Candidate<N>], sums: &mut [LaneSums<N>]) {
        for (query, sums) in self.rules.iter().zip(sums) {
            query.rule.add_up(query.view, shortlist, sums);
        }
    }

    /// Copies the sums of the first few lanes into as many rows of the table.
    #[inline(always)]
    fn store<S: Simd>(
        &self,
        sums: &[LaneSums<Lanes<S>>],
        lanes_used: usize,
        table: &mut [NeighbourSum],
        table_width: usize,
    ) {
        for (query, [count, x, y]) in self.rules.iter().zip(sums) {
            for (lane, row) in table.chunks_mut(table_width).take(lanes_used).enumerate() {
                let sum = Vec2::new(x.0[lane], y.0[lane]);
                row[query.column] = NeighbourSum { count: count.0[lane], sum };
            }
        }
    }
}

/// Puts a vehicle in each lane. Spare lanes repeat the last vehicle.
#[inline(always)]
fn observer<S: Simd>(simd: S, vehicles: &[Member]) -> Observer<Lanes<S>> {
    let zero = Lanes::<S>(S::f32s::splat(simd, 0.0));
    let mut position = Vector { x: zero, y: zero };
    let mut heading = Vector { x: zero, y: zero };
    let mut id = zero;
    for lane in 0..S::f32s::LEN {
        let vehicle = vehicles[lane.min(vehicles.len() - 1)];
        position.x.0[lane] = vehicle.body.position.x;
        position.y.0[lane] = vehicle.body.position.y;
        heading.x.0[lane] = vehicle.body.heading.x;
        heading.y.0[lane] = vehicle.body.heading.y;
        id.0[lane] = vehicle.id;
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
