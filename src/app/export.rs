//! Exports run on a copy of the session, on a thread of their own, so the window goes on.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use super::App;
use super::worker::Command;
use crate::error::Error;
use crate::export::csv::{Rows, RunTable};
use crate::export::figure::Figure;
use crate::files::{atomic, recording};
use crate::history::run::{Recording, Run};
use crate::history::session::Session;
use crate::scene::data::Scene;
use crate::scene::view::View;

pub enum Export {
    Figure(Figure),
    Table(Rows),
    Recording(View),
}

#[derive(Default)]
pub struct Progress {
    thousandths: AtomicU32,
    pub cancel: AtomicBool,
}

impl Progress {
    pub fn share(&self) -> f32 {
        self.thousandths.load(Ordering::Relaxed) as f32 / 1000.0
    }
}

pub struct Job {
    pub path: PathBuf,
    pub progress: Arc<Progress>,
    outcome: Receiver<Result<(), Error>>,
}

impl Export {
    fn write(self, mut session: Session, path: &std::path::Path, progress: &Progress) -> Result<(), Error> {
        let report = |share: f32| progress.thousandths.store((share * 1000.0) as u32, Ordering::Relaxed);
        match self {
            Self::Figure(figure) => figure.save(&mut session, path, &progress.cancel, report),
            Self::Recording(view) => {
                let recorded = session.main.run.recording();
                recording::save(
                    &Recording { scene: Scene { view, ..(*recorded.scene).clone() }.into(), ..recorded },
                    path,
                )
            }
            Self::Table(rows) => {
                let mut run = Run::new(session.main.run.recording());
                let table = RunTable { rows, last: run.log.end, every: 1 };
                let each_step = |run: &mut Run| report(run.world.step as f32 / table.last.max(1) as f32);
                atomic::write_with(path, |out| table.write(&mut run, out, &progress.cancel, each_step))
            }
        }
    }
}

impl App {
    pub(super) fn start_export(&mut self, export: Export, path: PathBuf) -> Result<(), Error> {
        if self.export.is_some() {
            return Err(String::from("Another export is still running.").into());
        }
        let ((done, outcome), progress) = (channel(), Arc::<Progress>::default());
        self.export = Some(Job { path: path.clone(), progress: progress.clone(), outcome });
        self.engine.send(Command::Lend(Box::new(move |session| {
            std::thread::spawn(move || done.send(export.write(session, &path, &progress)));
        })));
        Ok(())
    }

    pub(super) fn tend_export(&mut self) {
        let Some(job) = &self.export else { return };
        match job.outcome.try_recv() {
            Err(TryRecvError::Empty) => return,
            Ok(Ok(())) => self.tell(format!("Saved {}", job.path.display())),
            _ if job.progress.cancel.load(Ordering::Relaxed) => self.tell("The export was cancelled"),
            Ok(Err(error)) => self.complain(error),
            Err(TryRecvError::Disconnected) => self.complain("The export stopped unexpectedly"),
        }
        self.export = None;
    }
}
