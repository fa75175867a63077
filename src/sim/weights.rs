//! The weights that scripts give the links of their chain, for one batch of vehicles.

use crate::behaviours::support::output::Weighting;
use crate::model::neighbours::view::Member;
use crate::scene::link::Link;

/// For each link, a weight for each row of the batch; or none, while no script has touched that link.
#[derive(Default)]
pub struct Weights(Vec<Vec<f32>>);

impl Weights {
    /// `weightings` are in the order of the members. Of two scripts that weigh one link, the later wins.
    pub fn take_in(&mut self, weightings: &mut Vec<Weighting>, members: &[Member], chain: &[Link]) {
        self.0.resize(chain.len(), Vec::new());
        let mut row = 0;
        for Weighting { vehicle, link, weight } in weightings.drain(..) {
            while members[row].id != vehicle {
                row += 1;
            }
            self.0[link].resize(members.len(), chain[link].settings.weight);
            self.0[link][row] = weight;
        }
    }

    pub fn of_link(&self, link: usize) -> &[f32] {
        self.0.get(link).map_or(&[], Vec::as_slice)
    }
}
