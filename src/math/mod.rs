//! Vectors, rectangles, random numbers and SIMD lanes. It knows nothing of vehicles or scenes.

pub mod lanes;
pub mod random;
pub mod rect;
pub mod vector;
