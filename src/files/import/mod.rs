//! Makes a scene of a grid map or a track. Start at `any_file.rs`.

pub mod any_file;
mod grid_map;
mod point_table;
mod table_columns;
mod table_rows;
mod track;
