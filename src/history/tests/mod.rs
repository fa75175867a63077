//! Properties of the whole simulation, mostly over seeded random scenes and edits.

mod budget;
mod comparing;
#[cfg(feature = "export")]
mod extreme_scene;
mod extremes;
mod latest_scene;
mod reasons;
mod rewinding;
mod scenes;
mod script_failures;
mod stepping;

#[cfg(feature = "export")]
pub use extreme_scene::extreme_scene;
#[cfg(feature = "export")]
pub use scenes::{live, random_scene};
