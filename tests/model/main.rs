//! The model against other programs, against results on paper, and against the classic faults.

#![allow(clippy::disallowed_methods, reason = "a check needs no exact bits")]

mod bodies;
mod combining;
mod common;
mod crowd_measures;
mod decisions;
mod faults;
mod library;
mod marks;
mod memory;
mod metres;
mod paper;
mod peers;
mod pinned;
mod routes;
mod scripts;
mod threats;
mod turnover;
mod worlds;
