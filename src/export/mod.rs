//! Tables, figures and the reference page, made without a window.

pub mod csv;
pub mod explanation;
pub mod figure;
pub mod reference;
pub mod svg;
