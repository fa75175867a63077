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
    /// Whether a neighbour may count by touch. If not, the search need not ask.
    const MAY_FEEL: bool = false;
    /// Whether it needs the number of its neighbours, as a mean does. If not, the shared search leaves that at 0.
    const NEEDS_COUNT: bool = true;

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

/// A [`NeighbourSum`] for each lane.
#[derive(Clone, Copy)]
pub struct LaneSums<N> {
    pub count: N,
    pub sum: Vector<N>,
}

/// A rule and its field of view.
#[derive(Clone)]
pub struct RuleQuery<R> {
    pub rule: R,
    pub view: FieldOfView,
    /// The column of the table of sums that it fills; none, if it only stands in for a rule that is not wanted.
    pub column: Option<usize>,
}

impl<R> RuleQuery<R> {
    fn wanted_view(&self) -> Option<FieldOfView> {
        self.column.and(Some(self.view))
    }
}

impl<R: Default> Default for RuleQuery<R> {
    fn default() -> Self {
        Self { rule: R::default(), view: FieldOfView::all_round(0.0), column: None }
    }
}

impl<N: Number> LaneSums<N> {
    /// Adds another vehicle's term in those lanes that see it.
    #[inline(always)]
    fn add<R: Rule>(&mut self, rule: &R, view: FieldOfView, relative: &RelativePosition<N>, velocity: Vec2) {
        let seen = if R::MAY_FEEL { view.takes_in(relative) } else { view.sees(relative) };
        let term = rule.term(&Neighbour::new(relative, velocity));
        // Chosen, and not multiplied by the mask: infinity times zero is NaN.
        self.sum.x = self.sum.x.plus_if(seen, term.x);
        self.sum.y = self.sum.y.plus_if(seen, term.y);
        if R::NEEDS_COUNT {
            self.count = self.count.plus_if(seen, self.count.splat(1.0));
        }
    }
}

/// The views of three rules that share a search.
#[derive(Clone, Copy)]
pub struct Views([FieldOfView; 3]);

/// What three views have in common. A test that they share need be made only once.
#[derive(Clone, Copy)]
pub enum Likeness {
    Nothing,
    Angle,
    /// All have one angle, and the second and third are the same view.
    AngleAndLastTwo,
}

impl Views {
    pub fn widest_radius(self) -> f32 {
        self.0.iter().map(|view| view.radius).fold(0.0, f32::max)
    }

    pub fn likeness(self) -> Likeness {
        let [first, second, third] = self.0;
        if first.angle != second.angle || first.angle != third.angle {
            Likeness::Nothing
        } else if second == third {
            Likeness::AngleAndLastTwo
        } else {
            Likeness::Angle
        }
    }

    /// The same views, written so that the compiler can see what they have in common.
    #[inline(always)]
    pub fn sharing(self, likeness: Likeness) -> Self {
        let [first, second, third] = self.0;
        match likeness {
            Likeness::Nothing => self,
            Likeness::Angle => Self([first, second.as_wide_as(first), third.as_wide_as(first)]),
            Likeness::AngleAndLastTwo => Self([first, second.as_wide_as(first), second.as_wide_as(first)]),
        }
    }
}

/// Three rules that share a search. Each has a type of its own, so that all their terms are compiled into
/// one loop, and their sums stay in registers. Adding up one that is not wanted costs less than asking would.
#[derive(Clone, Default)]
pub struct Rules<A, B, C> {
    pub first: RuleQuery<A>,
    pub second: RuleQuery<B>,
    pub third: RuleQuery<C>,
}

impl<A: Rule, B: Rule, C: Rule> Rules<A, B, C> {
    #[inline(always)]
    pub fn add<N: Number>(
        &self,
        Views(views): Views,
        relative: &RelativePosition<N>,
        velocity: Vec2,
        sums: &mut [LaneSums<N>; 3],
    ) {
        sums[0].add(&self.first.rule, views[0], relative, velocity);
        sums[1].add(&self.second.rule, views[1], relative, velocity);
        sums[2].add(&self.third.rule, views[2], relative, velocity);
    }

    pub fn columns(&self) -> [Option<usize>; 3] {
        [self.first.column, self.second.column, self.third.column]
    }

    /// A rule that is not wanted borrows the view of the last that is, and so adds no test of its own.
    pub fn views(&self) -> Views {
        let wanted = [self.first.wanted_view(), self.second.wanted_view(), self.third.wanted_view()];
        let last = wanted.into_iter().flatten().last().unwrap_or(self.first.view);
        Views(wanted.map(|view| view.unwrap_or(last)))
    }
}
