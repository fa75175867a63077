//! A flocking rule is a sum over neighbours. It gives its one term, and this file does the adding:
//! plainly for one vehicle, and without branches for a register of them.

use glam::Vec2;

use super::view::{FieldOfView, Member, RelativePosition};
use crate::math::lanes::{Number, Vector};

/// What a rule may know of one neighbour.
pub struct Neighbour<N> {
    pub offset: Vector<N>,
    pub distance_squared: N,
    pub velocity: Vector<N>,
}

impl<N: Number> Neighbour<N> {
    #[inline(always)]
    fn new(relative: &RelativePosition<N>, velocity: Vec2) -> Self {
        let RelativePosition { offset, distance_squared, .. } = *relative;
        let velocity = Vector { x: offset.x.splat(velocity.x), y: offset.x.splat(velocity.y) };
        Self { offset, distance_squared, velocity }
    }
}

pub trait Rule {
    /// What one neighbour adds to the sum.
    fn term<N: Number>(&self, neighbour: &Neighbour<N>) -> Vector<N>;
}

/// How many neighbours one vehicle has, and the sum of a rule's terms for them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NeighbourSum {
    pub count: f32,
    pub sum: Vec2,
}

impl NeighbourSum {
    pub fn mean(&self) -> Option<Vec2> {
        if self.count > 0.0 { Some(self.sum / self.count) } else { None }
    }

    /// The plain sum, for one vehicle.
    pub fn one_by_one<'a>(
        rule: &impl Rule,
        seen: impl Iterator<Item = (&'a Member, RelativePosition<f32>)>,
    ) -> Self {
        seen.fold(Self::default(), |so_far, (other, relative)| {
            let term = rule.term(&Neighbour::new(&relative, other.body.velocity));
            Self { count: so_far.count + 1.0, sum: so_far.sum + Vec2::from(term) }
        })
    }
}

/// Someone whom at least one lane may see, and their velocity.
pub type Candidate<N> = (RelativePosition<N>, Vec2);

/// A [`NeighbourSum`] for each lane: the count, and the sum's x and y.
pub type LaneSums<N> = [N; 3];

/// A [`Rule`], or a choice among several that is made outside the loop.
pub trait AnyRule {
    /// Adds each candidate's term in those lanes that see it.
    fn add_up<N: Number>(&self, view: FieldOfView, shortlist: &[Candidate<N>], sums: &mut LaneSums<N>);
}

impl<R: Rule> AnyRule for R {
    #[inline(always)]
    fn add_up<N: Number>(&self, view: FieldOfView, shortlist: &[Candidate<N>], sums: &mut LaneSums<N>) {
        // Copied out, so that they stay in registers for the whole loop.
        let [mut count, mut x, mut y] = *sums;
        for (relative, velocity) in shortlist {
            let seen = view.takes_in(relative);
            let term = self.term(&Neighbour::new(relative, *velocity));
            // Chosen, and not multiplied by the mask: infinity times zero is NaN.
            count = count.plus_if(seen, count.splat(1.0));
            x = x.plus_if(seen, term.x);
            y = y.plus_if(seen, term.y);
        }
        *sums = [count, x, y];
    }
}
