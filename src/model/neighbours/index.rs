//! Who sees whom. A group is sorted by cell once a step; every search then reads short runs of it.
//!
//! Neighbours are exact and uncapped, and always come in the order of the sorted array. That order
//! depends on positions and ids alone, so sums over them are the same however the work is split.

use std::ops::Range;

use glam::Vec2;
use rayon::prelude::*;

use super::grid::Grid;
use crate::math::lanes::{Number, Vector};
use crate::math::vector::direction;
use crate::model::body::Body;
use crate::model::environment::bounds::Bounds;
use crate::model::threads::WORTH_THREADS;

/// Closer than this, two vehicles are on one point, and are taken to be this far apart.
const ONE_POINT: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Member {
    pub body: Body,
    /// A float, to be compared in the same lanes as positions. It is exact up to 16 million.
    pub id: f32,
}

/// How far and how wide a vehicle looks.
#[derive(Clone, Copy, Debug)]
pub struct FieldOfView {
    pub radius: f32,
    pub angle: f32,
    /// `cos × |cos|` of half the angle: comparing signed squares needs no square root.
    least_facing: f32,
}

impl FieldOfView {
    pub fn new(radius: f32, angle: f32) -> Self {
        // All round must pass everyone, but rounding would drop those dead astern.
        let cos = if angle >= 360.0 { -2.0 } else { direction(angle / 2.0).x };
        Self { radius, angle, least_facing: cos * cos.abs() }
    }

    pub fn all_round(radius: f32) -> Self {
        Self::new(radius, 360.0)
    }

    #[inline(always)]
    pub fn takes_in<N: Number>(&self, other: &RelativePosition<N>) -> N::Mask {
        let squared = other.distance_squared;
        squared.le(squared.splat(self.radius * self.radius)) & (squared * self.least_facing).le(other.facing)
    }
}

/// The one who looks, or one in each lane.
pub struct Observer<N> {
    pub position: Vector<N>,
    pub heading: Vector<N>,
    pub id: N,
}

/// Where another vehicle is, as seen from here.
#[derive(Clone, Copy)]
pub struct RelativePosition<N> {
    pub offset: Vector<N>,
    /// Infinite for oneself, who is nobody's neighbour.
    pub distance_squared: N,
    /// `ahead × |ahead|`, where `ahead` is the offset along the heading.
    facing: N,
}

impl<N: Number> Observer<N> {
    /// Also gives whether the other is on the same point. Without `TIES`, that is taken for oneself.
    #[inline(always)]
    pub fn look_at<const TIES: bool>(
        &self,
        other: &Member,
        period: Option<Vec2>,
    ) -> (RelativePosition<N>, N::Mask) {
        let any = self.id;
        let mut offset = Vector {
            x: any.splat(other.body.position.x) - self.position.x,
            y: any.splat(other.body.position.y) - self.position.y,
        };
        if let Some(size) = period {
            offset = Vector { x: short_way(offset.x, size.x), y: short_way(offset.y, size.y) };
        }
        let (squared, least) = (offset.dot(offset), any.splat(ONE_POINT * ONE_POINT));
        let on_one_point = squared.le(least);
        let mut tied_distance = any.splat(f32::INFINITY);
        if TIES {
            // Two vehicles on one point are told apart by id: the later one counts as just below.
            let id = any.splat(other.id);
            let (later, earlier) = (self.id.le(id), id.le(self.id));
            let nudge = N::select(later, any.splat(ONE_POINT), any.splat(-ONE_POINT));
            offset.y = N::select(on_one_point, nudge, offset.y);
            tied_distance = N::select(later & earlier, tied_distance, least);
        }
        let (ahead, distance_squared) =
            (offset.dot(self.heading), N::select(on_one_point, tied_distance, squared));
        (RelativePosition { offset, distance_squared, facing: ahead * ahead.abs() }, on_one_point)
    }
}

#[inline(always)]
fn short_way<N: Number>(offset: N, length: f32) -> N {
    let half = offset.splat(length / 2.0);
    N::select(offset.le(half), N::select((-half).le(offset), offset, offset - -length), offset - length)
}

/// One group's vehicles, frozen and sorted by cell.
#[derive(Clone, Default)]
pub struct SpatialIndex {
    pub bounds: Bounds,
    pub(super) grid: Grid,
    /// The radius that the cells were cut for.
    radius: f32,
    pub members: Vec<Member>,
    /// Where each vehicle of the group stands in `members`.
    pub slots: Vec<u32>,
    /// The reverse of `slots`, kept only to reuse its memory.
    places: Vec<u32>,
    /// Where each cell's members begin.
    starts: Vec<u32>,
}

impl SpatialIndex {
    /// A counting sort. Searches of any radius are exact; those near `radius` are the fastest.
    pub fn fill(&mut self, bodies: &[Body], first_id: u32, bounds: Bounds, radius: f32) {
        let grid = Grid::new(bounds, radius, bodies.len());
        (self.bounds, self.grid, self.radius) = (bounds, grid, radius);
        map_into(bodies, &mut self.slots, |body| grid.cell(body.position) as u32);

        self.starts.clear();
        self.starts.resize(grid.cells() + 1, 0);
        for &cell in &self.slots {
            self.starts[cell as usize] += 1;
        }
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        // Filling each cell from its end, last vehicle first, leaves it in id order.
        for slot in self.slots.iter_mut().rev() {
            let start = &mut self.starts[*slot as usize];
            *start -= 1;
            *slot = *start;
        }
        self.places.resize(bodies.len(), 0);
        for (place, &slot) in self.slots.iter().enumerate() {
            self.places[slot as usize] = place as u32;
        }
        let member = |&place: &u32| Member { body: bodies[place as usize], id: (first_id + place) as f32 };
        map_into(&self.places, &mut self.members, member);
    }

    pub fn holds(&self, member: &Member) -> bool {
        self.at_place(0)
            .is_some_and(|first| (first.id..first.id + self.members.len() as f32).contains(&member.id))
    }

    pub fn at_place(&self, place: usize) -> Option<&Member> {
        self.slots.get(place).map(|&slot| &self.members[slot as usize])
    }

    /// The runs of members in the given cells, in array order.
    #[inline(always)]
    pub(super) fn runs(
        &self,
        [upper, lower]: [Range<usize>; 2],
        columns: [Range<usize>; 2],
    ) -> impl Iterator<Item = &[Member]> {
        upper.chain(lower).flat_map(move |row| {
            let starts = &self.starts[row * self.grid.columns.count..];
            columns
                .clone()
                .map(|cells| &self.members[starts[cells.start] as usize..starts[cells.end] as usize])
        })
    }

    /// Everyone whom `me` sees.
    pub fn seen_by(
        &self,
        me: &Member,
        view: FieldOfView,
    ) -> impl Iterator<Item = (&Member, RelativePosition<f32>)> + use<'_> {
        let Grid { columns, rows } = self.grid;
        let (row, column) = (rows.cell(me.body.position.y), columns.cell(me.body.position.x));
        let rows = rows.around(row, row, rows.reach(view.radius));
        let columns = columns.around(column, column, columns.reach(view.radius));
        let observer =
            Observer { position: me.body.position.into(), heading: me.body.heading.into(), id: me.id };
        let period = self.bounds.period();
        let glimpses = self
            .runs(rows, columns)
            .flatten()
            .map(move |other| (other, observer.look_at::<true>(other, period).0));
        glimpses.filter(move |(_, relative)| view.takes_in(relative))
    }

    /// The nearest other member and the offset to it, found in ever wider circles.
    pub fn nearest_to(&self, me: &Member) -> Option<(&Member, Vec2)> {
        let mut radius = if self.members.len() < 32 { 1e18 } else { self.radius };
        loop {
            let nearest = self.seen_by(me, FieldOfView::all_round(radius)).min_by(|(a, to_a), (b, to_b)| {
                to_a.distance_squared.total_cmp(&to_b.distance_squared).then(a.id.total_cmp(&b.id))
            });
            if nearest.is_some() || radius >= 1e18 {
                return nearest.map(|(member, relative)| (member, relative.offset.into()));
            }
            radius = (radius * 3.0).min(1e18);
        }
    }
}

fn map_into<A: Sync, B: Send>(from: &[A], to: &mut Vec<B>, map: impl Fn(&A) -> B + Send + Sync) {
    // These maps are so cheap that they need many more vehicles than a chain to be worth threads.
    if from.len() >= 8 * WORTH_THREADS {
        from.par_iter().with_min_len(WORTH_THREADS).map(map).collect_into_vec(to);
    } else {
        to.clear();
        to.extend(from.iter().map(map));
    }
}
