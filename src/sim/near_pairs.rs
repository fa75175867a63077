//! Finds the pairs of circles that overlap.

use crate::model::body::Body;
use crate::model::environment::bounds::Bounds;
use crate::model::neighbours::index::SpatialIndex;
use crate::model::neighbours::view::FieldOfView;

/// For up to this many, sorting them along x is quicker than filling a grid.
const MAX_SORTED: usize = 500;
/// With more pairs than this for each circle, they are a heap, and the search is given up.
const MAX_PAIRS_EACH: usize = 8;

/// Round each body, with the radius in the same place of the other list.
pub struct Circles<'a> {
    pub bodies: &'a [Body],
    pub radii: &'a [f32],
    pub bounds: Bounds,
}

/// Two places in those lists, the lower first.
pub type Pair = [usize; 2];

impl Circles<'_> {
    /// Nothing, if there are no circles or too many pairs.
    pub fn overlapping_pairs(&self) -> Option<Vec<Pair>> {
        if self.radii.len() <= MAX_SORTED { self.pairs_by_sorting() } else { self.pairs_by_grid() }
    }

    pub fn distance(&self, [a, b]: Pair) -> f32 {
        self.bounds.offset(self.bodies[a].position, self.bodies[b].position).length()
    }

    fn pair_if_overlapping(&self, a: usize, b: usize) -> Option<Pair> {
        let pair = [a.min(b), a.max(b)];
        (self.distance(pair) < self.radii[a] + self.radii[b]).then_some(pair)
    }

    fn is_a_heap(&self, pairs: &[Pair]) -> bool {
        pairs.len() > MAX_PAIRS_EACH * self.radii.len()
    }

    /// Each looks to its right, until the next is too far off.
    fn pairs_by_sorting(&self) -> Option<Vec<Pair>> {
        let largest = self.radii.iter().copied().reduce(f32::max)?;
        let mut row: Vec<(f32, usize)> = self.bodies.iter().map(|body| body.position.x).zip(0..).collect();
        row.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
        let count = row.len();
        // Beyond a wrapping edge, the row begins again.
        if let Some(period) = self.bounds.period() {
            let again: Vec<(f32, usize)> = row.iter().map(|&(x, place)| (x + period.x, place)).collect();
            row.extend(again);
        }

        let mut pairs = Vec::new();
        for (turn, &(x, me)) in row[..count].iter().enumerate() {
            for &(other_x, other) in &row[turn + 1..] {
                if other == me || other_x - x > self.radii[me] + largest {
                    break;
                }
                pairs.extend(self.pair_if_overlapping(me, other));
            }
        }
        // In a narrow world, two can find each other both ways round.
        pairs.sort_unstable();
        pairs.dedup();
        (!self.is_a_heap(&pairs)).then_some(pairs)
    }

    /// The larger of a pair finds the smaller, so one giant does not make everyone search widely.
    fn pairs_by_grid(&self) -> Option<Vec<Pair>> {
        let smallest = self.radii.iter().copied().reduce(f32::min)?;
        let mut index = SpatialIndex::default();
        index.fill(self.bodies, 0, self.bounds, 4.0 * smallest);

        let mut pairs = Vec::new();
        for member in &index.members {
            let me = member.id as usize;
            for (seen, _) in index.seen_by(member, FieldOfView::all_round(2.0 * self.radii[me])) {
                let other = seen.id as usize;
                if (self.radii[other], other) < (self.radii[me], me) {
                    pairs.extend(self.pair_if_overlapping(me, other));
                }
            }
            if self.is_a_heap(&pairs) {
                return None;
            }
        }
        Some(pairs)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::model::environment::bounds::Edges;

    #[test]
    fn both_searches_find_what_trying_every_pair_finds() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
        for edges in [Edges::Wrap, Edges::Open].repeat(100) {
            let size = vec2(random.random_range(20.0..300.0), 900.0);
            let mut bodies = Vec::new();
            let mut radii = Vec::new();
            for _ in 0..40 {
                let position = size * vec2(random.random(), random.random());
                bodies.push(Body { position, ..Body::default() });
                radii.push(random.random_range(1.0..30.0));
            }
            let circles = Circles {
                bodies: &bodies,
                radii: &radii,
                bounds: Bounds { size, edges, ..Bounds::default() },
            };
            let every_pair = (0..40).flat_map(|a| (a + 1..40).map(move |b| [a, b]));
            let expected: Vec<Pair> =
                every_pair.filter(|&[a, b]| circles.distance([a, b]) < radii[a] + radii[b]).collect();

            let mut by_grid = circles.pairs_by_grid().unwrap();
            by_grid.sort_unstable();
            assert_eq!(by_grid, expected);
            assert_eq!(circles.pairs_by_sorting().unwrap(), expected);
        }
    }
}
