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

impl<R: Default> Default for RuleQuery<R> {
    fn default() -> Self {
        Self { rule: R::default(), view: FieldOfView::all_round(0.0), column: None }
    }
}

impl<R: Rule> RuleQuery<R> {
    /// Adds another vehicle's term in those lanes that see it.
    #[inline(always)]
    fn add<N: Number>(
        &self,
        relative: &RelativePosition<N>,
        velocity: Vec2,
        one_angle: Option<FieldOfView>,
        sums: &mut LaneSums<N>,
    ) {
        let view = self.view.as_wide_as(one_angle.unwrap_or(self.view));
        let seen = if R::MAY_FEEL { view.takes_in(relative) } else { view.sees(relative) };
        let term = self.rule.term(&Neighbour::new(relative, velocity));
        // Chosen, and not multiplied by the mask: infinity times zero is NaN.
        sums.count = sums.count.plus_if(seen, sums.count.splat(1.0));
        sums.sum.x = sums.sum.x.plus_if(seen, term.x);
        sums.sum.y = sums.sum.y.plus_if(seen, term.y);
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
    /// With their [`Self::one_angle`], the compiler sees that the three tests of the angle are one.
    #[inline(always)]
    pub fn add<N: Number>(
        &self,
        relative: &RelativePosition<N>,
        velocity: Vec2,
        one_angle: Option<FieldOfView>,
        sums: &mut [LaneSums<N>; 3],
    ) {
        self.first.add(relative, velocity, one_angle, &mut sums[0]);
        self.second.add(relative, velocity, one_angle, &mut sums[1]);
        self.third.add(relative, velocity, one_angle, &mut sums[2]);
    }

    pub fn columns(&self) -> [Option<usize>; 3] {
        [self.first.column, self.second.column, self.third.column]
    }

    pub fn widest_radius(&self) -> f32 {
        self.wanted_views().map(|view| view.radius).fold(0.0, f32::max)
    }

    /// A view as wide as that of every rule, if they are all equally wide.
    pub fn one_angle(&self) -> Option<FieldOfView> {
        let any = self.wanted_views().next()?;
        self.wanted_views().all(|view| view.angle == any.angle).then_some(any)
    }

    fn wanted_views(&self) -> impl Iterator<Item = FieldOfView> {
        let views = [self.first.view, self.second.view, self.third.view];
        views.into_iter().zip(self.columns()).filter_map(|(view, column)| column.and(Some(view)))
    }
}
