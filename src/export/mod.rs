//! Tables, figures and the reference page, made without a window. It knows nothing of who asks for them.

pub mod csv;
pub mod explanation;
pub mod figure;
pub mod figure_writer;
mod gif;
pub mod illustration;
pub mod marks;
mod page_pictures;
pub mod plot;
mod raster;
pub mod reference;
pub mod run_sheet;
pub mod svg;
#[cfg(test)]
mod tests;
