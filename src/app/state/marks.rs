//! A class that is being marked in the window.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::engine::marking::MarkingJob;
use crate::files::origin::Origin;
use crate::scene::data::Scene;

pub struct Marks {
    pub task: Arc<Scene>,
    pub task_name: String,
    /// A task that is handed out fails, so one that passes is likely a student's file.
    pub passes_already: bool,
    /// Its file, which is not to be marked if it lies among the hand-ins.
    pub task_file: Option<PathBuf>,
    /// Nothing, until the hand-ins have been chosen.
    pub job: Option<MarkingJob>,
    /// The document that the last run to be opened became.
    pub opened: Option<Origin>,
    /// Its row, unless other hand-ins have been chosen since.
    pub opened_row: Option<usize>,
}
