//! Everything that stands still: edges, solids, paths and fields. It knows nothing of steering.

pub mod bounds;
pub mod field;
mod lookup;
pub mod path;
pub mod solids;
pub mod terrain;

pub use lookup::Environment;
