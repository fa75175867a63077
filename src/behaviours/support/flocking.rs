//! What separation, cohesion and alignment have in common.

use crate::model::neighbours::rule::Rule;
use crate::model::neighbours::view::FieldOfView;
use crate::params::GroupName;

/// A behaviour that sums a [`Rule`] over its neighbours.
pub trait Flocking: Rule {
    /// Which group it looks at, and how far and wide.
    fn neighbourhood(&self) -> (&GroupName, FieldOfView);

    /// Whether a neighbour that touches the body counts, even in the blind spot.
    fn feels_touch(&self) -> bool {
        false
    }

    /// Its whole view, where the bodies touch at a distance of `both_radii`.
    fn view(&self, both_radii: f32) -> FieldOfView {
        let (_, view) = self.neighbourhood();
        if self.feels_touch() { view.feeling_within(both_radii) } else { view }
    }
}
