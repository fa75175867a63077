//! Who sees whom. A group is sorted by cell once a step; every search then reads short runs of it.
//!
//! Neighbours are exact and uncapped, and always come in the order of the sorted array. That order
//! depends on positions and ids alone, so sums over them are the same however the work is split.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec2;
use rayon::prelude::*;

use super::grid::{Grid, Span};
use super::kd_tree::{KdTree, Search};
use super::view::{FieldOfView, LoneObserver, Member, RelativePosition};
use crate::math::rect::Region;
use crate::model::body::Body;
use crate::model::environment::bounds::Bounds;
use crate::model::threads::WORTH_THREADS;

/// A radius that takes in everyone, and whose square still fits an `f32`.
pub const EVERYWHERE: f32 = 1e18;
/// In a smaller group, trying everyone is quicker than searching in circles.
const WORTH_CIRCLES: usize = 32;
/// Each circle of a search for the nearest is this many times as wide as the last.
const CIRCLE_GROWTH: f32 = 3.0;
/// A search in a tree costs about as much as trying this many members.
const TREE_SEARCH_COST: usize = 128;
/// Building a tree costs about as much as trying each member this many times.
const TREE_BUILD_COST: usize = 32;

/// One group's vehicles, frozen and sorted by cell.
///
/// A vehicle's *place* is its number within its group, and its *slot* is where it stands in `members`.
#[derive(Clone, Default)]
pub struct SpatialIndex {
    pub bounds: Bounds,
    pub(super) grid: Grid,
    /// The radius that the cells were cut for.
    radius: f32,
    pub members: Vec<Member>,
    /// The slot for each place.
    pub slots: Vec<u32>,
    /// The place for each slot, kept only to reuse its memory.
    places: Vec<u32>,
    /// The slot at which each cell's members begin, and one more for the end of the last.
    starts: Vec<u32>,
    fallback: Fallback,
}

pub struct NearestFew<'a> {
    pub found: Vec<(&'a Member, RelativePosition<f32>)>,
    /// The [cost](SpatialIndex::search_cost) of all its searches.
    pub tried: usize,
}

/// Circles are slow to find a group that is far off, or much denser or sparser than its cells. Once they
/// have wasted as much work as a tree takes to build, the tree takes over. The answers are the same.
#[derive(Default)]
struct Fallback {
    wasted: AtomicUsize,
    tree: OnceLock<KdTree>,
}

/// A copy starts again, since it is made only to be filled anew.
impl Clone for Fallback {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl SpatialIndex {
    /// Searches of any radius are exact; those near `radius` are the fastest.
    pub fn fill(&mut self, bodies: &[Body], first_id: u32, bounds: Bounds, radius: f32) {
        self.bounds = bounds;
        self.grid = Grid::new(bounds, radius, bodies.len());
        self.radius = radius;
        self.fallback = Fallback::default();
        self.sort_by_cell(bodies);

        self.places.resize(bodies.len(), 0);
        for (place, &slot) in self.slots.iter().enumerate() {
            self.places[slot as usize] = place as u32;
        }
        fill_in_batches(&self.places, &mut self.members, move |places, members| {
            // The shorter the loop, the more of its cache misses the processor can wait for at once.
            for (member, &place) in members.iter_mut().zip(places) {
                *member = Member { body: bodies[place as usize], id: first_id + place };
            }
        });
    }

    /// A counting sort, which fills `slots` and `starts`. Both hold other things on the way there.
    fn sort_by_cell(&mut self, bodies: &[Body]) {
        // First `slots` holds each vehicle's cell, and `starts` each cell's count.
        let grid = self.grid;
        fill_in_batches(bodies, &mut self.slots, move |bodies, cells| grid.cell_of_each(bodies, cells));
        self.starts.clear();
        self.starts.resize(grid.cell_count() + 1, 0);
        for &cell in &self.slots {
            self.starts[cell as usize] += 1;
        }

        // Adding up the counts gives the slot at which each cell ends.
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }

        // Filling each cell from its end, last vehicle first, leaves it in id order.
        for slot in self.slots.iter_mut().rev() {
            let cell = *slot as usize;
            self.starts[cell] -= 1;
            *slot = self.starts[cell];
        }
    }

    /// Whether the member is one of this group.
    pub fn holds(&self, member: &Member) -> bool {
        let Some(first) = self.at_place(0) else { return false };
        let ids = first.id..first.id + self.members.len() as u32;
        ids.contains(&member.id)
    }

    pub fn at_place(&self, place: usize) -> Option<&Member> {
        let slot = *self.slots.get(place)?;
        Some(&self.members[slot as usize])
    }

    /// The members in the given cells, in array order. Cells side by side in a row make one run.
    #[inline(always)]
    fn runs(&self, rows: Span, columns: Span) -> impl Iterator<Item = &[Member]> {
        let [upper_rows, lower_rows] = rows;
        upper_rows
            .chain(lower_rows)
            .flat_map(move |row| [self.run(row, &columns[0]), self.run(row, &columns[1])])
    }

    /// The members in some cells of one row.
    #[inline(always)]
    pub(super) fn run(&self, row: usize, columns: &Range<usize>) -> &[Member] {
        let row_start = row * self.grid.columns.count;
        let first_slot = self.starts[row_start + columns.start] as usize;
        let end_slot = self.starts[row_start + columns.end] as usize;
        &self.members[first_slot..end_slot]
    }

    /// The runs that hold everyone within `radius` of a point, and some more.
    #[inline(always)]
    fn runs_near(&self, point: Vec2, radius: f32) -> impl Iterator<Item = &[Member]> + use<'_> {
        let Grid { columns, rows } = self.grid;
        let row = rows.cell(point.y);
        let column = columns.cell(point.x);
        let near_rows = rows.around(row, row, rows.reach(radius));
        let near_columns = columns.around(column, column, columns.reach(radius));
        self.runs(near_rows, near_columns)
    }

    /// Everyone whom `me` sees.
    pub fn seen_by(
        &self,
        me: &Member,
        view: FieldOfView,
    ) -> impl Iterator<Item = (&Member, RelativePosition<f32>)> + use<'_> {
        let candidates = self.runs_near(me.body.position, view.radius).flatten();
        let mut observer = LoneObserver::new(me, self.bounds.break_ties);
        let period = self.bounds.period();
        let located = candidates.map(move |other| (other, observer.look_at(other, period)));
        located.filter(move |(_, relative)| view.takes_in(relative))
    }

    pub fn cell_size(&self) -> Vec2 {
        Vec2::new(self.grid.columns.width(), self.grid.rows.width())
    }

    /// After this distance along each axis, the grid repeats.
    pub fn grid_size(&self) -> Vec2 {
        self.cell_size() * Vec2::new(self.grid.columns.count as f32, self.grid.rows.count as f32)
    }

    /// The block of cells that a search reads, as if the grid did not repeat.
    pub fn block_searched(&self, point: Vec2, radius: f32) -> Region {
        let reach = Vec2::new(self.grid.columns.reach(radius) as f32, self.grid.rows.reach(radius) as f32);
        let own = (point / self.cell_size()).floor();
        Region { min: (own - reach) * self.cell_size(), max: (own + reach + 1.0) * self.cell_size() }
    }

    /// The others whose distance a search for `me` tests.
    pub fn tested_by(&self, me: &Member, radius: f32) -> impl Iterator<Item = &Member> {
        let own_id = me.id;
        self.runs_near(me.body.position, radius).flatten().filter(move |other| other.id != own_id)
    }

    /// How many those are, without visiting each.
    pub fn count_tested_by(&self, me: &Member, radius: f32) -> usize {
        self.runs_near(me.body.position, radius).map(<[Member]>::len).sum::<usize>()
            - usize::from(self.holds(me))
    }

    /// How many members a search of that radius tries. Each run of them counts as one more.
    pub fn search_cost(&self, point: Vec2, radius: f32) -> usize {
        self.runs_near(point, radius).map(|run| 1 + run.len()).sum()
    }

    /// The `count` nearest others in view, nearest first. Of two who are as near, the lower id wins.
    pub fn nearest_few(&self, me: &Member, count: usize, view: FieldOfView) -> NearestFew<'_> {
        let max_radius = view.radius.min(EVERYWHERE);
        let mut radius = self.radius.min(max_radius);
        let mut tried = 0;
        let mut seen: Vec<_> = Vec::new();
        loop {
            tried += self.search_cost(me.body.position, radius);
            seen.extend(self.seen_by(me, view.out_to(radius)));
            let has_seen_all = seen.len() + usize::from(self.holds(me)) >= self.members.len();
            if seen.len() >= count || has_seen_all || radius >= max_radius {
                break;
            }
            seen.clear();
            radius = (radius * CIRCLE_GROWTH).min(max_radius);
        }
        let by_rank = |(a, to_a): &(&Member, RelativePosition<f32>),
                       (b, to_b): &(&Member, RelativePosition<f32>)| {
            to_a.distance_squared.total_cmp(&to_b.distance_squared).then(a.id.cmp(&b.id))
        };
        if count < seen.len() {
            seen.select_nth_unstable_by(count, by_rank);
            seen.truncate(count);
        }
        seen.sort_unstable_by(by_rank);
        NearestFew { found: seen, tried }
    }

    /// The nearest other member and the offset to it. Of two who are as near, the lower id wins.
    pub fn nearest_to(&self, me: &Member) -> Option<(&Member, Vec2)> {
        let (id, offset) = self.search_round(me).nearest?;
        let place = id - self.at_place(0)?.id;
        Some((self.at_place(place as usize)?, offset))
    }

    pub(super) fn search_round(&self, me: &Member) -> Search {
        let mut search = Search::new(me, self.bounds);
        if self.members.len() < WORTH_CIRCLES {
            search.try_all(&self.members);
        } else if let Some(tree) = self.fallback.tree.get() {
            tree.search(&mut search);
        } else {
            self.search_in_circles(me.body.position, &mut search);
            self.build_tree_if_due(search.tried);
        }
        search
    }

    fn search_in_circles(&self, centre: Vec2, search: &mut Search) {
        let mut radius = self.radius;
        loop {
            for run in self.runs_near(centre, radius) {
                search.try_all(run);
            }
            if search.has_found_within(radius) || radius >= EVERYWHERE {
                return;
            }
            radius = (radius * CIRCLE_GROWTH).min(EVERYWHERE);
        }
    }

    fn build_tree_if_due(&self, tried: usize) {
        if tried > TREE_SEARCH_COST {
            let wasted_before = self.fallback.wasted.fetch_add(tried - TREE_SEARCH_COST, Ordering::Relaxed);
            if wasted_before > TREE_BUILD_COST * self.members.len() {
                self.fallback.tree.get_or_init(|| KdTree::new(&self.members));
            }
        }
    }
}

/// Makes `to` as long as `from`, reusing its memory, and has `fill` work out each part of one from the other.
fn fill_in_batches<A: Sync, B: Send + Clone + Default>(
    from: &[A],
    to: &mut Vec<B>,
    fill: impl Fn(&[A], &mut [B]) + Sync,
) {
    to.resize(from.len(), B::default());
    // This work is so cheap that it needs many more vehicles than a chain to be worth threads.
    if from.len() >= 8 * WORTH_THREADS {
        let batches = from.par_chunks(WORTH_THREADS).zip(to.par_chunks_mut(WORTH_THREADS));
        batches.for_each(|(from, to)| fill(from, to));
    } else {
        fill(from, to);
    }
}
