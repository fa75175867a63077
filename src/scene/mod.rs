//! A scene as plain data: what a file says, and the changes that can be made to it.
//! Nothing here steps, and it knows nothing of files.

pub mod additions;
pub mod address;
mod apply;
pub mod change;
pub mod claim;
pub mod combine;
pub mod contrast;
pub mod counterparts;
pub mod data;
pub mod differences;
pub mod experiment;
mod experiment_checks;
pub mod group;
pub mod limits;
pub mod link;
pub mod machine;
pub mod measure;
pub mod permission;
pub mod quantity;
mod rename;
pub mod scripts;
pub mod shared_list;
mod states;
pub mod subject;
pub mod target;
pub mod task;
pub mod validate;
pub mod view;
mod warnings;
