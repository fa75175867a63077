//! Why a step was not taken.

use super::world::World;
use crate::behaviours::support::output::ScriptError;
use crate::error::{Error, ErrorKind};

/// After any of them, the world is as it was before the step.
#[derive(Clone, Debug, PartialEq)]
pub enum StepError {
    Cancelled,
    /// The forces found so far are kept, and asking for the step again carries on from there.
    OutOfTime,
    Script {
        group: usize,
        /// The script's place in the group's chain.
        link: usize,
        error: ScriptError,
        /// What it printed on its way there.
        printed: Vec<String>,
    },
    /// A field's script has failed.
    Field {
        field: usize,
        error: ScriptError,
    },
}

impl StepError {
    /// Names a script by its file, or else by its link.
    pub fn describe(&self, world: &World) -> String {
        match self {
            Self::Cancelled | Self::OutOfTime => "cancelled".to_owned(),
            Self::Field { field, error } => format!("{}, {error}", world.scene.fields[*field].name),
            Self::Script { group, link, error, .. } => {
                let link = &world.scene.groups[*group].chain[*link];
                match link.script() {
                    Some(script) if !script.file.is_empty() => format!("{}, {error}", script.file),
                    _ => format!("{}, {error}", link.name()),
                }
            }
        }
    }

    /// The same words as [`Self::describe`], with their kind.
    pub fn to_error(&self, world: &World) -> Error {
        let kind = match self {
            Self::Cancelled | Self::OutOfTime => ErrorKind::Cancelled,
            Self::Script { .. } | Self::Field { .. } => ErrorKind::Script,
        };
        let line = match self {
            Self::Cancelled | Self::OutOfTime => None,
            Self::Script { error, .. } | Self::Field { error, .. } => error.line,
        };
        Error::new(kind, self.describe(world)).at_script_line(line)
    }
}
