//! What passes between the window and the engine's thread.

use std::sync::Arc;

use glam::Vec2;

use crate::error::Error;
use crate::history::log::Gesture;
use crate::history::run::Recording;
use crate::history::session::{ScriptFailure, Session};
use crate::history::snapshot::Snapshot;
use crate::scene::change::Change;
use crate::scene::contrast::Contrast;
use crate::scene::data::Scene;
use crate::scene::quantity::Quantity;
use crate::scene::view::LeftAlone;
use crate::sim::target::Pointer;
use crate::teaching::lesson::Cue;

pub enum Command {
    /// Begins another document's run.
    Open(Setup),
    /// Begins the same document's run afresh, in a way that Undo can take back.
    Restore(Setup),
    Point(Pointer),
    /// For the sources that add at a click.
    Click(Vec2),
    Change(Change, Gesture),
    Seek(u64),
    StepBy(i64),
    Undo,
    Redo,
    GoLive(Gesture),
    Restart {
        keep_ghost: bool,
    },
    /// Restarts with other values, as one undo.
    RestartFrom {
        scene: Arc<Scene>,
        keep_ghost: bool,
    },
    /// After a restart, runs to where a lesson's page begins, and waits for its cue again.
    RunUp {
        start_at: f32,
        cue: Option<Cue>,
    },
    Compare,
    EndComparison,
    /// Hands over a copy of the session, to export from.
    CopySession(Box<dyn FnOnce(Session) + Send>),
}

/// How a run begins.
pub struct Setup {
    pub recording: Recording,
    /// B, if it begins as a comparison.
    pub compare_with: Option<Arc<Scene>>,
    /// The seconds to run before anything is shown.
    pub start_at: f32,
    pub cue: Option<Cue>,
}

impl Setup {
    pub fn of(recording: impl Into<Recording>) -> Self {
        Self { recording: recording.into(), compare_with: None, start_at: 0.0, cue: None }
    }
}

impl Command {
    /// Whether only the engine can tell what scene it leaves on show, and what a change would then do.
    pub fn moves_through_history(&self) -> bool {
        matches!(
            self,
            Self::Seek(_)
                | Self::StepBy(_)
                | Self::Undo
                | Self::Redo
                | Self::GoLive(_)
                | Self::Compare
                | Self::EndComparison
        )
    }

    pub fn begins_a_run(&self) -> bool {
        matches!(self, Self::Open(_) | Self::Restore(_))
    }

    /// Whether it is a later moment of the same drag, so that the earlier one need not be carried out.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        match (earlier, self) {
            (Self::Seek(_), Self::Seek(_)) => true,
            (Self::Point(Pointer::Move(_)), Self::Point(Pointer::Move(_))) => true,
            (
                Self::Change(Change::Set { part: earlier_part, key: earlier_key, .. }, earlier_gesture),
                Self::Change(Change::Set { part, key, .. }, gesture),
            ) => earlier_part == part && earlier_key == key && earlier_gesture == gesture,
            _ => false,
        }
    }
}

/// What the window wants to see.
#[derive(Clone, PartialEq)]
pub struct FrameQuery {
    pub selected: usize,
    pub measure: Quantity,
    pub trail_time: f32,
    pub whole_curve: bool,
    pub is_playing: bool,
}

/// One round of work for the engine.
pub struct Turn {
    pub commands: Vec<Command>,
    pub steps: u32,
    pub query: FrameQuery,
    /// Nothing, while the user is busy with the scene.
    pub unattended: Option<Unattended>,
}

/// What the scene may do by itself: the view's `left_alone` and `left_alone_after`.
#[derive(Clone, Copy)]
pub struct Unattended {
    pub action: LeftAlone,
    pub after: f32,
}

pub struct TurnResult {
    pub frame: Frame,
    pub events: EngineEvents,
}

/// Times and values.
pub type Curve = Vec<[f64; 2]>;

/// One finished step. The stage and every panel draw from the same one.
pub struct Frame {
    pub main: Snapshot,
    /// The queried measure.
    pub curve: Curve,
    pub other: Option<OtherRun>,
    /// The scene at the end of the timeline.
    pub latest_scene: Arc<Scene>,
    /// The last step that has been lived through.
    pub end: u64,
    pub marks: TimelineMarks,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The first step that differs from the recording.
    pub diverged: Option<u64>,
    /// The first step at which a recorded change could not be made.
    pub skipped_edit: Option<u64>,
    pub seconds_a_step: f64,
    /// If so, a terrain field is shown as it last was, and no step is taken until it is worked out.
    pub is_waiting_for_field: bool,
    pub history_bytes: usize,
}

/// A, in a comparison.
pub struct OtherRun {
    pub snapshot: Snapshot,
    pub curve: Curve,
    /// Whether it is a finished run, kept from before a restart.
    pub is_ghost: bool,
    /// What B has otherwise, by address.
    pub differences: Vec<String>,
    /// The same in plain words.
    pub contrast: Contrast,
}

impl Frame {
    pub fn is_replaying(&self) -> bool {
        self.main.world.step < self.end
    }

    pub fn is_comparing(&self) -> bool {
        self.other.as_ref().is_some_and(|other| !other.is_ghost)
    }
}

/// Where on the timeline something was done, as fractions of its length.
pub struct TimelineMarks {
    pub changes: Vec<f32>,
    pub pointer: Vec<f32>,
}

/// What happened during one turn.
#[derive(Default)]
pub struct EngineEvents {
    pub simulated_seconds: f64,
    pub cue_came: bool,
    /// Whether Undo or Redo went across a restore, to another run altogether.
    pub swapped_runs: bool,
    pub refusals: Vec<Error>,
    pub script_failures: Vec<ScriptFailure>,
    pub field_failure: Option<FieldFailure>,
    pub printed: Vec<String>,
}

/// A field's script has failed, and keeps the run from stepping.
pub struct FieldFailure {
    pub source: String,
    pub message: String,
    pub line: Option<usize>,
}
