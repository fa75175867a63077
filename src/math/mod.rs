//! Vectors, rectangles, half-planes, random numbers and SIMD lanes. It knows nothing of vehicles or scenes.

pub mod half_planes;
pub mod lanes;
pub mod random;
pub mod rect;
pub mod vector;
