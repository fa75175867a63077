//! How much of each thing a scene may have.

use crate::error::Error;
use crate::text::thousands;

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    what: &'static str,
}

pub const VEHICLES: Limit = Limit { most: 1_000_000, what: "vehicles" };
pub const GROUPS: Limit = Limit { most: 64, what: "groups" };
pub const LINKS: Limit = Limit { most: 32, what: "links a chain" };
pub const POINTS: Limit = Limit { most: 10_000, what: "points a path or wall" };
pub const SOLIDS: Limit = Limit { most: 10_000, what: "obstacles and wall segments" };
pub const CELLS: Limit = Limit { most: 1_000_000, what: "field cells" };
pub const PATHS: Limit = Limit { most: 256, what: "paths" };
pub const FIELDS: Limit = Limit { most: 64, what: "fields" };
pub const HILLS: Limit = Limit { most: 200, what: "hills a field" };
pub const STROKES: Limit = Limit { most: 10_000, what: "painted strokes a field" };

impl Limit {
    pub fn admit(self, count: usize) -> Result<(), Error> {
        if count <= self.most {
            return Ok(());
        }
        Err(Error::from(format!("over the limit of {} {}", thousands(self.most), self.what)))
    }
}
