//! The app driven through its own input handling, without a display.

mod authoring;
mod browser;
mod driver;
mod extremes;
mod files;
mod fingers;
mod fit;
mod layers;
mod left_alone;
mod lost_work;
mod messages;
mod monkey;
mod no_work_is_ever_lost;
mod resting;
mod scripts;
mod showing;
mod side_panel;
mod slides;
mod sweeps;
mod tasks;
mod teaching;
