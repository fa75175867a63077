//! A recording: one JSON file with the scene, the edits, and hashes of the state to check a replay by.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::format::{FORMAT, check_format};
use super::origin::Origin;
use super::{recording_check, scene_reader, scene_writer};
use crate::error::{Error, ErrorKind};
use crate::history::run::Recording;
use crate::sim::edit::Edit;

pub const EXTENSION: &str = "steerlab";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u64,
    scene: String,
    end: u64,
    edits: Vec<(u64, Edit)>,
    hashes: Vec<(u64, u32)>,
}

/// What every format has.
#[derive(Deserialize)]
struct Version {
    format: f64,
}

pub fn to_json(recording: &Recording) -> Result<String, Error> {
    let Recording { scene, edits, end, hashes } = recording.clone();
    let file = File { format: FORMAT, scene: scene_writer::to_toml(&scene), end, edits, hashes };
    match serde_json::to_string(&file) {
        Ok(json) => Ok(json + "\n"),
        Err(cause) => {
            Err(Error::new(ErrorKind::Unwritable, format!("the recording cannot be written: {cause}")))
        }
    }
}

pub fn parse(name: &str, text: &str) -> Result<Recording, Error> {
    let broken = |cause: serde_json::Error| {
        Error::new(ErrorKind::Syntax, format!("not a whole recording: {cause}")).on_line(name, cause.line())
    };
    // The version first: a newer file may have any shape.
    let version: Version = serde_json::from_str(text).map_err(broken)?;
    check_format(version.format).map_err(|error| error.about(name))?;

    let File { scene, end, edits, hashes, .. } = serde_json::from_str(text).map_err(broken)?;
    let scene = scene_reader::parse(&format!("{name} (its scene)"), &scene, &Origin::Nowhere)?;
    let recording = Recording { scene: Arc::new(scene), edits, end, hashes };
    recording_check::check(&recording).map_err(|error| error.about(name))?;
    Ok(recording)
}
