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
    /// The row whose run was last opened, and the document that it became.
    pub opened: Option<(usize, Origin)>,
}

impl Marks {
    pub fn is_marking(&self) -> bool {
        match self.job.as_ref().map(MarkingJob::found) {
            Some(None) => true,
            Some(Some(Ok(found))) => found.class.count_marked() < found.class.rows().len(),
            Some(Some(Err(_))) | None => false,
        }
    }

    /// The row that this document is the run of, if it is one.
    pub fn row_of(&self, document: &Origin) -> Option<usize> {
        let (row, origin) = self.opened.as_ref()?;
        (origin == document).then_some(*row)
    }
}
