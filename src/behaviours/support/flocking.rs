//! What separation, cohesion and alignment have in common.

use crate::model::neighbours::index::EVERYWHERE;
use crate::model::neighbours::rule::Rule;
use crate::model::neighbours::view::FieldOfView;
use crate::params::{GroupName, Range};

/// The values that `nearest` may have.
pub const NEAREST: Range = 0.0..=1000.0;

/// A rule that counts its neighbours looks as far as it must to find them.
pub fn view_for(radius: f32, angle: f32, nearest: usize) -> FieldOfView {
    FieldOfView::new(if nearest > 0 { EVERYWHERE } else { radius }, angle)
}

/// A behaviour that sums a [`Rule`] over its neighbours.
pub trait Flocking: Rule {
    /// Which group it looks at, and how far and wide.
    fn neighbourhood(&self) -> (&GroupName, FieldOfView);

    /// How many of the nearest count. At 0, all that it sees do.
    fn nearest(&self) -> usize;

    /// Whether a neighbour that touches the body counts, even in the blind spot. It needs [`Rule::MAY_FEEL`].
    fn feels_touch(&self) -> bool {
        Self::MAY_FEEL
    }

    /// Its whole view, where the bodies touch at a distance of `both_radii`.
    fn view(&self, both_radii: f32) -> FieldOfView {
        let (_, view) = self.neighbourhood();
        if Self::MAY_FEEL && self.feels_touch() { view.feeling_within(both_radii) } else { view }
    }
}
