//! An export runs beside the window, which goes on: on a thread of its own, or for part of each frame.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use super::client::Engine;
pub use super::export_writer::Export;
use super::export_writer::ExportWriter;
use super::protocol::Command;
use super::runner::{self, Threading};
use crate::app::platform::clock::Clock;
use crate::app::platform::storage::Storage;
use crate::error::{Error, ErrorKind};
use crate::sim::cancel::{Cancel, Progress};

/// Without a thread to stream it from, the whole file waits in memory.
const MAX_MEGABYTES_IN_MEMORY: usize = 256;

/// Shared between the window and whoever does the work.
#[derive(Default)]
struct Status {
    thousandths: AtomicU32,
    cancel: Cancel,
}

impl Status {
    fn report(&self, fraction: f32) {
        self.thousandths.store((fraction * 1000.0) as u32, Ordering::Relaxed);
    }
}

pub struct ExportJob {
    path: PathBuf,
    status: Arc<Status>,
    work: Work,
}

enum Work {
    OnThread(Receiver<Result<(), Error>>),
    Sliced(SlicedWork),
}

struct SlicedWork {
    /// The engine sends the writer, with its first bytes, once it has copied the session.
    arrival: Receiver<io::Result<(ExportWriter, InMemory)>>,
    under_way: Option<(ExportWriter, InMemory)>,
    storage: Arc<dyn Storage>,
    clock: Arc<dyn Clock>,
    seconds: f64,
}

impl ExportJob {
    pub fn start(export: Export, path: PathBuf, engine: &mut Engine, storage: Arc<dyn Storage>) -> Self {
        let status = Arc::new(Status::default());
        let work = match engine.threading() {
            Threading::OwnThread => start_thread(export, path.clone(), engine, storage, status.clone()),
            Threading::Sliced(seconds) => start_sliced(export, engine, storage, seconds),
        };
        Self { path, status, work }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn fraction_done(&self) -> f32 {
        self.status.thousandths.load(Ordering::Relaxed) as f32 / 1000.0
    }

    pub fn cancel(&mut self) {
        self.status.cancel.set(true);
    }

    /// Nothing, while it is still running. It must be asked in every frame.
    pub fn take_outcome(&mut self) -> Option<Result<(), Error>> {
        match &mut self.work {
            Work::OnThread(outcome) => match outcome.try_recv() {
                Ok(outcome) => Some(outcome),
                Err(TryRecvError::Empty) => None,
                Err(TryRecvError::Disconnected) => {
                    Some(Err(Error::new(ErrorKind::Unwritable, "The export stopped unexpectedly")))
                }
            },
            Work::Sliced(work) => {
                let bytes = work.take_a_slice(&self.status).transpose()?;
                Some(work.storage.write(&self.path, Box::new(|out| out.write_all(&bytes?))))
            }
        }
    }
}

fn start_thread(
    export: Export,
    path: PathBuf,
    engine: &mut Engine,
    storage: Arc<dyn Storage>,
    status: Arc<Status>,
) -> Work {
    let (finished, outcome) = channel();
    engine.send(Command::CopySession(Box::new(move |session| {
        std::thread::spawn(move || {
            let fill = |out: &mut dyn Write| {
                let mut writer = ExportWriter::begin(export, session, out)?;
                writer.write_on(out, &status.cancel, |fraction| status.report(fraction))?;
                Ok(())
            };
            finished.send(storage.write(&path, Box::new(fill)))
        });
    })));
    Work::OnThread(outcome)
}

fn start_sliced(export: Export, engine: &mut Engine, storage: Arc<dyn Storage>, seconds: f64) -> Work {
    let (begun, arrival) = channel();
    engine.send(Command::CopySession(Box::new(move |session| {
        let mut file = InMemory::default();
        let writer = ExportWriter::begin(export, session, &mut file);
        // If the job has been dropped, nobody wants it.
        let _ = begun.send(writer.map(|writer| (writer, file)));
    })));
    Work::Sliced(SlicedWork { arrival, under_way: None, storage, clock: engine.clock().clone(), seconds })
}

impl SlicedWork {
    /// Gives the file once it is whole.
    fn take_a_slice(&mut self, status: &Status) -> io::Result<Option<Vec<u8>>> {
        if let Ok(begun) = self.arrival.try_recv() {
            self.under_way = Some(begun?);
        }
        let Some((writer, file)) = &mut self.under_way else { return Ok(None) };
        let cancel = runner::slice(&self.clock, self.seconds);
        cancel.set(status.cancel.is_set());
        match writer.write_on(file, &cancel, |fraction| status.report(fraction))? {
            Progress::Done => Ok(Some(std::mem::take(&mut file.0))),
            Progress::OutOfTime => Ok(None),
        }
    }
}

#[derive(Default)]
struct InMemory(Vec<u8>);

impl Write for InMemory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_MEGABYTES_IN_MEMORY << 20 {
            let message = format!(
                "The export is over a browser's limit of {MAX_MEGABYTES_IN_MEMORY} MB. \
                 Export a shorter run, or use the desktop program."
            );
            return Err(Error::new(ErrorKind::OverLimit, message).into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
