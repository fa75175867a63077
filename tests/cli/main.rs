//! The real binary, without a display.

mod claims;
mod commands;
mod docs;
mod experiments;
mod folder;
mod import;
mod input;
mod lessons;
mod licences;
mod marking;
mod recordings;
mod scripts;
