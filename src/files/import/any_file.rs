//! Tells a map from a track by the contents, since extensions get changed and hidden.

use super::{grid_map, point_table, track};
use crate::error::{Error, ErrorKind};
use crate::scene::data::Scene;

pub struct Imported {
    pub scene: Scene,
    /// What was made of the file, and what was assumed.
    pub summary: String,
}

/// Whether importing it is worth a try.
pub fn looks_importable(text: &str) -> bool {
    grid_map::is_one(text) || point_table::is_one(text)
}

/// `scale` is the pixels to a tile, or to a unit of a track. With none, one is chosen.
pub fn import(title: &str, text: &str, scale: Option<f32>) -> Result<Imported, Error> {
    let (mut scene, summary) = if grid_map::is_one(text) {
        grid_map::read(text, scale)?
    } else if text.trim_start().starts_with("version 1") && text.contains(".map") {
        return Err(Error::new(
            ErrorKind::Syntax,
            "is a Moving AI list of routes: import the .map that it names",
        ));
    } else {
        track::from_table(point_table::read(text)?, scale)?
    };
    scene.title = title.to_owned();
    scene.number_links();
    scene.validate()?;
    Ok(Imported { scene, summary })
}
