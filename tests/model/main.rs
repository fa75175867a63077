//! The model against other programs, against results on paper, and against the classic faults.

mod combining;
mod common;
mod faults;
mod library;
mod marks;
mod memory;
mod paper;
mod peers;
mod pinned;
mod scripts;
mod worlds;
