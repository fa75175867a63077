//! Everything in the viewport is a picture, shapes with roles, before it is pixels. The window and an
//! exported figure paint the same one. It is measured in points, with y down, and knows nothing of egui.

#[cfg(test)]
mod clipping_tests;
pub mod compose;
pub mod context;
pub mod layers;
pub mod primitives;
#[cfg(test)]
mod tests;
