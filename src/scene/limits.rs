//! How much of each thing a scene may have.

use crate::error::{Error, ErrorKind};
use crate::text::thousands;

#[derive(Clone, Copy, PartialEq)]
pub struct Limit {
    max: usize,
    what: &'static str,
}

pub const VEHICLES: Limit = Limit { max: 1_000_000, what: "vehicles" };
pub const GROUPS: Limit = Limit { max: 64, what: "groups" };
pub const LINKS: Limit = Limit { max: 32, what: "links a chain" };
pub const POINTS: Limit = Limit { max: 10_000, what: "points a path or wall" };
pub const SOLIDS: Limit = Limit { max: 10_000, what: "obstacles and wall segments" };
pub const CELLS: Limit = Limit { max: 1_000_000, what: "field cells" };
pub const SCRIPTED_CELLS: Limit = Limit { max: 10_000, what: "cells a scripted field" };
pub const PATHS: Limit = Limit { max: 256, what: "paths" };
pub const FIELDS: Limit = Limit { max: 64, what: "fields" };
pub const ZONES: Limit = Limit { max: 64, what: "zones" };
pub const SOURCES: Limit = Limit { max: 64, what: "sources" };
pub const STATES: Limit = Limit { max: 16, what: "states a group" };
pub const TRANSITIONS: Limit = Limit { max: 64, what: "transitions a group" };
pub const HILLS: Limit = Limit { max: 200, what: "hills a field" };
pub const STROKES: Limit = Limit { max: 10_000, what: "painted strokes a field" };
pub const CLAIMS: Limit = Limit { max: 10_000, what: "claims a scene or page" };
pub const EXPERIMENTS: Limit = Limit { max: 20, what: "experiments a scene or page" };
pub const PERMISSIONS: Limit = Limit { max: 64, what: "addresses that a task lets change" };
pub const SLIDERS: Limit = Limit { max: 64, what: "`sliders`" };

impl Limit {
    pub fn max(self) -> usize {
        self.max
    }

    pub fn check(self, count: usize) -> Result<(), Error> {
        if count <= self.max {
            return Ok(());
        }
        let message = format!("over the limit of {} {}", thousands(self.max), self.what);
        Err(Error::new(ErrorKind::OverLimit, message))
    }
}
