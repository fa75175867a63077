//! Swarms on the graphics card: one streak, drawn once for each body. It knows nothing of the rest of the stage.

mod renderer;
mod shader;
mod support;

pub use renderer::SwarmRenderer;
