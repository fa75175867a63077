//! Everything in the viewport is a picture, shapes with roles, before it is pixels. The window and an
//! exported figure paint the same one. It is measured in points, with y down, and knows nothing of egui.

pub mod bands;
#[cfg(all(test, feature = "script"))]
mod calm_tests;
pub mod chart;
#[cfg(test)]
mod chart_tests;
#[cfg(test)]
mod clipping_tests;
#[cfg(all(test, feature = "script"))]
mod colour_tests;
pub mod compose;
pub mod context;
pub mod continuity;
mod focus;
#[cfg(test)]
mod given_tests;
pub mod layers;
pub mod layout;
#[cfg(all(test, feature = "script"))]
mod legibility_tests;
mod link_colours;
#[cfg(all(test, feature = "script"))]
mod plain_tests;
pub mod primitives;
pub mod request;
pub mod scales;
#[cfg(all(test, feature = "script"))]
mod sight_tests;
mod sliding;
#[cfg(test)]
mod tests;
