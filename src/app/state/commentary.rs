//! What the side panel says of the inspected vehicle, steadied so that it can be read while the run plays.
//! While it is paused, this is exactly what the step on the stage gives.

use super::panels::Side;
use crate::analysis::breakdown::ForceBreakdown;
use crate::analysis::reason::Reason;
use crate::scene::group::LinkId;
use crate::sim::world::World;

/// In seconds. A sentence stays for long enough to be read.
const READING_TIME: f64 = 0.8;
/// The next must have been true for this long, or a single odd step would get a sentence.
const SETTLING_TIME: f64 = 0.1;
/// If none has settled by this time, the present one will do.
const LONGEST_STAY: f64 = 1.2;
/// The rows change places no more often than this.
const SORTING_TIME: f64 = 1.5;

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
        Self { side, id: breakdown.id, group: breakdown.group, links }
    }
}

/// A value, and the time on the platform's clock since which it has held.
#[derive(Clone, Copy)]
struct Dated<T> {
    value: T,
    since: f64,
}

pub struct Commentary {
    subject: Subject,
    step: u64,
    said: Dated<Reason>,
    latest: Dated<Reason>,
    /// Indices in the breakdown's `links`.
    rows: Dated<Vec<usize>>,
}

impl Commentary {
    pub fn new(subject: Subject, breakdown: &ForceBreakdown, world: &World, now: f64) -> Self {
        let reason = Dated { value: Reason::of(breakdown, world), since: now };
        let rows = Dated { value: breakdown.largest_first(), since: now };
        Self { subject, step: world.step, said: reason, latest: reason, rows }
    }

    /// Whether it is about this vehicle, at an earlier moment of the same run.
    pub fn leads_up_to(&self, subject: &Subject, world: &World) -> bool {
        self.subject == *subject && self.step <= world.step
    }

    /// Takes in the next frame of a run that is playing.
    pub fn follow(&mut self, breakdown: &ForceBreakdown, world: &World, now: f64) {
        self.step = world.step;
        let reason = Reason::of(breakdown, world);
        if reason != self.latest.value {
            self.latest = Dated { value: reason, since: now };
        }
        let has_settled = now - self.latest.since >= SETTLING_TIME;
        let stay = if has_settled { READING_TIME } else { LONGEST_STAY };
        if reason != self.said.value && now - self.said.since >= stay {
            self.said = Dated { value: reason, since: now };
        }

        let sorted = breakdown.largest_first();
        if sorted != self.rows.value && now - self.rows.since >= SORTING_TIME {
            self.rows = Dated { value: sorted, since: now };
            return;
        }
        // A link that wakes gets a row at once, since its arrow is on the stage.
        for index in sorted {
            if !self.rows.value.contains(&index) {
                self.rows.value.push(index);
            }
        }
    }

    pub fn reason(&self) -> Reason {
        self.said.value
    }

    /// The indices in the breakdown's `links` of those with a row, largest first. The rest are idle.
    pub fn rows(&self) -> &[usize] {
        &self.rows.value
    }
}
