//! What the side panel says of the inspected vehicle, steadied so that it can be read while the run plays.
//! While it is paused, this is exactly what the step on the stage gives.

use super::panels::Side;
use crate::analysis::breakdown::ForceBreakdown;
use crate::analysis::reason::Reason;
use crate::scene::link::LinkId;
use crate::sim::world::World;

/// In seconds. A sentence that is still true stays this long after there is a better one, so that a few odd
/// steps do not make it flicker. An untrue one goes at once.
const PATIENCE: f64 = 0.25;
/// Rows change places once a lower one's force is this many times a higher one's.
const CLEARLY_LARGER: f32 = 1.25;

/// Whose forces they are. For another, nothing that was said still holds.
#[derive(PartialEq)]
pub struct Subject {
    side: Option<Side>,
    id: usize,
    group: usize,
    /// The place and id of each link in the breakdown.
    links: Vec<(usize, LinkId)>,
}

impl Subject {
    pub fn of(breakdown: &ForceBreakdown, world: &World, side: Option<Side>) -> Self {
        let chain = &world.scene.groups[breakdown.group].chain;
        let links = breakdown.links.iter().map(|(each, _)| (each.link, chain[each.link].id)).collect();
        Self { side, id: breakdown.lasting_id, group: breakdown.group, links }
    }
}

pub struct Commentary {
    subject: Subject,
    step: u64,
    said: Reason,
    /// When that was last the best sentence, on the platform's clock.
    best_at: f64,
    /// Indices in the breakdown's `links`.
    rows: Vec<usize>,
}

impl Commentary {
    pub fn new(subject: Subject, breakdown: &ForceBreakdown, world: &World, now: f64) -> Self {
        let said = Reason::of(breakdown, world);
        Self { subject, step: world.step, said, best_at: now, rows: breakdown.largest_first() }
    }

    /// Whether it is about this vehicle, at an earlier moment of the same run.
    pub fn leads_up_to(&self, subject: &Subject, world: &World) -> bool {
        self.subject == *subject && self.step <= world.step
    }

    /// Takes in the next frame of a run that is playing.
    pub fn follow(&mut self, breakdown: &ForceBreakdown, world: &World, now: f64) {
        self.step = world.step;
        let reason = Reason::of(breakdown, world);
        let may_stay = now - self.best_at < PATIENCE && self.said.still_holds(breakdown, world);
        if reason == self.said || !may_stay {
            self.said = reason;
            self.best_at = now;
        }

        let sorted = breakdown.largest_first();
        let size = |index: usize| breakdown.links[index].0.applied.length();
        let has_same_rows =
            sorted.len() == self.rows.len() && sorted.iter().all(|index| self.rows.contains(index));
        let is_out_of_order = self.rows.windows(2).any(|pair| size(pair[1]) > size(pair[0]) * CLEARLY_LARGER);
        if !has_same_rows || is_out_of_order {
            self.rows = sorted;
        }
    }

    pub fn reason(&self) -> Reason {
        self.said
    }

    /// The indices in the breakdown's `links` of those with a row, largest first. The rest are idle.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }
}
