//! Everything that stands still: edges, solids, paths and fields. It knows nothing of steering.

pub mod bounds;
mod box_tree;
mod capsule;
pub mod cell_grid;
pub mod field;
pub mod hill;
mod lookup;
pub mod path;
mod segment_tree;
pub mod solids;
mod terrain;

pub use lookup::Environment;
