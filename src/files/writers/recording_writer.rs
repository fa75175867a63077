//! From a run to the JSON of a recording.

use super::scene_writer;
use crate::error::{Error, ErrorKind};
use crate::files::format::RECORDING_FORMAT;
use crate::files::readers::recording::File;
use crate::history::run::Recording;

pub fn to_json(recording: &Recording) -> Result<String, Error> {
    let Recording { scene, edits, end, hashes } = recording.clone();
    let file = File { format: RECORDING_FORMAT, scene: scene_writer::to_toml(&scene), end, edits, hashes };
    match serde_json::to_string(&file) {
        Ok(json) => Ok(json + "\n"),
        Err(cause) => {
            Err(Error::new(ErrorKind::Unwritable, format!("the recording cannot be written: {cause}")))
        }
    }
}
