//! The neighbour pass: for many vehicles and several flocking rules, one search.
//!
//! A flocking [`Rule`] is a sum over neighbours. Several vehicles sit in the SIMD lanes while each
//! candidate is shown to all of them, so every vehicle's sum is taken in the same order as
//! [`Tally::one_by_one`] takes it, and comes to the same bits.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, Simd, dispatch, prelude::*};
use glam::Vec2;

use super::index::{FieldOfView, Member, Observer, RelativePosition, SpatialIndex};
use crate::math::lanes::{Lanes, Number, Vector};

/// Candidates are measured this many at a time, which stays in the fastest cache for every rule.
const SHORTLIST: usize = 64;
/// Vehicles further apart than this many columns share too few candidates to share a batch.
const WIDEST_BATCH: usize = 96;

/// What a rule may know of one neighbour.
pub struct Neighbour<N> {
    pub offset: Vector<N>,
    pub distance_squared: N,
    pub velocity: Vector<N>,
}

pub trait Rule {
    /// What one neighbour adds to the sum.
    fn term<N: Number>(&self, neighbour: &Neighbour<N>) -> Vector<N>;
}

/// Someone whom at least one lane may see, and their velocity.
pub type Candidate<N> = (RelativePosition<N>, Vec2);

/// A [`Rule`], or a choice among several that is made outside the loop.
pub trait AnyRule {
    fn add_up<N: Number>(&self, view: FieldOfView, shortlist: &[Candidate<N>], sums: &mut [N; 3]);
}

impl<R: Rule> AnyRule for R {
    #[inline(always)]
    fn add_up<N: Number>(&self, view: FieldOfView, shortlist: &[Candidate<N>], sums: &mut [N; 3]) {
        let [mut count, mut x, mut y] = *sums;
        for (relative, velocity) in shortlist {
            let (seen, term) = (view.takes_in(relative), self.term(&neighbour(relative, *velocity)));
            // Chosen, and not multiplied by the mask: infinity times zero is NaN.
            count = count.plus_if(seen, count.splat(1.0));
            (x, y) = (x.plus_if(seen, term.x), y.plus_if(seen, term.y));
        }
        *sums = [count, x, y];
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NeighbourSum {
    pub count: f32,
    pub sum: Vec2,
}

impl NeighbourSum {
    pub fn mean(&self) -> Option<Vec2> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }

    pub fn one_by_one<'a>(
        rule: &impl Rule,
        seen: impl Iterator<Item = (&'a Member, RelativePosition<f32>)>,
    ) -> Self {
        seen.fold(Self::default(), |tally, (other, relative)| Self {
            count: tally.count + 1.0,
            sum: tally.sum + Vec2::from(rule.term(&neighbour(&relative, other.body.velocity))),
        })
    }
}

#[inline(always)]
fn neighbour<N: Number>(relative: &RelativePosition<N>, velocity: Vec2) -> Neighbour<N> {
    let RelativePosition { offset, distance_squared, .. } = *relative;
    let velocity = Vector { x: offset.x.splat(velocity.x), y: offset.x.splat(velocity.y) };
    Neighbour { offset, distance_squared, velocity }
}

/// A rule, how it looks, and the column of the table of tallies that it fills.
pub struct RuleQuery<R> {
    pub rule: R,
    pub view: FieldOfView,
    pub column: usize,
}

/// The rules that are put about one group.
pub struct BatchQuery<'a, R> {
    pub among: &'a SpatialIndex,
    pub rules: Vec<RuleQuery<R>>,
}

impl<R: AnyRule> BatchQuery<'_, R> {
    /// Fills this survey's columns of `table`, which has a row for each of the `askers`.
    pub fn fill(&self, level: Level, askers: &[Member], table: &mut [NeighbourSum], cancel: &AtomicBool) {
        dispatch!(level, simd => self.take_in_batches(simd, askers, table, cancel));
    }

    #[inline(always)]
    fn take_in_batches<S: Simd>(
        &self,
        simd: S,
        askers: &[Member],
        table: &mut [NeighbourSum],
        cancel: &AtomicBool,
    ) {
        let radius = self.rules.iter().map(|question| question.view.radius).fold(0.0, f32::max);
        let (rows, columns) = (self.among.grid.rows, self.among.grid.columns);
        let (row_reach, column_reach) = (rows.reach(radius), columns.reach(radius));
        let width = table.len() / askers.len();
        let (blank, _) = observer(simd, &askers[..1]).look_at::<true>(&askers[0], None);
        let sums = vec![[blank.distance_squared; 3]; self.rules.len()];
        let mut work = Work { shortlist: [(blank, Vec2::ZERO); SHORTLIST], sums };
        let oneself = f32::from(self.among.holds(&askers[0]));

        let mut done = 0;
        while done < askers.len() && !cancel.load(Ordering::Relaxed) {
            let (askers, row, [left, right]) =
                self.next_batch(&askers[done..askers.len().min(done + S::f32s::LEN)]);
            let batch = Batch {
                observer: observer(simd, askers),
                rows: rows.around(row, row, row_reach),
                columns: columns.around(left, right, column_reach),
                radius,
                period: self.among.bounds.period().filter(|&size| near_seam(askers, radius, size)),
            };
            // Telling apart two on one point costs a third of a scan, so it waits until there are some.
            if self.scan::<S, false>(&batch, &mut work).0.simd_gt(oneself).any_true() {
                self.scan::<S, true>(&batch, &mut work);
            }
            for (question, [count, x, y]) in self.rules.iter().zip(&work.sums) {
                for (lane, row) in table[done * width..].chunks_mut(width).take(askers.len()).enumerate() {
                    row[question.column] =
                        NeighbourSum { count: count.0[lane], sum: Vec2::new(x.0[lane], y.0[lane]) };
                }
            }
            done += askers.len();
        }
    }

    /// The first few askers that stand close together in one row, with that row and their columns.
    #[inline(always)]
    fn next_batch<'m>(&self, askers: &'m [Member]) -> (&'m [Member], usize, [usize; 2]) {
        let grid = &self.among.grid;
        let first = askers[0].body.position;
        let (row, column) = (grid.rows.cell(first.y), grid.columns.cell(first.x));
        let (mut left, mut right, mut count) = (column, column, 1);
        for asker in &askers[1..] {
            let next = grid.columns.cell(asker.body.position.x);
            if grid.rows.cell(asker.body.position.y) != row || next.abs_diff(column) > WIDEST_BATCH {
                break;
            }
            (left, right, count) = (left.min(next), right.max(next), count + 1);
        }
        (&askers[..count], row, [left, right])
    }

    /// Shows the batch everyone in its cells. Gives how many each lane found on its own point.
    #[inline(always)]
    fn scan<S: Simd, const TIES: bool>(&self, batch: &Batch<S>, work: &mut Work<Lanes<S>>) -> Lanes<S> {
        let zero = batch.observer.id.splat(0.0);
        let (mut listed, mut on_one_point) = (0, zero);
        work.sums.fill([zero; 3]);
        for run in self.among.runs(batch.rows.clone(), batch.columns.clone()) {
            for other in run {
                let (relative, tie) = batch.observer.look_at::<TIES>(other, batch.period);
                on_one_point = on_one_point.plus_if(tie, zero.splat(1.0));
                // Always written, and kept only if someone is near: no branch to mispredict.
                work.shortlist[listed % SHORTLIST] = (relative, other.body.velocity);
                listed +=
                    usize::from(relative.distance_squared.0.simd_le(batch.radius * batch.radius).any_true());
                if listed == SHORTLIST {
                    self.add_up(&work.shortlist, &mut work.sums);
                    listed = 0;
                }
            }
        }
        self.add_up(&work.shortlist[..listed], &mut work.sums);
        on_one_point
    }

    #[inline(always)]
    fn add_up<N: Number>(&self, shortlist: &[Candidate<N>], sums: &mut [[N; 3]]) {
        for (question, sums) in self.rules.iter().zip(sums) {
            question.rule.add_up(question.view, shortlist, sums);
        }
    }
}

/// An asker for each lane, and where to look for them.
struct Batch<S: Simd> {
    observer: Observer<Lanes<S>>,
    rows: [Range<usize>; 2],
    columns: [Range<usize>; 2],
    radius: f32,
    period: Option<Vec2>,
}

struct Work<N> {
    shortlist: [Candidate<N>; SHORTLIST],
    /// For each question: the count, and the sum's x and y.
    sums: Vec<[N; 3]>,
}

/// Spare lanes repeat the last asker.
#[inline(always)]
fn observer<S: Simd>(simd: S, batch: &[Member]) -> Observer<Lanes<S>> {
    let mut parts = [Lanes::<S>(S::f32s::splat(simd, 0.0)); 5];
    for lane in 0..S::f32s::LEN {
        let Member { body, id } = batch[lane.min(batch.len() - 1)];
        let values = [body.position.x, body.position.y, body.heading.x, body.heading.y, id];
        for (part, value) in parts.iter_mut().zip(values) {
            part.0[lane] = value;
        }
    }
    let [x, y, ahead_x, ahead_y, id] = parts;
    Observer { position: Vector { x, y }, heading: Vector { x: ahead_x, y: ahead_y }, id }
}

/// Away from the edges, nobody in reach is nearer the other way round, so wrapping can be skipped.
#[inline(always)]
fn near_seam(batch: &[Member], radius: f32, size: Vec2) -> bool {
    let inner = size * 0.499 - radius;
    batch.iter().any(|asker| (asker.body.position - size / 2.0).abs().cmpge(inner).any())
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::math::random::{Rng, Seed};
    use crate::math::vector::direction;
    use crate::model::body::Body;
    use crate::model::environment::bounds::{Bounds, Edges};
    use crate::params::Choice;

    struct Repel;

    impl Rule for Repel {
        fn term<N: Number>(&self, neighbour: &Neighbour<N>) -> Vector<N> {
            neighbour.offset * (neighbour.distance_squared.recip() + neighbour.velocity.x)
        }
    }

    /// Tiny and huge worlds, vehicles on the seam, on one point and, if it is open, far outside.
    fn random_crowd(rng: &mut Rng) -> (Bounds, Vec<Body>) {
        let sides = [1.0, 30.0, 400.0, 100_000.0];
        let bounds = Bounds { size: vec2(rng.pick(&sides), rng.pick(&sides)), edges: rng.pick(Edges::ALL) };
        let spread = rng.pick(&[5.0, 200.0, 3000.0]);
        let mut bodies: Vec<Body> = Vec::new();
        for _ in 0..rng.pick(&[1, 2, 9, 150]) {
            let fresh = bounds.confine(vec2(rng.between(-spread, spread), rng.between(-spread, spread)), 0.0);
            let position =
                rng.pick(&[fresh, fresh, fresh, bodies.last().map_or(fresh, |last| last.position)]);
            bodies.push(Body::new(position, direction(rng.between(0.0, 360.0)) * 50.0));
        }
        (bounds, bodies)
    }

    fn random_sight(rng: &mut Rng) -> FieldOfView {
        FieldOfView::new(
            rng.pick(&[0.1, 4.0, 60.0, 900.0, 100_000.0]),
            rng.pick(&[40.0, 180.0, 270.0, 360.0]),
        )
    }

    #[test]
    fn the_search_equals_brute_force() {
        let mut pairs = 0;
        for seed in 0..300 {
            let mut rng = Seed(seed).rng();
            let (bounds, bodies) = random_crowd(&mut rng);
            let (view, mut index) = (random_sight(&mut rng), SpatialIndex::default());
            index.fill(&bodies, 0, bounds, random_sight(&mut rng).radius);
            for me in &index.members {
                let found: Vec<usize> = index.seen_by(me, view).map(|(other, _)| other.id as usize).collect();
                pairs += found.len();
                for (id, other) in bodies.iter().enumerate() {
                    let offset = bounds.offset(me.body.position, other.position);
                    let bearing = me.body.heading.angle_between(offset).to_degrees().abs();
                    let tie =
                        bounds.period().is_some() && (offset.abs() * 2.0).cmpge(bounds.size * 0.9999).any();
                    let unsure = offset.length() < 2e-3 || tie || (bearing - view.angle / 2.0).abs() < 0.1;
                    let expected = id != me.id as usize
                        && offset.length() <= view.radius
                        && (view.angle == 360.0 || bearing <= view.angle / 2.0);
                    let times = found.iter().filter(|&&found| found == id).count();
                    let excused = unsure && view.angle < 360.0 && times < 2;
                    assert!(times == usize::from(expected) || excused, "seed {seed}, {} and {id}", me.id);
                }
            }
        }
        assert!(pairs > 100_000, "the scenes were too sparse to prove anything");
    }

    fn instruction_sets() -> Vec<Level> {
        let best = Level::new();
        let mut levels = vec![Level::baseline(), best];
        #[cfg(target_arch = "x86_64")]
        levels.extend(best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)));
        levels.shrink_to_fit();
        levels
    }

    #[test]
    fn every_instruction_set_gives_the_bits_of_the_plain_sum() {
        for seed in 0..200 {
            let mut rng = Seed(seed).rng();
            let (bounds, bodies) = random_crowd(&mut rng);
            let sights = [random_sight(&mut rng), random_sight(&mut rng)];
            let mut index = SpatialIndex::default();
            index.fill(&bodies, 0, bounds, rng.pick(&sights).radius);
            let plain = |me| sights.map(|view| NeighbourSum::one_by_one(&Repel, index.seen_by(me, view)));
            let expected: Vec<NeighbourSum> = index.members.iter().flat_map(plain).collect();
            let rules =
                (0..2).map(|column| RuleQuery { rule: Repel, view: sights[column], column }).collect();
            let query = BatchQuery { among: &index, rules };
            for level in instruction_sets() {
                let mut table = vec![NeighbourSum::default(); expected.len()];
                query.fill(level, &index.members, &mut table, &AtomicBool::new(false));
                assert_eq!(table, expected, "seed {seed}, {level:?}");
            }
        }
    }
}
