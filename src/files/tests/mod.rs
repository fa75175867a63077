//! Properties of the formats.

mod claims;
mod common;
mod drafts;
#[cfg(feature = "gui")]
mod fragments;
mod growth;
mod marking;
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
