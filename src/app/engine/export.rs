//! Exports run on a copy of the session, on a thread of their own, so the window goes on.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use super::client::Engine;
use super::protocol::Command;
use crate::app::platform::storage::Storage;
use crate::error::{Error, ErrorKind};
use crate::export::csv::{Rows, RunTable};
use crate::export::figure::{Figure, Format};
use crate::files::writers::recording_writer;
use crate::history::run::Run;
use crate::history::session::Session;
use crate::scene::view::View;

pub enum Export {
    Figure(Figure, Format),
    Table(Rows),
    /// With the view that it is to open in.
    Recording(View),
}

/// Shared between the window and the export's thread.
#[derive(Default)]
struct Progress {
    thousandths: AtomicU32,
    cancel: AtomicBool,
}

pub struct ExportJob {
    path: PathBuf,
    progress: Arc<Progress>,
    outcome: Receiver<Result<(), Error>>,
}

impl ExportJob {
    pub fn start(export: Export, path: PathBuf, engine: &mut Engine, storage: Arc<dyn Storage>) -> Self {
        let (finished, outcome) = channel();
        let progress = Arc::new(Progress::default());
        let job = Self { path: path.clone(), progress: progress.clone(), outcome };
        engine.send(Command::Lend(Box::new(move |session| {
            std::thread::spawn(move || {
                let outcome = storage.write(&path, Box::new(|out| export.write(session, out, &progress)));
                finished.send(outcome)
            });
        })));
        job
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn fraction_done(&self) -> f32 {
        self.progress.thousandths.load(Ordering::Relaxed) as f32 / 1000.0
    }

    pub fn cancel(&mut self) {
        self.progress.cancel.store(true, Ordering::Relaxed);
    }

    /// Nothing, while it is still running.
    pub fn take_outcome(&mut self) -> Option<Result<(), Error>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(Error::new(ErrorKind::Unwritable, "The export stopped unexpectedly")))
            }
        }
    }
}

impl Export {
    fn write(self, mut session: Session, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        let report =
            |fraction: f32| progress.thousandths.store((fraction * 1000.0) as u32, Ordering::Relaxed);
        match self {
            Self::Figure(figure, format) => figure.write(&mut session, format, out, &progress.cancel, report),
            Self::Recording(view) => {
                let mut recorded = session.main.run.recording();
                let scene = Arc::make_mut(&mut recorded.scene);
                // The sliders go by the names at the start of the run, which may have changed since.
                scene.view = View { sliders: scene.view.sliders.clone(), ..view };
                out.write_all(recording_writer::to_json(&recorded)?.as_bytes())
            }
            Self::Table(rows) => {
                let mut run = Run::new(session.main.run.recording());
                let table = RunTable { rows, last: run.log.end, every: 1 };
                let each_step = |run: &mut Run| report(run.world.step as f32 / table.last.max(1) as f32);
                table.write(&mut run, out, &progress.cancel, each_step)
            }
        }
    }
}
