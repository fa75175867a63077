//! Behaviours and fields that are written in Rhai.

mod attempts;
mod basics;
mod bench;
mod limits;
mod powers;
