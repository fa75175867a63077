//! Everything that stands still: edges, solids, paths, fields and zones. It knows nothing of steering.

pub mod a_star;
pub mod bounds;
mod box_tree;
mod capsule;
pub mod cell_grid;
mod dijkstra;
pub mod field;
pub mod flow;
pub mod hill;
mod lookup;
pub mod obstacle;
mod patch_grid;
pub mod path;
mod segment_tree;
pub mod solids;
pub mod terrain;
mod textbook_terrain;
pub mod tile_map;
pub mod walk_grid;
pub mod wall;
pub mod zone;

pub use lookup::{Environment, named_or_first};
