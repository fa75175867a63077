//! Properties of the formats.

mod claims;
mod common;
#[cfg(feature = "gui")]
mod fragments;
mod growth;
mod messages;
#[cfg(feature = "script")]
mod migration;
mod pasting;
mod reading;
mod recordings;
mod saving;
#[cfg(feature = "script")]
mod scripts;
mod sizes;
