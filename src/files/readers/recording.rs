//! A recording: one JSON file with the scene, the edits, and hashes of the state to check a replay by.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{migration, recording_check, scene_reader};
use crate::error::{Error, ErrorKind};
use crate::files::foreign;
use crate::files::format::check_recording_format;
use crate::files::origin::Origin;
use crate::history::run::Recording;
use crate::sim::edit::Edit;

pub const EXTENSION: &str = "steerlab";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub format: u64,
    pub scene: String,
    pub end: u64,
    pub edits: Vec<(u64, Edit)>,
    pub hashes: Vec<(u64, u32)>,
}

/// What every format has.
#[derive(Deserialize)]
struct Version {
    format: f64,
}

pub fn parse(name: &str, text: &str) -> Result<Recording, Error> {
    let broken = |cause: serde_json::Error| {
        if !foreign::has_keys_of_recording(text)
            && !cause.is_eof()
            && let Some(error) = foreign::identify(text)
        {
            return error.about(name);
        }
        Error::new(ErrorKind::Syntax, format!("not a whole recording: {cause}")).on_line(name, cause.line())
    };
    // The version first: a newer file may have any shape.
    let version: Version = serde_json::from_str(text).map_err(broken)?;
    check_recording_format(version.format).map_err(|error| error.about(name))?;

    let File { format, scene, end, edits, hashes } = serde_json::from_str(text).map_err(broken)?;
    let scene = scene_reader::parse(&format!("{name} (its scene)"), &scene, &Origin::Nowhere)?;
    let mut recording = Recording { scene: Arc::new(scene), edits, end, hashes };
    if format == 1 {
        migration::from_format_1(&mut recording).map_err(|error| error.about(name))?;
    }
    recording_check::check(&recording).map_err(|error| error.about(name))?;
    Ok(recording)
}
