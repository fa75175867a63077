//! A recording: one JSON file with the scene, the edits, and hashes of the state to check a replay by.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::format::{FORMAT, check_format};
use super::origin::Origin;
use super::{atomic, scene_reader, scene_writer};
use crate::error::Error;
use crate::history::run::Recording;
use crate::scene::change::checked_start;
use crate::sim::edit::Edit;
use crate::sim::target::Pointer;

pub const EXTENSION: &str = "steerlab";
/// Eleven days at the highest step rate.
const MAX_STEPS: u64 = 1_000_000_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u64,
    scene: String,
    end: u64,
    edits: Vec<(u64, Edit)>,
    hashes: Vec<(u64, u32)>,
}

pub fn to_json(recording: &Recording) -> String {
    let Recording { scene, edits, end, hashes } = recording.clone();
    let file = File { format: FORMAT, scene: scene_writer::to_toml(&scene), end, edits, hashes };
    serde_json::to_string(&file).unwrap_or_default() + "\n"
}

pub fn save(recording: &Recording, path: &Path) -> Result<(), Error> {
    atomic::write(path, to_json(recording).as_bytes())
}

pub fn parse(name: &str, text: &str) -> Result<Recording, Error> {
    #[derive(Deserialize)]
    struct Version {
        format: f64,
    }
    let broken = |error: serde_json::Error| {
        Error::at(name, Some(error.line()), format!("not a whole recording: {error}"))
    };
    let refuse = |fault: String| Error::at(name, None, fault);
    // The version first: a newer file may have any shape.
    check_format(serde_json::from_str::<Version>(text).map_err(broken)?.format)
        .map_err(|error| error.about(name))?;
    let File { scene, end, edits, hashes, .. } = serde_json::from_str(text).map_err(broken)?;

    let in_order = edits.is_sorted_by_key(|(step, _)| *step) && hashes.is_sorted_by_key(|(step, _)| *step);
    if !in_order || end > MAX_STEPS || edits.last().is_some_and(|(step, _)| *step > end) {
        return Err(refuse(format!("its steps must be in order, up to an `end` of at most {MAX_STEPS}")));
    }
    for (step, edit) in &edits {
        if let Edit::Pointer(Pointer::Move(to) | Pointer::Jump(to)) = edit
            && !(to.abs().max_element() < 1e6 && to.is_finite())
        {
            checked_start(*to, glam::Vec2::ZERO)
                .map_err(|fault| refuse(format!("the pointer at step {step}: {fault}")))?;
        }
    }
    let scene = scene_reader::parse(&format!("{name} (its scene)"), &scene, &Origin::Nowhere)?.into();
    Ok(Recording { scene, edits, end, hashes })
}
